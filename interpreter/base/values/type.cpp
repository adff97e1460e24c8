#include "base/values/type.hpp"

#include <fmt/format.h>

#include <array>

#include "base/source/text.hpp"

namespace adjutant {
namespace {

std::string number_type_text(const Type& type) {
  std::string text(type.is_whole                   ? "whole"
                   : type.measure == Measure::none ? "number"
                                                   : to_text(type.measure));
  if (!type.range) return text;
  const Range& range = *type.range;
  if (range.low && range.high) {
    text =
        fmt::format("{}{}..{}", type.is_whole ? "" : text + " ", range.low->to_text(), range.high->to_text());
  }
  return range.step ? fmt::format("{} in steps of {}", text, range.step->to_text()) : text;
}

}  // namespace

std::string_view to_text(Measure measure) {
  constexpr std::array<std::string_view, 5> names{"", "inches", "cm", "paces", "percent"};
  return names[static_cast<std::size_t>(measure)];
}

std::string_view suffix(Measure measure) {
  constexpr std::array<std::string_view, 5> suffixes{"", "\"", " cm", " paces", "%"};
  return suffixes[static_cast<std::size_t>(measure)];
}

std::optional<Measure> measure_named(std::string_view word) {
  if (word == "inches" || word == "inch" || word == "\"") return Measure::inches;
  if (word == "cm") return Measure::cm;
  if (word == "paces" || word == "pace") return Measure::paces;
  if (word == "percent" || word == "%") return Measure::percent;
  return std::nullopt;
}

Kind::Kind(std::string kind_name, std::vector<std::string> member_names, bool is_ordered)
    : name(std::move(kind_name)), members(std::move(member_names)), ordered(is_ordered) {
  places_.reserve(members.size());
  for (std::size_t i = 0; i < members.size(); ++i) add_name(i, members[i]);
}

void Kind::add_name(std::size_t place, std::string_view member) {
  const std::string& key = places_.emplace(folded(plain(member)), place).first->first;
  if (key.find_first_of(" -") == std::string::npos) return;
  std::optional<std::size_t>& known = underscored_places_.emplace(underscored(key), place).first->second;
  if (known != place) known.reset();
}

std::optional<std::size_t> Kind::find_underscored(std::string_view member) const {
  if (underscored_places_.empty()) return std::nullopt;
  const auto found = underscored_places_.find(folded(plain(member)));
  return found == underscored_places_.end() ? std::nullopt : found->second;
}

std::optional<std::size_t> Kind::find(std::string_view member) const {
  const auto found = places_.find(folded(plain(member)));
  return found == places_.end() ? std::nullopt : std::optional(found->second);
}

bool Range::contains(const Number& number) const {
  if ((low && number < *low) || (high && number > *high)) return false;
  return !step || ((number - low.value_or(0)) / *step).is_whole();
}

Type Type::without_limits() const {
  if (has_items()) return many(shape, item->without_limits());
  Type type = *this;
  type.range = nullptr;
  return type;
}

std::optional<std::size_t> Record::find(std::string_view field) const {
  const std::string key = folded(field);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (folded(fields[i].name) == key) return i;
  }
  for (const auto& other : other_names) {
    if (other.first == key) return other.second;
  }
  return std::nullopt;
}

std::string to_text(const Type& type) {
  switch (type.shape) {
    case Shape::any: return "?";
    case Shape::yes_no: return "yes/no";
    case Shape::number: return number_type_text(type);
    case Shape::kind: return type.kind->name;
    case Shape::record: return type.record->name;
    case Shape::list:
      return "list of " + to_text(*type.item) + (type.bound ? fmt::format(" up to {}", *type.bound) : "");
    case Shape::pool:
      return type.item->is_whole && !type.item->range ? "pool" : "pool of " + to_text(*type.item);
  }
  return {};
}

std::string in_words(const Type& type) {
  switch (type.shape) {
    case Shape::any: return "a value that is not given";
    case Shape::yes_no: return "a yes or no";
    case Shape::kind: return fmt::format("a member of `{}`", type.kind->name);
    case Shape::record: return fmt::format("a `{}` record", type.record->name);
    case Shape::list:
      return type.item->is(Shape::any) ? "a list" : fmt::format("a `{}`", to_text(type.without_limits()));
    case Shape::pool: return "a pool of dice";
    case Shape::number: break;
  }
  if (type.measure == Measure::none) return type.is_whole ? "a whole number" : "a plain number";
  return type.measure == Measure::percent ? "a percentage"
                                          : fmt::format("a distance in {}", to_text(type.measure));
}

}  // namespace adjutant
