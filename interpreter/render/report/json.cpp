#include "render/report/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/source/text.hpp"

namespace adjutant::report {
namespace {

/// Enough for 17 significant digits, which is all that most readers of JSON keep.
std::size_t decimal_places(const Number& number) {
  return 17 + number.denominator().to_text().size();
}

std::string in_decimals(const Number& number, std::size_t places) {
  if (number.is_whole()) return number.to_text();
  if (number.sign() < 0) return "-" + in_decimals(-number, places);
  const Integer below = number.denominator();
  std::string digits = floor_divide(number.numerator() * power(10, places) * 2 + below, below * 2).to_text();
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  digits.insert(digits.size() - places, ".");
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits;
}

std::string in_quotes(std::string_view words) {
  const auto needs_no_escape = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::all_of(words.begin(), words.end(), needs_no_escape)) return fmt::format(R"("{}")", words);
  const bool could_steer_a_terminal = printable(words) != words;
  return nlohmann::json(words).dump(-1, ' ', could_steer_a_terminal,
                                    nlohmann::json::error_handler_t::replace);
}

}  // namespace

Json::Json(std::string_view words) : text_(in_quotes(words)) {}

Json::Json(const Number& number) : text_(in_decimals(number, decimal_places(number))) {}

Json Json::of_chance(const Number& chance) {
  const Integer below = chance.denominator();
  if (below.is_word()) return chance;
  constexpr std::size_t significant_digits = 25;
  const std::size_t leading_zeros = (below.bit_count() - chance.numerator().bit_count()) / 3;
  return raw(in_decimals(chance, leading_zeros + significant_digits));
}

Json::Json(const std::vector<std::string>& items) : Json(array()) {
  for (const std::string& item : items) add(item);
}

Json::Json(const std::vector<Setting>& settings) : Json(object()) {
  for (const Setting& setting : settings) set(setting.name, setting.text);
}

Json& Json::set(std::string_view key, const Json& value) {
  return extend(in_quotes(key).append(": ").append(value.text_));
}

Json& Json::set_if_any(std::string_view key, std::string_view words) {
  return words.empty() ? *this : set(key, words);
}

Json& Json::extend(std::string_view part) {
  const char closing = text_.back();
  text_.pop_back();
  if (text_.size() > 1) text_ += ", ";
  text_.append(part).push_back(closing);
  return *this;
}

Json plain_json(const Value& value, const Type& type) {
  if (type.is(Shape::yes_no)) return value.is_yes();
  if (type.is(Shape::kind)) return type.kind->members[value.index()];
  if (!value.has_items()) return value.number();
  if (type.has_items()) {
    return Json::array(value.items(), [&](const Value& item) { return plain_json(item, *type.item); });
  }
  Json fields = Json::object();
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    const Field& field = type.record->fields[i];
    fields.set(field.name, plain_json(value.items()[i], field.type));
  }
  return fields;
}

bool is_rounded_in_json(const Value& value) {
  if (value.has_items()) return std::any_of(value.items().begin(), value.items().end(), is_rounded_in_json);
  const Number& number = value.number();
  return !number.is_whole() && !(number * power(10, decimal_places(number))).is_whole();
}

}  // namespace adjutant::report
