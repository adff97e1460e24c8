#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::test {

/// Writes well-typed expressions by filling the holes of patterns.
///
/// A hole is `$` and a letter for its type: B yes/no, W whole, N number, I inches, M Mood, F Form, U Unit,
/// L list of whole, P pool. The small letter is a literal of that type, and `$p` one from 1 to 3. `@` is the
/// pattern's own item, which only its `#` holes may read.
class RandomText {
public:
  /// What may fill a hole: a name, or a call with holes of its own.
  struct Term {
    char type;
    std::string pattern;
  };

  explicit RandomText(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  /// One of several, written with `;` between them.
  std::string one_of(std::string_view choices);
  std::string fill(std::string_view pattern, int depth = 2);

  std::vector<Term> terms;
  /// How many more unnamed dice may be written. Each multiplies the throws to try.
  int dice_left = 0;
  bool may_be_unknown = false;

private:
  std::string expression(char type, int depth);

  std::mt19937_64 random_;
  int items_ = 0;
};

}  // namespace adjutant::test
