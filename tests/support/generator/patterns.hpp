#pragma once

#include <string_view>
#include <vector>

namespace adjutant::test::generator {

/// The ways to write an expression of one type. Choices have `;` between them.
struct Sort {
  /// As a declaration writes it.
  std::string_view type;
  /// A narrower type with few values, for a parameter.
  std::string_view small_type;
  std::string_view literals;
  std::vector<std::string_view> patterns;
  /// With dice of its own.
  std::string_view throws;
  /// With a `?`.
  std::string_view blank;
  /// Each builds on `previous`.
  std::string_view amendments;
};

/// B yes/no, W whole, C a count from 1 to 3, N number, I inches, M Mood, F Form, U Unit, L list of whole,
/// S list of Unit, P pool, T Troop.
const Sort& sort_of(char letter);

}  // namespace adjutant::test::generator
