#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::test {
namespace {

const std::string book = R"(ruleset "Book"
kind Formation = line < column < square
record Unit { men: 1..60 }
fact unit: Unit
fact formation: Formation = line
fact wall: yes/no = no
fact first: yes/no = no
option leash: 2..5 = 2
value reach = 12"
value spare = 1
value far = reach * 2
modifiers melee {
  walled: -2 when wall cite "7.2"
  eager: +1 when first
}
table move: inches by formation across wall {
  | formation    | no | yes |
  | line, column | 6  | 3   |
  | square       | 2  | 1   |
}
)";

std::string over(const std::string& amended, const std::string& text) {
  return "variant \"V\" amends " + amended + "\n" + text;
}

Texts layered(const std::string& text) {
  return {{"base.rules", book}, {"v.rules", over("\"base.rules\"", text)}};
}

Texts siblings(const std::string& a, const std::string& b) {
  return {
      {"base.rules", book}, {"b.rules", over("\"base.rules\"", b)}, {"a.rules", over("\"base.rules\"", a)}};
}

std::string clash(const std::string& a, const std::string& b) {
  const std::string errors = stack_errors_of(siblings(a, b), {"b.rules"});
  return errors.substr(0, errors.find(' '));
}

TEST_CASE("Each form of amendment alters what it names, and no more") {
  const auto asked = [](const std::string& amendment, const std::string& query,
                        const std::string& given = "") {
    return ask(stack_of(layered(amendment)), query, given);
  };
  CHECK(asked("change melee.walled to -1 was -2", "melee", "wall=yes") == "-1");
  CHECK(asked("change melee.walled to -1", "melee") == "0");
  CHECK(asked("change condition of melee.walled to previous and first", "melee", "wall=yes") == "0");
  CHECK(asked("change reach to previous + 1\"", "far") == "26\"");
  CHECK(asked("change leash to 3", "leash") == "3");
  CHECK(asked("replace melee.walled: -5 when first", "melee", "first=yes") == "-4");
  CHECK(asked("replace value reach = 1\"", "far") == "2\"");
  CHECK(asked("add melee.rash: -3 when first overrides eager", "melee", "first=yes") == "-3");
  CHECK(asked("add Formation.deep after column", "rank(square)") == "4");
  CHECK(asked("add Unit.landwehr: yes/no = no", "unit", "unit.men=3") == "Unit(men = 3, landwehr = no)");
  CHECK(asked("remove melee.eager", "melee", "first=yes") == "0");
  CHECK(asked("remove spare", "spare") == "refused: name");
}

TEST_CASE("Amending some keys of a cell leaves the rest of it") {
  const GamePtr changed = stack_of(layered("change move[column, no] to previous + 3\" was 6\""));
  CHECK(ask(changed, "move", "formation=column") == "9\"");
  CHECK(ask(changed, "move", "formation=line") == "6\"");
  CHECK(ask(changed, "move", "formation=column; wall=yes") == "3\"");
  const GamePtr removed = stack_of(layered("remove move[column]"));
  CHECK(ask(removed, "move", "formation=column") == "gap in move");
  CHECK(ask(removed, "move") == "6\"");
  const GamePtr added = stack_of(layered("add Formation.mob\nadd move { | mob | 8 | 4 | }"));
  CHECK(ask(added, "move", "formation=mob; wall=yes") == "4\"");
}

TEST_CASE("Modifiers keep their measure when their last clause is removed") {
  const GamePtr game = stack_of({{"base.rules", "modifiers bonus { road: 2\" }\nvalue move = 6\" + bonus"},
                                 {"v.rules", over("\"base.rules\"", "remove bonus.road")}});
  CHECK(ask(game, "move") == "6\"");
}

