#pragma once

#include <optional>

#include "analysis/game/game.hpp"

namespace adjutant::flat {

/// A place in the layers whose words mean something else in the flat file.
struct Unlikeness {
  /// The declaration that holds it.
  std::string name;
  Span span;
  /// The rule of the layers that the words would name, if they would name one.
  const Rule* captor = nullptr;
};

/// Holds each rule and default of `flat` to that of `layered`, node by node.
std::optional<Unlikeness> first_unlikeness(const Game& layered, const Game& flat);

}  // namespace adjutant::flat
