#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/source/diagnostic.hpp"
#include "base/values/number.hpp"

namespace adjutant {

/// Why a value is unknown, each in the order met and without repeats.
struct Missing {
  /// Facts, rolls and names that hold dice.
  std::vector<std::string> needs;
  /// Declarations whose `?` was met.
  std::vector<std::string> not_given;
};

/// A gap, conflict, overlap, range or division that evaluation ran into.
struct Fault {
  Diagnostic finding;
  /// An `n/a` cell, or a fault inside the standard library: the rule that got there is to blame.
  bool blames_caller = false;
};

/// The one outcome of evaluation: known, unknown with what it needs, or a fault.
///
/// A value does not hold its type. Yes and no are 1 and 0, a member is its place from 0, and a measure
/// is its bare number. Records, lists and pools are all runs of items; a pool's are in ascending order.
/// The items of a record may be unknown, and those of a list may be unknown or faults: see settled().
class Value {
public:
  Value() = default;
  Value(Number number) : number_(std::move(number)) {}
  static Value of(bool truth) { return Number(truth ? 1 : 0); }
  /// Throws a Refusal past the limit on items.
  static Value of(std::vector<Value> items);
  static Value pool(std::vector<Value> items);
  /// A pool that was given only as its sum. Whatever reads its dice still needs `roll`.
  static Value total_of(Number total, std::string roll);
  static Value needing(std::string input);
  static Value not_given(std::string declaration);
  /// Unknown for the reasons of both.
  static Value unknown_for(const Value& a, const Value& b);
  static Value fault(Diagnostic finding, bool blames_caller = false);

  bool is_scalar() const { return tag_ == Tag::scalar; }
  bool has_items() const { return tag_ == Tag::items; }
  bool is_total() const { return tag_ == Tag::total; }
  bool is_unknown() const { return tag_ == Tag::unknown; }
  bool is_fault() const { return tag_ == Tag::fault; }
  /// Neither unknown nor a fault, though its items may be.
  bool is_known() const { return tag_ < Tag::unknown; }
  bool is_yes() const { return is_scalar() && !number_.is_zero(); }
  bool is_no() const { return is_scalar() && number_.is_zero(); }

  /// Of a scalar or a total.
  const Number& number() const { return number_; }
  /// A member's place.
  std::size_t index() const { return static_cast<std::size_t>(number_.as_word().value_or(0)); }
  const std::vector<Value>& items() const;
  /// How many values it holds at every depth, itself included.
  std::size_t weight() const;
  const Fault& fault() const;
  /// Of an unknown or a total.
  Missing missing() const;
  /// The unknown that stands for the dice of a total. Any other value is itself.
  Value as_dice() const;

  /// A field of a fact remembers that it is a default, so that it counts as assumed only when read.
  static constexpr std::uint32_t no_input = UINT32_MAX;
  std::uint32_t default_of() const { return default_of_; }
  void mark_default_of(std::uint32_t input) { default_of_ = input; }

  /// Known values compare by content. Two unknowns or faults are equal only if one is a copy of the other.
  friend std::strong_ordering operator<=>(const Value& a, const Value& b);
  friend bool operator==(const Value& a, const Value& b) { return std::is_eq(a <=> b); }
  std::uint64_t hash() const;

private:
  enum class Tag : std::uint8_t { scalar, items, total, unknown, fault };
  struct Items;
  struct Cause;
  Value(Tag tag, std::shared_ptr<const void> detail) : detail_(std::move(detail)), tag_(tag) {}

  Number number_;
  std::shared_ptr<const void> detail_;
  std::uint32_t default_of_ = no_input;
  Tag tag_ = Tag::scalar;
};

/// Gathers what stops a calculation. As in arithmetic, a fault beats an unknown, and the first fault stays.
class Obstacle {
public:
  /// Says whether the value is known.
  bool pass(const Value& value) { return value.is_known() || stop_at(value); }
  /// Likewise, looking at every item inside.
  bool pass_all_of(const Value& value) { return value.is_scalar() || pass_inside(value); }
  explicit operator bool() const { return !value_.is_known(); }
  const Value& value() const { return value_; }

private:
  bool stop_at(const Value& value);
  bool pass_inside(const Value& value);

  Value value_;
};

/// The value if all of it is known; else its first fault; else an unknown that needs all that it lacks.
Value settled(const Value& value);

/// `and` (`decisive` is no) or `or` (yes), taken one operand at a time. A decisive operand looks past
/// unknowns and faults; without one, an unknown beats a fault.
class Connective {
public:
  explicit Connective(bool decisive) : decisive_(decisive), value_(Value::of(!decisive)) {}
  /// Says whether the result is now decided.
  bool add(const Value& operand) {
    if (!operand.is_known()) {
      keep_open(operand);
      return false;
    }
    if (operand.is_yes() != decisive_) return false;
    value_ = Value::of(decisive_);
    return true;
  }
  const Value& value() const { return value_; }

private:
  void keep_open(const Value& operand);

  bool decisive_;
  Value value_;
};

inline Value negated(const Value& truth) {
  return truth.is_known() ? Value::of(truth.is_no()) : truth;
}

}  // namespace adjutant
