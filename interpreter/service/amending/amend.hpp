#pragma once

#include <map>
#include <string>

#include "service/amending/act.hpp"
#include "service/core/workspace.hpp"

namespace adjutant::amending {

struct Amended {
  /// The user's layer, which may be new.
  std::string layer;
  /// The whole new text of each file that changes. None if the act changes nothing.
  std::map<std::string, std::string> files;
  std::string label;
};

/// Does an act to the rules of `top`, which is empty if there are none yet. Unless `is_own`, that file is a
/// book, and a new layer is started over it. What it gives has been compiled. Throws a Refusal, and writes
/// nothing.
Amended amend(service::Workspace& workspace, const std::string& top, bool is_own, const Act& act);

}  // namespace adjutant::amending
