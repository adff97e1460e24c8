#pragma once

// From one place where a name stands to all the others.

#include <optional>
#include <string>
#include <vector>

#include "service/editing/session.hpp"

namespace adjutant::editing {

/// By path and offset, since each layer may have its own copy of a file.
using Places = std::map<std::pair<std::string, std::size_t>, Span>;
void add_place(Places& places, Span place);

/// One symbol in all the layers that can see it. Each is read by itself, since a later layer hides what it
/// overwrites.
struct Family {
  Family(Session& session, const Spot& spot);

  Span declared;
  std::set<std::string> paths;
  std::vector<LoadedLayer> layers;
  Places mentions;
  /// For a field: what it is a field of, in each of those layers.
  std::vector<const Entry*> entries;
};

/// Where the name was first declared, or the start of the file that is named.
std::optional<Location> definition(const Spot& spot);

/// Its uses and amendments, in every layer that can see it. By file, then by place.
std::vector<Location> mentions(Session& session, const Spot& spot, bool with_declaration);

}  // namespace adjutant::editing
