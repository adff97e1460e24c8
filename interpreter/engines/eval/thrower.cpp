#include "engines/eval/thrower.hpp"

#include "base/source/hash.hpp"

namespace adjutant {

std::optional<std::size_t> EveryThrow::pick(const Throw& die) {
  if (!has_given_up()) ways_ *= die.sides;
  if (has_given_up()) return std::nullopt;
  if (next_ == wheels_.size()) wheels_.push_back({0, die.sides});
  return wheels_[next_++].face;
}

bool EveryThrow::advance() {
  if (has_given_up()) return false;
  while (!wheels_.empty() && ++wheels_.back().face == wheels_.back().sides) wheels_.pop_back();
  next_ = 0;
  ways_ = 1;
  return !wheels_.empty();
}

std::optional<std::size_t> SeededThrower::pick(const Throw& die) {
  // The last, partial run of faces is thrown again, so that every face is equally likely.
  const std::uint64_t sides = die.sides;
  const std::uint64_t fair_below = UINT64_MAX - UINT64_MAX % sides;
  std::uint64_t bits = mix(mix(seed_, 0), die.identity);
  while (bits >= fair_below) bits = mix(bits, 1);
  return static_cast<std::size_t>(bits % sides);
}

}  // namespace adjutant
