#include "grammar/formatter.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

using namespace adjutant;
using namespace adjutant::test;

namespace {

const std::string switches = "fact p: yes/no = no\nfact q: yes/no = no\nfact r: yes/no = no\n";

/// Each layer amends the one before it. The book starts on line 4, and each layer on line 2.
Texts layered(const std::string& book, const std::vector<std::string>& layers = {}) {
  Texts files{{"0.rules", switches + book}};
  for (const std::string& layer : layers)
    files.emplace_back(std::to_string(files.size()) + ".rules",
                       "variant \"V\" amends \"" + files.back().first + "\"\n" + layer);
  return files;
}

/// The answers with none of p, q and r; with p; with p and q; and with all three.
std::string answers(const Texts& files, const std::string& query) {
  const GamePtr game = stack_of(files);
  return ask(game, query) + ", " + ask(game, query, "p=yes") + ", " + ask(game, query, "p=yes; q=yes") +
         ", " + ask(game, query, "p=yes; q=yes; r=yes");
}

}  // namespace

TEST_CASE("A waiver lifts what it names, and can be waived or overridden") {
  CHECK(answers(layered("action a { ban: forbid when p  w: waives ban when q  x: waives w when r }"), "a") ==
        "yes, no, yes, no");
  CHECK(
      answers(
          layered(
              "modifiers m { g: lowest of { a: -1 when p }  w: waives g when q  x: 10 when r overrides w }"),
          "m") == "0, -1, 0, 9");
  CHECK(
      answers(layered("value v { a: 1  b: 2 when p overrides a  w: waives b when q  x: waives a, b when r }"),
              "v") == "1, 2, 1, gap in v");
  CHECK(ask(game_of("fact u: yes/no\naction a { ban: forbid  w: waives ban when u }"), "a") == "needs u");
}

TEST_CASE("Mistakes with waivers are told") {
  CHECK(errors_of("action a {\nban: forbid\nw: waives ban\n}") == "syntax at game.rules:3");
  CHECK(errors_of("action a {\nban: forbid\nw: waives bna when yes }") == "name at game.rules:3");
  CHECK(errors_of("action a { ban: forbid overrides w  w: waives ban when yes }") == "cycle at game.rules:1");
  CHECK(errors_of("action a { ban: forbid otherwise\nw: waives ban when yes }") == "type at game.rules:2");
  CHECK(errors_of("action a { ban: forbid\nw: waives ban when d6 = 6 }") == "type at game.rules:2");
  CHECK(errors_of("roll luck = d6\naction a { ban: forbid\nw: waives ban when luck = 6 }").empty());
}

TEST_CASE("A waiver that is given an amount overrides what it waived") {
  const std::string book = "action a { ban: forbid when p  other: forbid when r  w: waives ban when q }";
  CHECK(answers(layered(book), "a") == "yes, no, yes, no");
  CHECK(answers(layered(book, {"change a.w to previous was allow"}), "a") == "yes, no, yes, conflict in a");
}

TEST_CASE("`overrides all` leaves out its own exceptions, and makes no ring") {
  CHECK(answers(layered("value v { usual: 1  a: 2 when p overrides all  b: 3 when q overrides a, usual }",
                        {"add v.late: 4 when p"}),
                "v") == "1, 2, 3, 3");
  CHECK(answers(layered("value v { u: 0 otherwise  a: 1 when p overrides all  x: 2 when q overrides a\n"
                        "b: 3 when r overrides all  y: 4 when no overrides b }"),
                "v") == "0, 1, 2, conflict in v");
  CHECK(answers(layered("modifiers m { all: 1  b: 10  c: 100 when p overrides all }"), "m") ==
        "11, 110, 110, 110");
  CHECK(stack_errors_of(layered("modifiers m { all: 1  c: 100 when p overrides all }", {"remove m.all"})) ==
        "name at 0.rules:4");
}

TEST_CASE("An `if` group applies only where its condition is true") {
  const std::string book =
      "modifiers m { a: 1  b: 10 when q  g: highest of { c: 100 when r } }\nvalue v(p: whole) = p";
  const auto with = [&](const std::string& amendments) {
    return answers(layered(book, {"if p {\n" + amendments + "\n}"}), "m");
  };
  CHECK(with("change m.a to previous + 1 was 1") == "1, 2, 12, 112");
  CHECK(with("change condition of m.b to r") == "1, 1, 1, 111");
  CHECK(with("remove m.a remove m.g") == "1, 0, 10, 10");
  CHECK(with("add m.d: 1000 overrides a") == "1, 1000, 1010, 1110");
  CHECK(with("add m.w: waives a when q") == "1, 1, 10, 110");
  CHECK(with("replace m.b: 20 when not q overrides a") == "1, 20, 1, 101");
  CHECK(answers(layered(book, {"if p { change v to previous * 2 }"}), "v(3)") == "3, 6, 6, 6");
}

TEST_CASE("An `if` group may turn a priority round, or take the fallback away") {
  const std::string book = "value v { u: 0 otherwise  a: 1 when p  b: 2 when p overrides a }";
  CHECK(answers(layered(book, {"if q { replace v.a: 1 when p overrides b\nreplace v.b: 2 when p }"}), "v") ==
        "0, 2, 1, 1");
  const GamePtr game = stack_of(layered(book, {"if q { remove v.u }"}));
  CHECK(ask(game, "v") == "0");
  CHECK(ask(game, "v", "p=yes") == "2");
  CHECK(ask(game, "v", "q=yes") == "gap in v");
}

