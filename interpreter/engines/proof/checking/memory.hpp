#pragma once

#include <cstdint>

#include "engines/proof/checking/inspector.hpp"

namespace adjutant::proof {

/// A hash of all that decides whether the rule has a fault or an idle part, and of nothing else: neither its
/// words, nor where it stands, nor any rule that it has nothing to do with.
std::uint64_t content_hash(Inspector& inspector, const Rule& rule);

}  // namespace adjutant::proof
