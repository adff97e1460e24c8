#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/game/index.hpp"

namespace adjutant::typing {

/// Text to put in the place of other text.
struct Edit {
  /// The text gets the file's own line ends.
  Edit(Span old, std::string_view replacement);

  Location place;
  std::string text;
};

/// The places of all are in the files as they stood before any.
using Edits = std::vector<Edit>;

/// `saved` with those of the edits that are to the file at `path`. Where two overlap, both texts are put in.
std::string edited(std::string_view saved, const std::string& path, Edits edits);

}  // namespace adjutant::typing
