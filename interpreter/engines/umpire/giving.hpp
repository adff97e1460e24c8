#pragma once

// Settings that come from an example, or that go to two versions of the rules.

#include <string_view>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant {

/// Whether it is a name that can be given, or a field of one.
bool can_be_given(const Graph& graph, std::string_view name);
/// Less those that only the other version knows. A name that neither knows stays, to be refused.
std::vector<Setting> settings_for_version(const Game& game, const Game& other, std::vector<Setting> settings);

/// With each whole record as its fields, so that one of them can be overridden. Throws a Refusal.
std::vector<Setting> field_by_field(const Game& game, const std::vector<Setting>& settings);

/// Null if there is none.
const syntax::Declaration* example_named(const Game& game, std::string_view name);
/// Its `given` lines, field by field. Throws a Refusal if there is no such example.
std::vector<Setting> settings_of_example(const Game& game, std::string_view name);

}  // namespace adjutant
