#pragma once

#include <optional>

#include "analysis/layers/stack.hpp"

namespace adjutant {

/// Two games side by side clash over every name that they share. If that is how `errors` came about, this is
/// the one error to give in their place.
std::optional<Diagnostic> layer_of_another_game(const Stack& stack, const Diagnostics& errors);

}  // namespace adjutant
