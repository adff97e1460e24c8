#pragma once

// Names for what a player has described in words.

#include <string>
#include <string_view>

#include "base/source/function_ref.hpp"

namespace adjutant::amending {

/// "The attackers charge uphill" is `attackers_charge_uphill`.
std::string name_from(std::string_view words, std::string_view otherwise);
/// "heavy weapons" is `HeavyWeapons`.
std::string type_name_from(std::string_view words, std::string_view otherwise);
bool is_built_in_type(std::string_view key);
/// With a number after it, if need be.
std::string unless_taken(const std::string& name, FunctionRef<bool(const std::string&)> is_taken);
/// Between quotation marks. Both throw a Refusal if they cannot stand there.
std::string in_quotes(std::string_view words);
std::string member_from(const std::string& words);

}  // namespace adjutant::amending
