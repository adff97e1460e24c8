#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/games.hpp"

namespace adjutant::test {

/// A small ruleset, full of faults but free of compile errors, and layers over it. Between them, the seeds
/// use every production of the grammar. Their situations are few enough to try one by one: see
/// enumeration.hpp.
struct Generated {
  std::string base;
  /// The top layer.
  std::string layer;
  /// Parts, charts, and the layers between those two.
  Texts others;
  std::uint64_t seed = 0;

  /// All of them, with `layer.rules` last.
  Texts files() const;
  /// Each file under its name, for a failing test to show.
  std::string listing() const;
  GamePtr base_game() const;
  GamePtr layered_game() const { return stack_of(files()); }
};

/// The option that every `if` group of a generated stack hangs on. Parameters often have this name too.
constexpr std::string_view generated_option = "given";

/// Longhand has nothing that analysis lowers, and so needs a text for each setting of that option.
enum class Spelling : std::uint8_t { as_is, longhand_with_option, longhand_without_option };

/// A seed gives the same files on every platform.
Generated generate(std::uint64_t seed, Spelling spelling = Spelling::as_is);

/// The generator renames a thing by giving it this ending.
constexpr std::string_view renamed_ending = "_anew";
std::string before_renaming(std::string_view text);

}  // namespace adjutant::test
