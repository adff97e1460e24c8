#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/editing/session.hpp"

namespace adjutant::editing {

struct Hover {
  Location name;
  /// As amended, in the language.
  std::string rule;
  /// Its description, its cite, and what each layer did to it. Code stands in `backticks`.
  std::vector<std::string> remarks;
};

std::optional<Hover> hover(Session& session, const Spot& spot);

}  // namespace adjutant::editing
