#include "engines/proof/solving/meter.hpp"

#include <utility>
#include <vector>

namespace adjutant::proof {

double Stopwatch::seconds() const {
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wall_;
  return std::min(wall.count(), static_cast<double>(std::clock() - processor_) / CLOCKS_PER_SEC);
}

Meter::Ration::Ration(Meter& meter, double work, double effort)
    : meter_(meter),
      until_(std::exchange(meter.until_, meter.spent() + work)),
      effort_(std::exchange(meter.effort_, effort)),
      fell_short_(std::exchange(meter.fell_short_, false)) {}

Meter::Ration::~Ration() {
  meter_.until_ = until_;
  meter_.effort_ = effort_;
  meter_.fell_short_ = fell_short_;
}

void Meter::look_up() {
  constexpr std::uint64_t work_between_looks = 20'000;
  next_look_ = spent_ + work_between_looks;
  job().stop_if_cancelled();
  is_late_ = seconds_left() <= 0;
}

void take_in_turns(Meter& meter, std::size_t count, double work, FunctionRef<void(std::size_t)> attempt,
                   FunctionRef<void(std::size_t)> done) {
  constexpr int last_turn = 2;
  struct Task {
    std::size_t place;
    /// Less work than this would do no better than its last try.
    double needs;
  };
  const double end = meter.spent() + work;
  std::vector<Task> open;
  open.reserve(count);
  for (std::size_t place = 0; place < count; ++place) open.push_back({place, 0});
  for (int turn = 0; turn <= last_turn; ++turn) {
    std::vector<Task> again;
    for (std::size_t i = 0; i < open.size(); ++i) {
      meter.job().stop_if_cancelled();
      const double start = meter.spent();
      double share = std::clamp(end - start, 0.0, meter.left_of_run()) / static_cast<double>(open.size() - i);
      if (turn == 0) share = std::min(share / 2, most::work_of_first_try * meter.budget());
      bool is_open = true;
      if (share >= open[i].needs) {
        const Meter::Ration ration(meter, share, turn == 0 ? most::effort_of_first_try : 1);
        attempt(open[i].place);
        // At full effort, one that left most of its share was stopped by the limits on a question.
        is_open = ration.fell_short() && (turn == 0 || meter.spent() - start > share / 3);
        open[i].needs = 1 + (turn == 0 ? share : 2 * share);
      }
      if (is_open && turn < last_turn) {
        again.push_back(open[i]);
      } else {
        done(open[i].place);
      }
    }
    open = std::move(again);
  }
}

}  // namespace adjutant::proof
