#pragma once

// The evaluator cannot judge what analysis lowers for it. So the generator writes such parts twice in one
// text, as they are and in longhand, and a property holds the two stacks to the same rulings.

#include <string>
#include <string_view>

#include "support/generator.hpp"

namespace adjutant::test::generator {

/// Text that reads one way for each Spelling. It may hold more such text.
std::string spellings(std::string_view as_is, std::string_view option_on, std::string_view option_off);

inline std::string twins(std::string_view as_is, std::string_view longhand) {
  return spellings(as_is, longhand, longhand);
}

std::string spelt(std::string_view text, Spelling spelling);

}  // namespace adjutant::test::generator
