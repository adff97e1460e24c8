#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "base/source/diagnostic.hpp"
#include "base/values/type.hpp"
#include "base/values/value.hpp"

namespace adjutant::report {

/// JSON that is being written. It is kept as text, so that a number may have any number of digits.
class Json {
public:
  Json(std::string_view words);
  Json(const std::string& words) : Json(std::string_view(words)) {}
  Json(const char* words) : Json(std::string_view(words)) {}
  Json(bool truth) : text_(truth ? "true" : "false") {}
  template <std::integral T>
  Json(T whole) : text_(std::to_string(whole)) {}
  /// In decimals: every digit of a whole number, and at least 17 of a fraction.
  Json(const Number& number);
  Json(const std::vector<std::string>& items);
  /// An object of each name with its text.
  Json(const std::vector<Setting>& settings);

  /// What is JSON already.
  /// As a Number, but one whose denominator is very long is not given as many digits.
  static Json of_chance(const Number& chance);
  static Json raw(std::string text) { return {Raw{}, std::move(text)}; }
  static Json object() { return {Raw{}, "{}"}; }
  static Json array() { return {Raw{}, "[]"}; }
  /// An array of `convert(item)`.
  template <class Items, class Convert>
  static Json array(const Items& items, const Convert& convert) {
    Json result = array();
    for (const auto& item : items) result.add(convert(item));
    return result;
  }

  /// Adds a field, which the object does not have yet.
  Json& set(std::string_view key, const Json& value);
  /// Likewise, unless there are no words.
  Json& set_if_any(std::string_view key, std::string_view words);
  Json& add(const Json& item) { return extend(item.text_); }

  const std::string& text() const { return text_; }

private:
  struct Raw {};
  Json(Raw /*unused*/, std::string text) : text_(std::move(text)) {}
  Json& extend(std::string_view part);

  std::string text_;
};

/// A wholly known value as plain JSON, without its measures.
Json plain_json(const Value& value, const Type& type);
/// Whether plain_json() has to round it, as it does 1/3.
bool is_rounded_in_json(const Value& value);

}  // namespace adjutant::report
