#pragma once

#include <string>
#include <vector>

#include "service/core/workspace.hpp"

namespace adjutant::web {

/// A stack of layers that a player may switch on and off.
struct Shelf {
  service::Workspace& workspace;
  /// With every layer on.
  GamePtr whole;

  /// With these layers on, by their paths, and all that they amend. Throws a Refusal.
  GamePtr under(const std::vector<std::string>& layers) const;
};

}  // namespace adjutant::web
