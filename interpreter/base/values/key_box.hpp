#pragma once

#include <optional>
#include <vector>

#include "base/values/key_set.hpp"

namespace adjutant {

/// A set for each of several keys, and so all their combinations.
using KeyBox = std::vector<KeySet>;

/// Nothing if they share no combination.
std::optional<KeyBox> shared_by(const KeyBox& a, const KeyBox& b);
/// What is left of `boxes` outside `cut`. The pieces of one box do not overlap.
std::vector<KeyBox> outside(const std::vector<KeyBox>& boxes, const KeyBox& cut);

}  // namespace adjutant
