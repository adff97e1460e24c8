#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engines/fast/program.hpp"

namespace adjutant::fast {

/// A whole number that a program will work out, by its place in Wires. Each comes after its operands.
enum class Wire : std::uint32_t { zero, one, two };

/// No wire is ever further from 0 than this, so no sum or difference of two can overflow.
inline constexpr std::int64_t largest_wire = std::int64_t{1} << 60;
/// The most entries of a table that stands in for a wire.
inline constexpr std::uint64_t largest_table = 4096;

/// Thrown when the rules come to more than a program should hold.
struct TooLarge {};

struct Addend {
  Wire wire = Wire::zero;
  std::int64_t weight = 1;
};

struct Definition {
  Operation operation = Operation::constant;
  std::vector<Wire> operands;
  /// A sum's weights and then its constant; a look-up's entries, from its key's least value; a constant's
  /// value; an input's slot, and 1 if it is the denominator.
  std::vector<std::int64_t> numbers;
  std::int64_t low = 0;
  std::int64_t high = 0;
  /// Earlier wires that decide it, in ascending order, whose values have few enough combinations for a
  /// table. Empty if there are none such.
  std::vector<Wire> keys;
};

/// Makes wires. It folds what is constant, makes nothing twice, and knows the bounds of each.
/// Its callers see to it that no bound passes `largest_wire`: see Arithmetic.
class Wires {
public:
  Wires();

  const Definition& operator[](Wire wire) const { return definitions_[static_cast<std::size_t>(wire)]; }
  std::size_t size() const { return definitions_.size(); }
  std::optional<std::int64_t> value_of(Wire wire) const;
  /// How far from 0 it can be.
  std::int64_t magnitude(Wire wire) const;
  /// How many combinations of values the wires have, or anything past `largest_table` if that many.
  std::uint64_t combinations(std::span<const Wire> wires) const;

  Wire constant(std::int64_t value);
  Wire input(std::size_t slot, bool is_denominator, std::int64_t low, std::int64_t high);
  Wire sum(std::vector<Addend> addends, std::int64_t offset = 0);
  Wire multiply(Wire a, Wire b);
  /// `b` is at least 1.
  Wire divide(Wire a, Wire b);
  Wire least(Wire a, Wire b);
  Wire greatest(Wire a, Wire b);
  Wire clamp(Wire x, std::int64_t low, std::int64_t high);
  Wire less(Wire a, Wire b);
  Wire equal(Wire a, Wire b);
  /// `condition` is taken as yes unless it is 0.
  Wire select(Wire condition, Wire then, Wire otherwise);
  /// `options[index]`, or any of them where there is no such option.
  Wire pick(Wire index, const std::vector<Wire>& options);

  // These take truths, which are 0 or 1. `both` and `either` also take statuses.
  Wire both(Wire a, Wire b);
  Wire either(Wire a, Wire b);
  Wire negation(Wire truth) { return sum({{truth, -1}}, 1); }
  Wire is_zero(Wire wire) { return equal(wire, Wire::zero); }

  /// Counts work toward the limit on a translation.
  void spend(std::size_t work);

private:
  Wire intern(Definition definition);
  Wire binary(Operation operation, Wire a, Wire b, std::int64_t low, std::int64_t high);
  Wire plain_sum(const std::vector<Addend>& addends, std::int64_t offset);
  std::vector<Addend> clustered(const std::vector<Addend>& addends);
  std::vector<Wire> keys_or_self(Wire wire) const;
  std::vector<Wire> keys_for(const std::vector<Wire>& operands) const;

  std::vector<Definition> definitions_;
  std::unordered_multimap<std::uint64_t, Wire> by_hash_;
  std::size_t spent_ = 0;
};

}  // namespace adjutant::fast
