#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::test::generator {

/// The layers of a stack. `left` and `right` are siblings.
enum class Home : std::uint8_t { base, left, right, top };

inline bool sees(Home reader, Home other) {
  return reader == other || reader == Home::top || other == Home::base;
}

/// What may fill a hole: a name, or a call with holes of its own.
struct Term {
  char type;
  std::string pattern;
  bool is_random = false;
  Home home = Home::base;
  /// A `with` may set it.
  bool is_settable = false;
};

/// Writes well-typed text by filling the holes of patterns, from left to right.
///
///   $W       an expression: see patterns.hpp for the letters. `$w` is a literal
///   @        the pattern's own item, which may hide a name
///   &W       an expression that is likely to read that item, which is then a whole number
///   'W       an expression without dice
///   \W       one that is likely to have dice, which go no further, as under `chance`
///   ^        the settings of a `with`
///   `a;b;c`  one of these
///   ~        now and then, a cite
///
/// C++ leaves the order of a call's arguments open, so never draw twice in one expression.
class RandomText {
public:
  explicit RandomText(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  template <class Items>
  auto among(const Items& items) {
    return items[below(items.size())];
  }
  char type_among(std::string_view types) { return among(types); }
  /// One of several, written with `;` between them.
  std::string one_of(std::string_view choices);

  std::string fill(std::string_view pattern, int depth = 2);
  std::string expression(char type, int depth = 1);
  std::string literal(char type);
  /// Mostly a literal.
  std::string amount(char type) { return one_in(3) ? expression(type) : literal(type); }
  /// For a parameter, a state or an item: `fresh`, or now and then a name of that type, which it will hide.
  std::string local_name(char type, const std::string& fresh);

  std::vector<Term> terms;
  /// The layer being written, which names only what it sees.
  Home home = Home::base;
  /// The types that are not declared yet.
  std::string barred;
  /// How many more unnamed dice may be written. Each multiplies the throws to try.
  int dice_left = 0;
  bool may_read_dice = true;
  bool may_be_unknown = false;
  /// Set when something random is written.
  bool used_dice = false;

private:
  bool may_write(std::string_view pattern) const;
  std::vector<Term> settable() const;
  std::string settings();
  std::string compound(char type, int depth);

  std::mt19937_64 random_;
  int items_ = 0;
};

}  // namespace adjutant::test::generator
