#pragma once

#include <set>
#include <string>

#include "analysis/layers/rulebook.hpp"

namespace adjutant {

/// A declaration that both versions have: as the new one has the things that `taken` names, and else as the
/// old one has it. Those are the folded ids of ClauseChanges.
Entry patched_entry(const Entry& before, const Entry& after, const std::set<std::string>& taken);

}  // namespace adjutant
