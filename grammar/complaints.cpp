#include "grammar/complaints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "grammar/salvage.hpp"
#include "grammar/slips.hpp"

namespace adjutant::syntax {
namespace {

using Sort = Wanted::Sort;

/// Signs from other languages and from printed rules, the longer first.
constexpr std::array<std::pair<std::string_view, std::string_view>, 17> foreign_signs{{
    {"{\\rtf", "This file is saved as Rich Text. Use Save As, and choose Plain Text in UTF-8."},
    {"==", "One `=` compares, and so does `is`."},
    {"=>", "\"At least\" is written `>=`."},
    {"=<", "\"At most\" is written `<=`."},
    {"<>", "\"Not equal\" is written `!=` or `is not`."},
    {"&&", "Write `and`."},
    {"||", "Write `or`."},
    {"//", "A comment starts with `#`."},
    {"''", "An inch mark is one double quote: `12\"`."},
    {"&", "Write `and`."},
    {"!", "Write `not`."},
    {";", "Nothing is needed between lines, so leave it out."},
    {"'", "Text stands in double quotes, and a name has only letters, digits and `_`."},
    {"‘", "Text stands in double quotes, and a name has only letters, digits and `_`."},
    {"’", "Text stands in double quotes, and a name has only letters, digits and `_`."},
    {"%", "A percent sign follows a number: `50% of x`. What is left over is `remainder(a, b)`."},
    {"^", "There are no powers: multiply instead."},
}};

/// The word, number or sign at the start of `rest`.
std::string_view token_at(std::string_view rest) {
  for (const auto& foreign : foreign_signs) {
    if (rest.starts_with(foreign.first)) return foreign.first;
  }
  const auto is_letter = [](char c) { return (c & 0x80) != 0 || continues_name(c); };
  const auto* end = std::find_if_not(rest.begin(), rest.end(), is_letter);
  return rest.substr(0, std::max<std::size_t>(static_cast<std::size_t>(end - rest.begin()), 1));
}

Hint hint_for(std::string_view before, std::string_view found, const Wanted& wanted) {
  const std::string word = folded(found);
  for (const auto& foreign : foreign_signs) {
    if (found == foreign.first) return std::string(foreign.second);
  }
  for (const std::string_view unseen : {"\u00AD", "\u200E", "\u200F", "\u2060"}) {
    if (found.find(unseen) != std::string_view::npos)
      return "There is an invisible mark here, which came along with pasted text. Type this part again.";
  }
  if (wanted.sort == Sort::operand && word == "if")
    return "Inside a larger expression, put `if … then … else …` in parentheses.";
  if (wanted.sort == Sort::operand && word == "not") return "Put `not …` in parentheses here.";
  if (wanted.sort == Sort::name && is_reserved(word)) {
    return fmt::format(
        "`{}` is one of the few words that the language keeps for itself. Choose another name.", found);
  }
  if (wanted.sort == Sort::name && is_die(word))
    return fmt::format("`{}` is a die, so it cannot be a name.", found);
  if (wanted.sort == Sort::name && !word.empty() && word[0] >= '0' && word[0] <= '9') {
    return "A name cannot start with a digit. A member of a kind may, in quotes: `\"2D\"`.";
  }
  const bool may_be_slip = wanted.sort != Sort::sentence && wanted.sort != Sort::operand;
  if (const std::string_view cure = may_be_slip ? cure_for_slip(before, found) : ""; !cure.empty())
    return std::string(cure);
  if (wanted.sort == Sort::item) {
    Hint guess = suggestion(word, item_words());
    if (!guess.empty()) return guess;
  } else if (wanted.sort != Sort::sentence) {
    if (word == "if" || word == "where" || word == "unless") return "A clause's condition follows `when`.";
    if (word == "x") return "Multiply with `*`.";
  }
  if (wanted.hint.empty() && is_name(found)) {
    const std::string line = folded(before);
    if (line.find(" with ") != std::string::npos) return "Put commas between the settings of a `with`.";
    if (line.starts_with("rename "))
      return "A name is one word: join its parts with `_`. A member's may be in quotes.";
  }
  return std::string(wanted.hint);
}

}  // namespace

void complain(const ExpressionBuilder& builder, std::size_t offset, const Wanted& wanted) {
  const std::string_view found = token_at(builder.text().substr(offset));
  const std::size_t last_end = builder.token_end(offset);
  const bool is_on_later_line = builder.text({last_end, offset}).find('\n') != std::string_view::npos;
  const bool stops_short = found.empty() || found == "\n" || (is_on_later_line && wanted.sort != Sort::item);

  std::string message = wanted.sort == Sort::sentence ? std::string(wanted.what)
                        : stops_short
                            ? fmt::format("I expected {} after this.", wanted.what)
                            : fmt::format("I expected {} here, but found `{}`.", wanted.what, found);
  // A line that stops short is to blame, not the one after it; but in a block, a stray line is.
  const bool blames_last = stops_short && last_end > 0 && (wanted.sort != Sort::closing || found.empty());
  if (stops_short && !blames_last && wanted.sort != Sort::sentence) {
    message = fmt::format("I expected {}{}.", wanted.what, found.empty() ? "" : " before this");
  }
  std::size_t last_start = blames_last ? last_end - 1 : 0;
  while (last_start > 0 && (builder.text()[last_start] & 0xC0) == 0x80) --last_start;

  const std::string_view so_far = builder.text().substr(0, offset);
  const std::string_view before = so_far.substr(so_far.rfind('\n') + 1);
  Diagnostic error =
      Diagnostic(Code::syntax, std::move(message))
          .at(builder.span(blames_last ? Match{last_start, last_end} : Match{offset, offset + found.size()}))
          .with_hint(blames_last ? std::string(wanted.hint) : hint_for(before, found, wanted));
  if (wanted.sort == Sort::closing && !builder.open_brackets.empty()) {
    const std::size_t open = builder.open_brackets.back();
    error.other_places.emplace_back(builder.span({open, open + 1}), "this is still open");
  }
  refuse(std::move(error));
}

void complain_of_nesting(const ExpressionBuilder& builder, std::size_t offset) {
  refuse(Code::limit, builder.span({offset, offset}),
         fmt::format("This is nested more than {} deep.", limits::nesting),
         "Give parts of it names of their own.");
}

}  // namespace adjutant::syntax
