#include "engines/proof/desk.hpp"

#include <future>
#include <mutex>

namespace adjutant::proof {

void share_out(std::size_t count, const ProofOptions& options,
               const std::function<std::function<void(std::size_t job)>()>& make_worker) {
  constexpr std::size_t hands = 2;
  std::mutex telling;
  std::size_t done = 0;
  const auto work_through = [&](std::size_t first) {
    if (first >= count) return;
    const auto work = make_worker();
    for (std::size_t job = first; job < count; job += hands) {
      options.job.stop_if_cancelled();
      work(job);
      const std::lock_guard turn(telling);
      options.job.report({{}, ++done, count});
    }
  };
  auto other = std::async(std::launch::async, work_through, 1);
  work_through(0);
  other.get();
}

}  // namespace adjutant::proof
