#pragma once

// Every word that the grammar knows. A production cannot use a word that is missing here, and tests hold the
// editor's grammar and the manual's lists to it.

#include <array>
#include <cstdint>
#include <string_view>

namespace adjutant {

struct LanguageWord {
  enum class Sort : std::uint8_t {
    /// It can never be a name. All the others are free as names.
    reserved,
    /// These three start an item of a file.
    declares,
    amends,
    opens,
    measure,
    /// It stands inside an item.
    inner,
  };
  std::string_view text;
  Sort sort = Sort::inner;

  constexpr bool starts_item() const { return sort >= Sort::declares && sort <= Sort::opens; }
};

inline constexpr auto keywords = [] {
  constexpr auto reserved = LanguageWord::Sort::reserved;
  constexpr auto declares = LanguageWord::Sort::declares;
  constexpr auto amends = LanguageWord::Sort::amends;
  constexpr auto opens = LanguageWord::Sort::opens;
  constexpr auto measure = LanguageWord::Sort::measure;
  // clang-format off
  return std::to_array<LanguageWord>({
      {"and", reserved}, {"or", reserved}, {"not", reserved}, {"if", reserved}, {"then", reserved},
      {"else", reserved}, {"is", reserved}, {"in", reserved}, {"of", reserved}, {"for", reserved},
      {"where", reserved}, {"when", reserved}, {"yes", reserved}, {"no", reserved}, {"previous", reserved},
      {"overrides", reserved}, {"cite", reserved}, {"allow", reserved}, {"forbid", reserved},

      {"kind", declares}, {"roster", declares},
      {"record", declares}, {"fact", declares}, {"option", declares}, {"value", declares},
      {"roll", declares}, {"action", declares}, {"modifiers", declares}, {"multipliers", declares},
      {"table", declares}, {"procedure", declares}, {"assume", declares}, {"claim", declares},
      {"example", declares}, {"note", declares}, {"accept", declares},
      {"sequence", declares}, {"standing", declares}, {"questions", declares},

      {"change", amends}, {"replace", amends}, {"add", amends}, {"remove", amends}, {"rename", amends},

      {"ruleset", opens}, {"errata", opens}, {"variant", opens}, {"use", opens},

      {"inches", measure}, {"inch", measure}, {"cm", measure}, {"paces", measure}, {"pace", measure},
      {"percent", measure},

      {"amends"}, {"dated"},
      {"list"}, {"pool"}, {"up"}, {"to"}, {"steps"},
      {"with"}, {"otherwise"}, {"waives"}, {"lowest"}, {"highest"},
      {"by"}, {"across"}, {"rounded"}, {"down"}, {"as"}, {"odds"}, {"shifted"}, {"dash"}, {"means"}, {"from"},
      {"split"}, {"under"}, {"column"},
      {"start"}, {"until"}, {"let"}, {"next"}, {"given"}, {"expect"}, {"about"},
      {"condition"}, {"description"}, {"was"}, {"before"}, {"after"},
  });
  // clang-format on
}();

/// Null if the folded word is none of them.
constexpr const LanguageWord* find_keyword(std::string_view word) {
  for (const LanguageWord& keyword : keywords) {
    if (keyword.text.size() == word.size() && keyword.text[0] == word[0] && keyword.text == word)
      return &keyword;
  }
  return nullptr;
}

}  // namespace adjutant
