#pragma once

// Situations as other programs write them: in JSON, and with exponents in their numbers.

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engines/umpire/settings.hpp"

namespace adjutant {

/// The settings of a situation file: a JSON object with dotted or nested keys. Throws a Refusal for anything
/// else.
std::vector<Setting> parse_situation_file(const std::string& path, std::string_view bytes);

/// In the text of a JSON object, from the end of one of its own keys to the end of that key's value.
std::optional<std::pair<std::size_t, std::size_t>> after_key(std::string_view object, std::string_view key);

/// `1e-05` as `0.00001`, exactly. Any other text stays as it is, and so does an exponent past the limit on
/// digits.
std::string without_exponent(std::string_view written, char point = '.');

}  // namespace adjutant
