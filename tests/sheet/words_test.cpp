#include "render/sheet/card.hpp"
#include "render/words/typeset.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::report {
namespace {

const std::string words_rules = R"(
  kind Morale = green < veteran < elite
  record Unit { morale: Morale  men: 1..40  routed: yes/no  has_guns: yes/no }
  fact unit: Unit
  fact stack: list of Unit up to 3
  fact range: inches 0..72
  fact a: yes/no
  fact b: yes/no
  fact c: yes/no
  fact n: 0..9
  option night_rules: yes/no = no
  roll volley = 4d6
  value bonus(u: Unit) = u.men
  value has(m: Morale) = unit.morale is m
  value may_become(m: Morale) = unit.morale < m
  value is_large(u: Unit) = u.men > 20
  value to_hit = 4
  roster Weapon {
    shots: whole
    | name        | shots |
    | Heavy Lance | 2     |
  }
  fact weapon: Weapon
  fact arms: list of Weapon up to 2
  value hits = count(d in dice(weapon.shots, d6) where d > 3)
  value far = range > 12" or a
)";

/// The formula of `value said = formula`, as the sheet words it.
std::string said(const std::string& formula) {
  const GamePtr game = test::game_of(words_rules + "value said = " + formula);
  return card_of(Vocabulary(*game), game->rulebook().entries.back()).head.amount.to_string();
}

TEST_CASE("Conditions read as plain words") {
  CHECK(said("range <= 12\"") == "yes if range is 12\" or less");
  CHECK(said("unit.morale >= veteran") == "yes if unit’s morale is veteran or above");
  CHECK(said("unit.morale is Morale.elite") == "yes if unit’s morale is elite");
  CHECK(said("unit.morale in [green, elite]") == "yes if unit’s morale is green or elite");
  CHECK(said("n not in 3..7") == "yes if n is not 3 to 7");
  CHECK(said("unit.men > 2 * n") == "yes if unit’s men is more than 2 × n");
  CHECK(said("night_rules and a") == "yes if option “night rules” is on and a");
  CHECK(said("unit.routed = no") == "yes if unit not routed");
  CHECK(said("not unit.has_guns") == "yes if unit does not have guns");
  CHECK(said("any(u.routed for u in stack)") == "yes if for some unit in stack, that unit routed");
}

TEST_CASE("A denial is carried inwards without changing what is meant") {
  CHECK(said("not (n < 3)") == "yes if n is 3 or more");
  CHECK(said("not (n >= 3)") == "yes if n is under 3");
  CHECK(said("not (a and b)") == "yes if not a or not b");
  CHECK(said("not (a or not b)") == "yes if not a and b");
  CHECK(said("not all(u.routed for u in stack)") == "yes if for not every unit in stack, that unit routed");
}

TEST_CASE("Conditions that group differently read differently") {
  CHECK(said("a and (b or c)") == "yes if a, and either b or c");
  CHECK(said("a and b or c") == "yes if a and b, or c");
  CHECK(said("a or b and (c or unit.routed)") == "yes if a, or (b, and either c or unit routed)");
  CHECK(said("n >= 4 or a") == "yes if n is 4 or more, or a");
}

TEST_CASE("Amounts read as plain words") {
  CHECK(said("round_up(n / 4)") == "n ÷ 4, rounded up");
  CHECK(said("2 * round_down(n / 3)") == "2 × (n ÷ 3, rounded down)");
  CHECK(said("n - (n - 1)") == "n − (n − 1)");
  CHECK(said("n - n - 1") == "n − n − 1");
  CHECK(said("clamp(n, -3, +3)") == "n, kept between −3 and +3");
  CHECK(said("min(n, 2) + 1") == "(n, but not above 2) + 1");
  CHECK(said("max(n, 2, 3)") == "the highest of n, 2 and 3");
  CHECK(said("count(d in volley where d >= 5)") == "1 for each die that is 5 or more, out of volley");
  CHECK(said("if a then 1 else if b then 2 else 3") == "1 if a; else 2 if b; otherwise 3");
  CHECK(said("bonus(unit) + 2d6") == "unit’s bonus + 2D6");
  CHECK(said("Unit(unit, men = 1)") == "unit: men now 1");
  CHECK(said("1 1/2\"") == "1½\"");
}

TEST_CASE("A call reads as its name would have it") {
  CHECK(said("not has(elite)") == "yes if it does not have elite");
  CHECK(said("not may_become(elite)") == "yes if it may not become (elite)");
  CHECK(said("is_large(unit)") == "yes if unit is large");
  CHECK(said("n >= to_hit") == "yes if n is at least “to hit”");
}

TEST_CASE("An effect is told as what changes") {
  CHECK(said("Unit(unit, routed = unit.routed or a)") == "unit: now routed if a");
  CHECK(said("Unit(unit, men = max(unit.men - n, 1), has_guns = no)") ==
        "unit: men down by n, but not below 1; no longer has guns");
}

TEST_CASE("An item is never taken for the fact of the same name") {
  CHECK(said("count(u in stack where u.men > unit.men)") ==
        "1 for each unit in stack where that unit’s men is more than unit’s men");
  CHECK(said("all(w.shots > 0 for w in Weapon)") == "yes if for every weapon, that weapon’s shots is over 0");
  CHECK(said("weapon is heavy_lance") == "yes if weapon is heavy lance");
  CHECK(said("Weapon.heavy_lance.shots") == "heavy lance’s shots");
}

TEST_CASE("Asking under other facts, fresh throws and odds read as plain words") {
  CHECK(said("far with range = 6\", a = no") == "yes if far, as if range were 6\" and not a");
  CHECK(said("sum(fresh(hits with weapon = w) for w in arms)") ==
        "add up, for each weapon in arms: hits, thrown afresh for that weapon");
  CHECK(said("fresh(hits) + 1") == "(a fresh throw of hits) + 1");
  CHECK(said("sum(d3 for k in 1..n)") == "add up, for each of n: D3");
  CHECK(said("chance(hits >= 1)") == "the chance that hits is 1 or more");
  CHECK(said("100 * mean(hits)") == "100 × (the average result of hits)");
}

TEST_CASE("Numbers and keys are typeset without changing their value") {
  CHECK(typeset("-1 1/2") == "−1½");
  CHECK(typeset("11/2") == "11/2");
  CHECK(typeset("1/20") == "1/20");
  CHECK(key_words("6-8") == "6–8");
  CHECK(key_words(">=4") == "4 or more");
  CHECK(key_words("open_order, green..elite") == "open order, green to elite");
  CHECK(file_words("chapters/03-brigade-morale.rules") == "brigade morale");
  CHECK(file_words("1815.rules") == "1815");
}

}  // namespace
}  // namespace adjutant::report
