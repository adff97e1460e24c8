#include "engines/odds/engine.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace adjutant::odds {

Engine::~Engine() {
  if (options_.meter != nullptr) *options_.meter += std::min(spent_, options_.budget);
}

void Engine::spend(std::uint64_t times, std::uint64_t work) {
  std::uint64_t all = 0;
  spend(__builtin_mul_overflow(times, work, &all) ? UINT64_MAX / 4 : std::min(all, UINT64_MAX / 4));
}

void Engine::look_up_from_work() {
  constexpr std::uint64_t between_looks = 200'000;
  if (spent_ > options_.budget) refuse_because("there are too many ways for its dice to fall");
  check_room(0);
  next_look_ = std::min(spent_ + between_looks, options_.budget + 1);
  heed_job();
}

void Engine::heed_job() {
  constexpr std::size_t whole = 1'000;
  ticks_ = 0;
  options_.job.stop_if_cancelled();
  if (!options_.job.on_progress) return;
  double share = 0;
  for (const Loop* loop = loop_; loop != nullptr; loop = loop->outer_)
    share = (static_cast<double>(loop->done) + share) /
            static_cast<double>(std::max<std::size_t>(loop->total, 1));
  const auto done = static_cast<std::size_t>(share * whole);
  if (done > reported_) options_.job.report({place.rule->name, reported_ = done, whole});
}

void Engine::check_room(std::uint64_t bytes) const {
  if (bytes + held_ + atoms.bytes() > limits::odds_bytes) refuse_because("it has too many outcomes");
}

void Engine::refuse_because(const std::string& reason) const {
  const char* how = is_approximate() ? "even approximately" : "exactly";
  const char* hint = is_approximate()
                         ? "Ask about fewer dice, give some of the rolls, or cap what grows, as `min` does."
                         : "`adjutant odds --approx` uses floating point, which reaches further.";
  refuse(Diagnostic(Code::limit,
                    fmt::format("I cannot work out the odds of `{}` {}: {}.", place.rule->name, how, reason))
             .at(place.span, "this is what grows")
             .with_hint(hint)
             .about(place.rule->name));
}

}  // namespace adjutant::odds