TEST_CASE("A change may set whole rows or columns") {
  const std::string rows = "change move {\n| column | 9 | previous + 1\" |\n| square | 0 | 0 |\n}";
  const GamePtr game = stack_of(layered(rows));
  CHECK(ask(game, "move", "formation=column") == "9\"");
  CHECK(ask(game, "move", "formation=column; wall=yes") == "4\"");
  CHECK(ask(game, "move", "formation=square") == "0\"");
  CHECK(ask(game, "move") == "6\"");
  CHECK(ask(stack_of(layered("change move across { | yes | 5 | 4 | }")), "move",
            "formation=square; wall=yes") == "4\"");
  CHECK(stack_errors_of(layered("change move { | line | 1 | }")) == "type at v.rules:2");
  CHECK(stack_errors_of(layered("change move {\n| line | 1 | 1 |\n| any | 1 | 1 |\n}")) ==
        "name at v.rules:4");
  CHECK(stack_errors_of(layered("change melee { | line | 1 | }")) == "type at v.rules:2");
  CHECK(clash(rows, "change move[square, no] to 1\"") == "layer-conflict");
  CHECK(clash(rows, "change move[line, no] to 1\"").empty());
  CHECK(clash("change move { | line | 1 | 1 | }", "change move { | line | 1 | 1 | }").empty());
}

TEST_CASE("An amendment that does not fit the book is an error") {
  CHECK(stack_errors_of(layered("change melee.walled to -1 was -3")) == "stale at v.rules:2");
  CHECK(stack_errors_of(layered("change melee.walled to -1 was -1 - 1")).empty());
  CHECK(stack_errors_of(layered("change move[line, no] to 1\" was 5\"")) == "stale at v.rules:2");
  CHECK(stack_errors_of(layered("change melee.hedge to -1")) == "name at v.rules:2");
  CHECK(stack_errors_of(layered("value spare = 2")) == "name at v.rules:2");
  CHECK(stack_errors_of(layered("change spare to 2\nchange spare to 3")) == "name at v.rules:3");
  CHECK(stack_errors_of(layered("remove reach")).starts_with("name at"));
}

TEST_CASE("Siblings conflict only where they amend the same thing") {
  CHECK(clash("change spare to 2", "change spare to 3") == "layer-conflict");
  CHECK(clash("change spare to 2", "change spare to 2").empty());
  CHECK(clash("change spare to previous + 1", "change spare to previous + 1") == "layer-conflict");
  CHECK(clash("change melee.walled to 0", "change condition of melee.walled to first").empty());
  CHECK(clash("change melee.walled to 0", "remove melee") == "layer-conflict");
  CHECK(clash("change move[line, no] to 1\"", "change move[column, no] to 2\"").empty());
  CHECK(clash("change move[line, any] to 1\"", "change move[any, no] to 2\"") == "layer-conflict");
  CHECK(clash("value fresh = 1", "value fresh = 1") == "layer-conflict");
  CHECK(clash("add Formation.x after line", "add Formation.y before column") == "layer-conflict");
  CHECK(clash("value mine = 1", "value theirs = mine") == "name");
}

TEST_CASE("A layer over both siblings settles their conflict, in either order") {
  for (const char* amended : {R"("a.rules", "b.rules")", R"("b.rules", "a.rules")"}) {
    Texts files = siblings("change spare to 2\nchange leash to 4", "change spare to 3");
    files.emplace_back("top.rules", over(amended, "change spare to 7"));
    CHECK(ask(stack_of(files), "spare + leash") == "11");
    files.back().second = over(amended, "change spare to previous + 1");
    CHECK(stack_errors_of(files).starts_with("layer-conflict"));
  }
}

TEST_CASE("A clause's history names each layer that set it") {
  Texts files = layered("change melee.walled to -1");
  files.emplace_back("top.rules", over("\"v.rules\"", "change cite of melee.walled to \"7.3\""));
  const GamePtr game = stack_of(files);
  for (const Entry& entry : game->rulebook().entries) {
    if (entry.declaration->name.text != "melee") continue;
    CHECK(entry.history.size() == 3);
    CHECK(game->stack().layers[entry.last_set("melee.walled").layer].path() == "v.rules");
  }
  CHECK(game->graph().find("melee")->block->clauses[0].origin.cite == "7.3");
}

TEST_CASE("Rings of files are errors, and a file reached twice counts once") {
  CHECK(stack_errors_of({{"a.rules", over("\"b.rules\"", "")}, {"b.rules", over("\"a.rules\"", "")}}) ==
        "cycle at a.rules:1");
  CHECK(errors_of("use \"game.rules\"") == "cycle at game.rules:1");
  CHECK(stack_errors_of(
            {{"part.rules", "value x = 1"}, {"game.rules", "use \"part.rules\"\nuse \"./part.rules\""}})
            .empty());
  CHECK(errors_of("use \"notes.md\"") == "file at game.rules:1");
}

}  // namespace
}  // namespace adjutant::test
