#pragma once

#include <string>
#include <string_view>

#include "base/values/type.hpp"
#include "base/values/value.hpp"

namespace adjutant {

enum class Style : std::uint8_t {
  /// The one form that programs can rely on, and that `name=text` takes back: `3/2"`, `D2`.
  exact,
  /// The same, for use inside an expression, where a member that is no name is quoted: `"D2"`.
  in_expression,
  /// With mixed numbers: `1 1/2"`.
  for_people,
};

/// What is not known is written `?`, and a total as its number.
std::string to_text(const Value& value, const Type& type, Style style = Style::exact);
/// Each field of a record with its text. Nothing for any other value.
std::vector<Setting> fields_of(const Value& value, const Type& type);
std::string quoted_if_needed(std::string_view member);

/// Whether a value keeps to the type's ranges and bounds, as far as it is known.
bool fits(const Value& value, const Type& type);

}  // namespace adjutant
