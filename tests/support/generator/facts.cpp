// Facts, options and rolls: what makes a situation.

#include <fmt/format.h>

#include <range/v3/algorithm/contains.hpp>

#include "support/generator/draft.hpp"

namespace adjutant::test::generator {
namespace {

struct FactOnMenu {
  std::string_view keyword;
  std::string_view name;
  std::string_view declared;
  char type;
  /// With its default, if it has one.
  std::size_t values;
  /// In range, and so fit for a default or a `given`.
  std::string_view literal;
  /// It may leave the range, but is never worked out by the compiler, which would refuse that.
  std::string_view computed;
  /// Another type that a layer may give it.
  std::string_view replaced;
};

// clang-format off
constexpr std::array<FactOnMenu, 14> fact_menu{{
    {"fact", "wet", "yes/no", 'B', 3, "$b", "$B"},
    {"fact", "dark", "yes/no", 'B', 3, "$b", "$B"},
    {"fact", "pins", "0..3", 'W', 5, "`1;2`", "`max($W, 0);clamp($W, 0, 3);sum(@ for @ in 1..clamp($W, 0, 2))`", "1..4"},
    {"fact", "slope", "whole -1..1", 'W', 4, "`0;-1`", "`min($W, 1);clamp($W, -1, 1)`", "-1..0"},
    {"fact", "mood", "Mood", 'M', 4, "`shaky;bold`", "$M"},
    {"fact", "form", "Form", 'F', 4, "`line;column`", "$F"},
    {"fact", "reach", "inches 0..2 in steps of 1/2", 'I', 6, "`1\";1 1/2\"`", "min($I, 2\")", "inches 0..3 in steps of 1/2"},
    {"fact", "share", "number 0..1 in steps of 1/3", 'N', 5, "`0;1/3`", "max(0, $W / 3)"},
    {"fact", "unit", "Unit", 'U', 9, "$u", "if $B then $u else $U"},
    {"fact", "stack", "list of 0..1 up to 2", 'L', 8, "`[1];[0, 1]`", "(@ in $L where @ in 0..1)"},
    {"fact", "squad", "list of Unit up to 1", 'S', 6, "[$u]", "(@ in $S where @.keen)"},
    {"option", "leash", "1..2", 'W', 3, "`1;2`", "`clamp($W, 1, 2);sum(@ for @ in 1..1);max($W, 1)`"},
    {"option", "strict", "yes/no", 'B', 3, "$b", "$B"},
    {"option", "lenient", "yes/no", 'B', 3, "$b", "$b"},
}};
// clang-format on

void write_assumption(Draft& draft, const FactOnMenu& fact) {
  const Home home =
      draft.text.home == Home::base && draft.text.one_in(4) ? draft.some_layer() : draft.text.home;
  draft.in_layer(home, [&] {
    const std::string besides = without_dice(draft, [&] { return draft.text.fill("`;; or $B`", 0); });
    draft.write(fmt::format("assume never_{0}: {0} != {1}{2}~", fact.name, fact.literal, besides));
  });
}

Term write_fact_from_menu(Draft& draft, const FactOnMenu& fact) {
  RandomText& text = draft.text;
  const auto some_default = [&] {
    return without_dice(draft, [&] { return text.fill(text.one_in(2) ? fact.literal : fact.computed, 0); });
  };
  std::string usual = fact.keyword == "option" || !text.one_in(3) ? some_default() : "";
  draft.write(fmt::format("{} {}: {}{}{}~", fact.keyword, fact.name, fact.declared,
                          usual.empty() ? "" : " = ", usual));
  bool is_replaced = false;
  draft.amend([&] {
    if (!fact.replaced.empty() && text.one_in(3)) {
      is_replaced = true;
      usual = text.one_in(2) ? "" : text.fill(fact.literal);
      return draft.write(fmt::format("replace fact {}: {}{}{}", fact.name, fact.replaced,
                                     usual.empty() ? "" : " = ", usual));
    }
    const bool builds = !usual.empty() && fact.computed.size() == 2 && text.one_in(2);
    const std::string now =
        builds ? without_dice(draft, [&] { return draft.amended(fact.type, usual); }) : some_default();
    draft.write(fmt::format("change {} to {}{}~", fact.name, now, text.one_in(2) ? draft.was(usual) : ""));
    usual = now;
  });
  if (text.one_in(8)) {
    write_assumption(draft, fact);
  } else if (!is_replaced) {
    draft.givens.push_back({fact.type, fmt::format("{} = {}", fact.name, fact.literal), false, text.home});
  }
  return {fact.type, std::string(fact.name)};
}

/// A record inside a record, whose fields layers add and remove.
Term write_force(Draft& draft) {
  RandomText& text = draft.text;
  const std::string usual = without_dice(draft, [&] { return text.fill("`0;min($W, 1)`", 0); });
  draft.write(fmt::format("record Reserve {{ ranks: 0..1 = {} }}", usual));
  draft.write("record Force { reserve: Reserve, drums: 0..0 }");
  draft.write("fact force: Force");
  draft.amend([&] {
    if (text.home != Home::top) return draft.write("add Force.flags: 1..1 = 1");
    draft.write(
        "`remove Force.drums;change Reserve.ranks to max(previous, 1);change cite of Force.drums to \"2\"`");
  });
  return {'W', "force.reserve.ranks"};
}

}  // namespace

void write_fact(Draft& draft, std::vector<std::string_view>& taken) {
  RandomText& text = draft.text;
  if (text.one_in(15) && !ranges::contains(taken, "force") && draft.afford(6)) {
    taken.emplace_back("force");
    return draft.declare([&] { return write_force(draft); });
  }
  const FactOnMenu fact = text.among(fact_menu);
  const bool is_early = text.barred.find(fact.type) != std::string::npos;
  if (is_early || ranges::contains(taken, fact.name) || !draft.afford(fact.values)) return;
  taken.push_back(fact.name);
  draft.declare([&] { return write_fact_from_menu(draft, fact); });
}

void write_roll(Draft& draft) {
  struct Roll {
    std::string_view declared;
    std::string_view thrown;
    Term term;
    std::size_t values;
    std::string_view amended;
  };
  const std::array<Roll, 5> menu{{
      {"luck", "d3", {'W', "luck"}, 3, "`d2;previous + 1;4 - previous`"},
      {"luck: 1..3", "d2 + min($W, 1)", {'W', "luck"}, 2, "d3"},
      {"volley", "2d2", {'P', "volley"}, 3, "`1d3;highest(previous)`"},
      {"salvo", "dice(clamp($W, 0, 2), d2)", {'P', "salvo"}, 3, "2d2"},
      {"faces: pool of Form", "dice(1, die([line, column]))", {'B', "(line in faces)"}, 2, "draw(1, [line])"},
  }};
  const Roll roll = draft.text.among(menu);
  // Rolls multiply the work less than facts do, since few rules read them.
  draft.afford(roll.values);
  draft.declare([&] {
    draft.write(fmt::format("roll {} = {}~", roll.declared, roll.thrown), 0);
    const std::string_view name = roll.declared.substr(0, roll.declared.find(':'));
    draft.amend([&] { draft.write_amendment(fmt::format("change {} to {}", name, roll.amended)); });
    draft.text.used_dice = true;
    return roll.term;
  });
}

}  // namespace adjutant::test::generator
