#pragma once

#include "render/report/explanation.hpp"

namespace adjutant::report {

/// For each line of an explanation, its `name` and its `detail` in plain words, where they quote the rules.
Json reasons_in_words(const Game& game, const Explanation& explanation);

}  // namespace adjutant::report
