#include "grammar/slips.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/source/text.hpp"

namespace adjutant::syntax {
namespace {

struct Slip {
  enum class Place : std::uint8_t { first, last, anywhere };
  /// Where `words` stand on the line, before what is found. With none, nothing stands there.
  Place place;
  std::string_view words;
  /// With spaces between them. Empty for anything.
  std::string_view found;
  std::string_view cure;
};

constexpr std::string_view no_else =
    "An `if` group has no `else`: outside it, the rules stay as they were. To choose between two values, "
    "write "
    "`change reach to if canister then 6 else 12`.";
constexpr std::string_view waiver_form = "A waiver gives no value. Write it as `led: waives raw when led`.";
constexpr std::string_view commas_between = "Put commas between the clauses.";
constexpr std::string_view in_quotes = "Put it in double quotes.";

// The first that fits is told.
constexpr auto slips = [] {
  constexpr auto first = Slip::Place::first;
  constexpr auto last = Slip::Place::last;
  constexpr auto anywhere = Slip::Place::anywhere;
  return std::to_array<Slip>({
      {first, "", "else", no_else},
      {last, "}", "else", no_else},
      {first, "", "when unless", "Optional rules stand in a group: `if canister { change reach to 6 }`."},
      {first, "", "standing", "Only an example can be standing: `standing example fair { expect … }`."},
      {last, "waive", "", waiver_form},
      {anywhere, ":", "waives", waiver_form},
      {anywhere, "waives", "and or", commas_between},
      {anywhere, "overrides", "and or", commas_between},
      {last, "fresh", "", "Put what is thrown anew in parentheses: `fresh(hits)`."},
      {first, "rename", "was", "A rename needs no `was`, since the old name stands before `to`."},
      {first, "rename", "[",
       "A member follows a dot, as in `rename Unit.scouts to rangers`. A table's keys go by their kind."},
      {first, "change description", "",
       "The new words go above it, each line after `##`. Then write just `change description of "
       "melee.wall`."},
      {first, "change", "when if",
       "To alter when a clause applies, write `change condition of melee.wall to …`. To make this change "
       "optional, "
       "write `if canister { change … }`."},
      {first, "remove", ".",
       "Remove a whole member, or a field from all of them. To empty one cell, `change` it."},
      {first, "questions", "", "Name whole rules, with commas between: `questions melee_result, hits`."},
      {first, "sequence", ", > - { |", "Write `sequence Phase = move < shoot < melee`."},
      {first, "kind", ", > {",
       "Write `kind Formation = line | column`, or put `<` between members that have an order."},
      {last, "column", "", in_quotes},
      {last, "from", "", in_quotes},
  });
}();

bool fits(const Slip& slip, const std::string& line, const std::string& found) {
  const std::vector<std::string_view> wanted = split(slip.found, ' ');
  if (!slip.found.empty() && std::find(wanted.begin(), wanted.end(), found) == wanted.end()) return false;
  if (slip.words.empty()) return trimmed(line).empty();
  const std::string words = ' ' + std::string(slip.words) + ' ';
  if (slip.place == Slip::Place::anywhere) return line.find(words) != std::string::npos;
  return slip.place == Slip::Place::first ? line.starts_with(words) : line.ends_with(words);
}

}  // namespace

std::string_view cure_for_slip(std::string_view before, std::string_view found) {
  const std::string line = ' ' + std::string(trimmed(replace_all(folded(plain(before)), ":", " : "))) + ' ';
  const std::string word = folded(plain(found));
  for (const Slip& slip : slips) {
    if (fits(slip, line, word)) return slip.cure;
  }
  return {};
}

}  // namespace adjutant::syntax
