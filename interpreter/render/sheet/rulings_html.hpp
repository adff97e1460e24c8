#pragma once

#include "render/report/comparison.hpp"
#include "render/sheet/edition.hpp"
#include "render/sheet/html.hpp"

namespace adjutant::sheet {

/// A card for each ruling that differs, with its situation and its odds; then those that do not.
std::vector<Html> rulings_html(const Edition& edition, const report::Comparison& comparison);
/// "attacker’s morale: elite, behind wall: yes"
Html situation_html(const Edition& edition, const std::vector<Setting>& settings);

}  // namespace adjutant::sheet
