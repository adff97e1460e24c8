#pragma once

// Single names, numbers, keys and types, as a printer would set them.

#include <string>
#include <string_view>

#include "base/values/type.hpp"
#include "base/values/value.hpp"
#include "render/document/text.hpp"

namespace adjutant::report {

/// `behind_wall` is "behind wall".
std::string spaced(std::string_view name);
/// With a capital for its first letter, if that is a plain one.
std::string capitalised(std::string words);
/// `FireRound` is "Fire round".
std::string type_words(std::string_view name);
/// `attacker.morale` is "attacker’s morale".
std::string path_words(std::string_view path);
/// A file's name as a heading: `chapters/03-brigade-morale.rules` is "brigade morale".
std::string file_words(std::string_view path);
/// With a true minus sign, and the common fractions as one character: `−1½"`.
std::string typeset(std::string_view number);
/// A key cell, or a run of them: `>=4` is "4 or more".
std::string key_words(std::string_view cell);
/// What may be chosen: "2 to 5", "yes or no", "line or column".
std::string choice_words(const Type& type);
std::string value_words(const Value& value, const Type& type);

/// A description, in which a name between backticks is set in italics.
Text described(std::string_view description);
/// A `?`: a line to write on.
Text blank();
Text quoted_words(const Text& words);

}  // namespace adjutant::report
