#pragma once

// What is particular to rosters when layers are applied. Members are added and removed here. Two amendments
// to one cell meet only when the roster is compiled.

#include <optional>

#include "analysis/layers/event.hpp"

namespace adjutant {

/// Reads the rows of the roster that the event declares, and gives it its members. Throws a Refusal.
void declare_roster(Event& event);

/// Says whether the amendment is to the roster's members or cells, and if so makes the event's `roster`.
/// `is_contested` is asked once the event has it. Throws a Refusal.
bool bind_to_roster(Event& event, const Entry& roster, const Stack& stack, FunctionRef<bool()> is_contested);

/// Adds or removes the edit's members.
void fold_members(const RosterEdit& edit, syntax::Declaration& roster);

/// For two events of which one or both edit a roster: the member or field that one adds, replaces or
/// removes, and the other touches.
std::optional<std::string> contested_part(const Event& a, const Event& b);
/// Whether both remove, or give the members that they share the same cells.
bool are_alike(const RosterEdit& a, const RosterEdit& b);
/// Whether it adds or removes again every member that the two share.
bool settles_members(const RosterEdit& edit, const RosterEdit& a, const RosterEdit& b);

}  // namespace adjutant
