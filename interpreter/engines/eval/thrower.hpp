#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/values/value.hpp"

namespace adjutant {

/// One die in the air, or one card about to be drawn.
struct Throw {
  /// Its clause, its place in it, the calls that led there, and its item or round.
  std::uint64_t identity = 0;
  std::size_t sides = 0;
  /// Null where the faces are 1 to `sides`.
  const std::vector<Value>* faces = nullptr;
};

class Thrower {
public:
  virtual ~Thrower() = default;
  /// The face that comes up, from 0; or nothing, to leave the die unthrown.
  virtual std::optional<std::size_t> pick(const Throw& die) = 0;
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
