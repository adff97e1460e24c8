#include "service/form/form.hpp"

#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::web {
namespace {

const char* const skirmish = R"(
record Unit { men: 1..40  elite: yes/no = no  routed: yes/no = no }
fact ours: Unit
fact theirs: Unit
fact reserve: list of Unit up to 4 = []
fact swap: yes/no = no
fact fighting: whole = ours.men
value size(u: Unit) = u.men
value rested(u: Unit) = Unit(u, routed = no)
value picked = if swap then theirs else ours
roll rush = d6
)";

std::string keys_for(const std::string& question, const Entries& given = {}) {
  const GamePtr game = test::game_of(skirmish);
  const Enquiry enquiry{.question = question, .given = given};
  const Form form(*game, enquiry);
  std::string keys;
  for (const Control& control : form.controls) keys += (keys.empty() ? "" : " ") + control.key;
  return keys;
}

TEST_CASE("a form has the fields that a question can read, and no others") {
  CHECK(keys_for("size(ours) + rush") == "ours.men rush");
  CHECK(keys_for("picked.elite") == "ours.elite theirs.elite swap");
  CHECK(keys_for("rested(ours).routed").empty());
  CHECK(keys_for("ours = rested(theirs)") == "ours.men ours.elite ours.routed theirs.men theirs.elite");
  CHECK(keys_for("size") == "size.u.men");
  CHECK(keys_for("count(reserve)", {{"reserve.count", "1"}}) == "reserve.count");
  CHECK(keys_for("sum(size(u) for u in reserve where u.elite)", {{"reserve.count", "1"}}) ==
        "reserve.count reserve.1.men reserve.1.elite");
}

TEST_CASE("an entry that is refused is unknown, and never its default") {
  const GamePtr game = test::game_of(skirmish);
  for (const Entries& given :
       {Entries{{"swap", "perhaps"}}, Entries{{"reserve.count", "5"}}, Entries{{"rush", "7"}}}) {
    const Enquiry enquiry{.question = "count(reserve) + (if swap then 1 else 0) + rush", .given = given};
    const Form form(*game, enquiry);
    CHECK(rule_on(*game, *form.query.rule, form.situation, {.seed = 1}).value.is_unknown());
  }
}

TEST_CASE("a control shows the default that the ruling will use") {
  const GamePtr game = test::game_of(skirmish);
  const Enquiry enquiry{.question = "fighting", .given = {{"ours.men", "12"}}};
  CHECK(Form(*game, enquiry).controls.back().usual == Value(Number(12)));
}

}  // namespace
}  // namespace adjutant::web
