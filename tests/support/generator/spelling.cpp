#include "support/generator/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace adjutant::test::generator {
namespace {

constexpr char opens = '\x01';
constexpr char parts = '\x02';
constexpr char closes = '\x03';

}  // namespace

std::string spellings(std::string_view as_is, std::string_view option_on, std::string_view option_off) {
  return fmt::format("{}{}{}{}{}{}{}", opens, as_is, parts, option_on, parts, option_off, closes);
}

std::string spelt(std::string_view text, Spelling spelling) {
  const auto is_wanted = [&](int place) { return place == static_cast<int>(spelling); };
  std::vector<int> places;
  std::string kept;
  for (const char letter : text) {
    if (letter == opens) {
      places.push_back(0);
    } else if (letter == parts) {
      ++places.back();
    } else if (letter == closes) {
      places.pop_back();
    } else if (std::all_of(places.begin(), places.end(), is_wanted)) {
      kept += letter;
    }
  }
  return kept;
}

}  // namespace adjutant::test::generator
