#include "base/values/key_box.hpp"

#include "base/source/diagnostic.hpp"
#include "base/source/limits.hpp"

namespace adjutant {

std::optional<KeyBox> shared_by(const KeyBox& a, const KeyBox& b) {
  KeyBox shared;
  for (std::size_t i = 0; i < a.size(); ++i) {
    KeySet keys = a[i] & b[i];
    if (keys.empty()) return std::nullopt;
    shared.push_back(std::move(keys));
  }
  return shared;
}

std::vector<KeyBox> outside(const std::vector<KeyBox>& boxes, const KeyBox& cut) {
  std::vector<KeyBox> pieces;
  for (KeyBox box : boxes) {
    const auto shared = shared_by(box, cut);
    for (std::size_t i = 0; shared && i < box.size(); ++i) {
      box[i] = box[i] - cut[i];
      if (!box[i].empty()) pieces.push_back(box);
      box[i] = (*shared)[i];
    }
    if (!shared) pieces.push_back(std::move(box));
  }
  if (pieces.size() > limits::table_cells / 10) {
    refuse(Diagnostic(Code::limit, "The keys of this table cut one another into too many pieces."));
  }
  return pieces;
}

}  // namespace adjutant