TEST_CASE("An `if` group changes cells") {
  const std::string book = R"(record R { n: whole, far: inches }
table t: inches by q { | no | 1 |
  | yes | 2 | }
table u: R by q { | q | n | far |
  | any | 1 | 6 | })";
  const Texts files = layered(book, {"if p { change t[no] to 5 was 1\nchange u { | any | 1 | 9 | } }"});
  CHECK(answers(files, "t") == "1\", 5\", 2\", 2\"");
  CHECK(answers(files, "u.far") == "6\", 9\", 9\", 9\"");
}

TEST_CASE("A later change applies everywhere, but leaves an added clause under its option") {
  const std::string book = "value v = 6\nmodifiers m { }";
  const std::string optional = "if p { change v to 4\nadd m.c: -2 when q }";
  CHECK(answers(layered(book, {optional, "change v to previous + 1 was 6"}), "v") == "7, 5, 5, 5");
  CHECK(answers(layered(book, {optional, "change v to 9"}), "v") == "9, 9, 9, 9");
  CHECK(stack_errors_of(layered(book, {optional, "change v to 9 was 4"})) == "stale at 2.rules:2");
  CHECK(ask(stack_of(layered(book, {optional, "change m.c to -1 was -2"})), "m", "q=yes") == "0");
  CHECK(answers(layered(book, {optional, "change m.c to -1 was -2"}), "m") == "0, 0, -1, -1");
}

TEST_CASE("Mistakes with `if` groups are told once, at their line") {
  const auto errors = [](const std::string& layer) {
    return stack_errors_of(layered("value v = 1\nvalue w = 2\nkind K = a | b", {layer}));
  };
  CHECK(errors("if p {\nif q { change v to 2 }\n}\nvalue x = 1") == "syntax at 1.rules:3");
  CHECK(errors("if p {\nvalue x = 1\n}\nvalue y = x") == "syntax at 1.rules:3");
  CHECK(errors("if p {\nchange q to yes\n}") == "syntax at 1.rules:3");
  CHECK(errors("if p {\nremove K.a\n}") == "syntax at 1.rules:3");
  CHECK(errors("if p {\nremove v\n}") == "syntax at 1.rules:3");
  CHECK(errors("if p {\nchange v to\n}\nvalue x = 1") == "syntax at 1.rules:3");
  CHECK(errors("if p p {\nchange v to 2\nchange w to 3\n}\nvalue x = 1") == "syntax at 1.rules:2");
  CHECK(errors("if p {\nchange v to 2\n} else {\nchange v to 3\n}") == "syntax at 1.rules:4");
  CHECK(errors("if p {\nchange v to 2\n}\nelse {\nchange v to 3\n}") == "syntax at 1.rules:5");
  CHECK(errors("if p {\nchange v to 2") == "syntax at 1.rules:2");
  CHECK(errors("if d6 > 3 { change v to 2\nchange w to 3 }") == "type at 1.rules:2");
  CHECK(errors("if oops {\n## Words.\nnote n\n}") == "name at 1.rules:2");
  CHECK(errors("if p { change v to 2 }\nif q { change v to 3 }") == "name at 1.rules:3");
}

TEST_CASE("Siblings that amend one thing under different conditions conflict") {
  Texts files = layered("value v = 1", {"if p { change v to 2 }"});
  files.emplace_back("other.rules", "variant \"O\" amends \"0.rules\"\nif q { change v to 2 }");
  CHECK(stack_errors_of(files, {"1.rules"}) == "layer-conflict at other.rules:2");
}

TEST_CASE("One line of a procedure can be changed") {
  const std::string book =
      "procedure f(n: whole) { start x = n  until x >= 10  let gain = 2  next x = x + gain }";
  const auto result = [&](const std::string& layer) {
    return ask(stack_of(layered(book, {layer})), "f(1).x");
  };
  CHECK(result("change f.until to previous or x = 5 was x >= 10") == "5");
  CHECK(result("change f.gain to previous * 4 was 2") == "17");
  CHECK(result("change f.start.x to previous + 1") == "10");
  CHECK(result("change f.next.x to sum(previous for x in 1..2)") == "16");
  CHECK(stack_errors_of(layered(book, {"change f.x to 1"})) == "name at 1.rules:2");
  CHECK(stack_errors_of(layered(book, {"change f.gain to 1 was 3"})) == "stale at 1.rules:2");
  CHECK(stack_errors_of(layered(book, {"remove f.gain"})) == "type at 1.rules:2");
}

TEST_CASE("Questions add up, a sequence is ordered, and a description can be changed") {
  const std::string book =
      "sequence Phase = move < shoot\nvalue a = 1\nvalue b = 2\nmodifiers m { c: 1 }\nquestions b, a";
  const GamePtr game =
      stack_of(layered(book, {"questions m, b\nremove a\n## New words.\nchange description of m.c"}));
  REQUIRE(game->graph().questions.size() == 2);
  CHECK(game->graph().questions[0]->name == "b");
  CHECK(game->graph().questions[1]->block->clauses[0].origin.description == "New words.");
  CHECK(ask(game, "move < shoot") == "yes");
  CHECK(errors_of("sequence S = a | b") == "syntax at game.rules:1");
  CHECK(errors_of("fact f: whole\nquestions f") == "type at game.rules:2");
  CHECK(stack_errors_of(layered(book, {"# New words.\nchange description of a"})) == "syntax at 1.rules:3");
}

TEST_CASE("The additions are laid out like the rest") {
  CHECK(syntax::formatted(SourceFile::make("a.rules",
                                           "IF p{change v to 2\nadd m.w:WAIVES a,b when q}\nQuestions a,b\n"
                                           "Standing  example e{expect v=1}")) ==
        "if p {\n  change v to 2\n  add m.w: waives a, b when q\n}\n\nquestions a, b\nstanding example e { "
        "expect v = 1 }\n");
}
