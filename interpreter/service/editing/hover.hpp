#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/document/text.hpp"
#include "service/editing/session.hpp"

namespace adjutant::editing {

struct Hover {
  Location name;
  /// As amended, in the language.
  std::string rule;
  /// The same in plain words, its description, and what each layer did to it.
  std::vector<report::Text> remarks;
};

std::optional<Hover> hover(Session& session, const Spot& spot);

}  // namespace adjutant::editing
