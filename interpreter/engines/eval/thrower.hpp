#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/graph/node.hpp"

namespace adjutant {

/// One die in the air, or one card about to be drawn.
struct Throw {
  /// Its clause, its place in it, the calls that led there, and its item or round.
  std::uint64_t identity = 0;
  std::size_t sides = 0;
  /// Null where the faces are 1 to `sides`.
  const std::vector<Value>* faces = nullptr;
  /// The `die` or `draw`, the rule that holds it, and the name that it is thrown for.
  const Node* node = nullptr;
  const Rule* rule = nullptr;
  const Rule* owner = nullptr;
};

class Thrower {
public:
  virtual ~Thrower() = default;
  /// The face that comes up, from 0; or nothing, to leave the die unthrown.
  virtual std::optional<std::size_t> pick(const Throw& die) = 0;
};

/// Goes through every way that the dice can fall, one ruling at a time, as an odometer does whose wheels are
/// found as it turns.
class EveryThrow final : public Thrower {
public:
  /// It gives up at a ruling whose dice can fall in more than `most_ways`.
  explicit EveryThrow(std::optional<std::size_t> most_ways = std::nullopt) : most_ways_(most_ways) {}

  std::optional<std::size_t> pick(const Throw& die) override;
  /// Of the throw that the last ruling had.
  Number chance() const { return {1, ways_}; }
  bool has_given_up() const { return most_ways_ && ways_ > *most_ways_; }
  /// Says whether there is another way to try.
  bool advance();

private:
  struct Wheel {
    std::size_t face;
    std::size_t sides;
  };
  std::optional<std::size_t> most_ways_;
  std::vector<Wheel> wheels_;
  std::size_t next_ = 0;
  Integer ways_ = 1;
};

/// A seed and an identity give the same face on every platform.
class SeededThrower final : public Thrower {
public:
  explicit SeededThrower(std::uint64_t seed) : seed_(seed) {}
  std::optional<std::size_t> pick(const Throw& die) override;

private:
  std::uint64_t seed_;
};

}  // namespace adjutant
