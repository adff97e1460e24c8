#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/values/number.hpp"

namespace adjutant {

enum class Measure : std::uint8_t { none, inches, cm, paces, percent };

/// `inches`, `cm`; empty for none.
std::string_view to_text(Measure measure);
/// What follows a number: `"`, ` cm`.
std::string_view suffix(Measure measure);
std::optional<Measure> measure_named(std::string_view folded_word);

struct Kind {
  Kind(std::string kind_name, std::vector<std::string> member_names, bool is_ordered);
  /// The member's place from 0, in any letter case.
  std::optional<std::size_t> find(std::string_view member) const;
  /// The only member that has a space or a hyphen wherever this has `_`.
  std::optional<std::size_t> find_underscored(std::string_view member) const;
  /// A renamed member is found by each of its names.
  void add_name(std::size_t place, std::string_view member);

  std::string name;
  std::vector<std::string> members;
  bool ordered;

private:
  std::unordered_map<std::string, std::size_t> places_;
  std::unordered_map<std::string, std::optional<std::size_t>> underscored_places_;
};

/// The numbers that a type declares. Steps count from `low`, or from 0 without it.
struct Range {
  std::optional<Number> low;
  std::optional<Number> high;
  std::optional<Number> step;

  bool contains(const Number& number) const;
  bool operator==(const Range&) const = default;
};

struct Record;

enum class Shape : std::uint8_t {
  /// Of `?` and of the items of `[]`. Nothing of this shape is ever known.
  any,
  yes_no,
  number,
  kind,
  record,
  list,
  pool,
};

struct Type {
  Shape shape = Shape::any;
  /// Only a number without a measure can be whole by its type.
  bool is_whole = false;
  Measure measure = Measure::none;
  /// The most items of a list.
  std::optional<std::uint32_t> bound;
  std::shared_ptr<const Range> range;
  std::shared_ptr<const Kind> kind;
  std::shared_ptr<const Record> record;
  std::shared_ptr<const Type> item;

  static Type yes_no() { return {.shape = Shape::yes_no}; }
  static Type whole() { return {.shape = Shape::number, .is_whole = true}; }
  static Type number(Measure measure = Measure::none) { return {.shape = Shape::number, .measure = measure}; }
  static Type of(std::shared_ptr<const Kind> kind) { return {.shape = Shape::kind, .kind = std::move(kind)}; }
  static Type of(std::shared_ptr<const Record> record) {
    return {.shape = Shape::record, .record = std::move(record)};
  }
  /// `shape` is list or pool.
  static Type many(Shape shape, Type item) {
    return {.shape = shape, .item = std::make_shared<const Type>(std::move(item))};
  }

  bool is(Shape other) const { return shape == other; }
  bool has_items() const { return is(Shape::list) || is(Shape::pool); }
  /// Its values are numbers inside: yes/no, numbers and kinds.
  bool is_scalar() const { return is(Shape::yes_no) || is(Shape::number) || is(Shape::kind); }
  /// Its values are whole numbers inside.
  bool is_discrete() const { return is_whole || is(Shape::yes_no) || is(Shape::kind); }
  bool is_ordered() const { return is(Shape::number) || (is(Shape::kind) && kind->ordered); }
  bool is_pool_of_numbers() const { return is(Shape::pool) && item->is(Shape::number); }
  /// It has a range or a bound that a value could exceed.
  bool is_limited() const { return range || bound || (has_items() && item->is_limited()); }
  Type without_limits() const;
};

struct Field {
  std::string name;
  Type type;
};

struct Record {
  std::string name;
  std::vector<Field> fields;
  /// The folded names of renamed fields, with their places.
  std::vector<std::pair<std::string, std::size_t>> other_names;

  std::optional<std::size_t> find(std::string_view field) const;
};

/// As the language writes it: `inches 0..72`, `list of Unit up to 8`.
std::string to_text(const Type& type);
/// As a message says it: "a whole number", "a distance in inches".
std::string in_words(const Type& type);

}  // namespace adjutant
