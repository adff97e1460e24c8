#include "service/form/shelf.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace adjutant::web {

GamePtr Shelf::under(const std::vector<std::string>& layers) const {
  const std::vector<Layer>& all = whole->stack().layers;
  std::vector<std::size_t> tops;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].is_library || std::find(layers.begin(), layers.end(), all[i].path()) == layers.end()) continue;
    for (const std::size_t amended : all[i].amends) std::erase(tops, amended);
    tops.push_back(i);
  }
  if (tops.empty()) return whole;
  return *workspace.remembered<GamePtr>(whole, fmt::format("under {}", fmt::join(tops, " ")),
                                        [&] { return whole->as_of(tops); });
}

}  // namespace adjutant::web
