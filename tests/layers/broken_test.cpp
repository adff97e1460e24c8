#include "analysis/layers/parse_cache.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

using namespace adjutant;
using namespace adjutant::test;

namespace {

GamePtr in_spite_of_errors(const Texts& files, ParseCache* cache = nullptr) {
  return Game::load({files.back().first}, MemoryFiles({files.begin(), files.end()}),
                    {OnError::carry_on, cache});
}

GamePtr in_spite_of_errors(const std::string& text) {
  return in_spite_of_errors(Texts{{"game.rules", text}});
}

const std::pair<std::string, std::string> sound_book{"base.rules", R"(kind Formation = line | column
modifiers melee { wall: -2, flank: +1 }
value score = melee + 5
value reach = 12"
)"};

Texts amended_by(const std::string& first, const std::string& second = "") {
  return {sound_book,
          {"a.rules", "errata \"A\" amends \"base.rules\"\n" + first},
          {"b.rules", "variant \"B\" amends \"a.rules\"\n" + second}};
}

}  // namespace

TEST_CASE("Each broken rule has its error, and poisons only what reads it") {
  const std::string text = R"(fact men: 1..40
value a = men + )
value b = men + yes
value c = a + b
value d = men * 2
fact e: Nothing
)";
  CHECK(errors_of(text) == "syntax at game.rules:2; type at game.rules:3; name at game.rules:6");
  const GamePtr game = in_spite_of_errors(text);
  CHECK(game->errors().size() == 3);
  CHECK(ask(game, "d", "men=4") == "8");
  CHECK(ask(game, "c", "men=4") == "refused: syntax");
  CHECK(ask(game, "b + 1", "men=4") == "refused: type");
  CHECK(ask(game, "d", "men=4; e=1") == "refused: name");
  CHECK(game->graph().find("c") == nullptr);
}

TEST_CASE("What follows a broken line keeps its description") {
  CHECK(errors_of("foo bar, baz\n## Words.\n\n## More.\nnote n") == "syntax at game.rules:1");
}

TEST_CASE("A broken declaration still hides what has its name") {
  const GamePtr game =
      in_spite_of_errors("value max(a: whole, b whole) = 0\nvalue top = max(1, 2)\nvalue low = min(1, 2)");
  CHECK(game->errors().size() == 1);
  CHECK(ask(game, "top") == "refused: syntax");
  CHECK(ask(game, "low") == "1");
}

TEST_CASE("A broken kind brings no errors where its members are named") {
  CHECK(errors_of("kind K = a | \"b c\" |\nvalue x = a\nvalue y = \"b c\"\nfact k: K") ==
        "syntax at game.rules:1");
  CHECK(errors_of("kind K = a | b | a\nvalue x = b") == "name at game.rules:1");
  CHECK(errors_of("record R { n: whole = yes }\nfact a: R\nfact b: R") == "type at game.rules:1");
}

TEST_CASE("A bad amendment leaves open what it would have changed") {
  const auto check = [](const std::string& amendment, const std::string& code) {
    const GamePtr game = in_spite_of_errors(amended_by(amendment));
    CAPTURE(amendment);
    CHECK(game->errors().size() == 1);
    CHECK(ask(game, "score") == "refused: " + code);
    CHECK(ask(game, "reach") == "12\"");
  };
  check("change melee.wall to -1 was -3", "stale");
  check("change melee.wal to -1", "name");
  check("change mele.wall to -1", "name");
  check("change melee.wall -1", "syntax");
  check("chnage melee.wall to -1", "syntax");
  check("change condition of melee.wall to", "syntax");
  check("replace modifiers melee { wall -1 }", "syntax");
  check("value other = ) remove melee.wall", "syntax");
  check("modifiers melee { }", "name");
}

TEST_CASE("A bad amendment brings no errors in the layers above it") {
  CHECK(stack_errors_of(amended_by("change melee.wall to -1 was -3", "change melee.wall to 0 was -1")) ==
        "stale at a.rules:2");
  CHECK(stack_errors_of(amended_by("add Formation.square after lien", "value x = square")) ==
        "name at a.rules:2");
  CHECK(stack_errors_of(amended_by("add melee.slope -1", "change melee.slope to 2")) ==
        "syntax at a.rules:2");
  CHECK(stack_errors_of(amended_by("change melee.wall to -1 was -3", "change melee.flank to 0 was 7")) ==
        "stale at a.rules:2; stale at b.rules:2");
}

TEST_CASE("A broken assumption or a missing file could change any answer") {
  CHECK(ask(in_spite_of_errors("value a = 1\nassume sane: a +"), "a") == "refused: syntax");
  CHECK(ask(in_spite_of_errors("value a = 1\nvalue b = oops\nassume sane: b > 0"), "a") == "refused: name");
  CHECK(ask(in_spite_of_errors("value a = 1\nvalue b = )\n## We assume so.\nvalue c = 2"), "a") == "1");
  const GamePtr game = in_spite_of_errors("use \"gone.rules\"\nvalue a = 1\nvalue b = elsewhere");
  CHECK(game->errors().size() == 1);
  CHECK(ask(game, "a") == "refused: file");
  CHECK(Game::load({"gone.rules"}, MemoryFiles(), {OnError::carry_on})->errors().size() == 1);
}

TEST_CASE("A missing chart poisons only its table") {
  const GamePtr game =
      in_spite_of_errors("fact n: 1..2\ntable t: whole by n from \"gone.csv\"\nvalue a = n + 1");
  CHECK(game->errors().size() == 1);
  CHECK(ask(game, "t", "n=1") == "refused: file");
  CHECK(ask(game, "a", "n=1") == "2");
}

TEST_CASE("Past the limit on errors there is still a game") {
  std::string unknown = "value a = 1\n";
  std::string unreadable = unknown;
  for (int i = 0; i < 300; ++i) {
    unknown += "value v" + std::to_string(i) + " = oops\n";
    unreadable += "value v" + std::to_string(i) + " = )\n";
  }
  CHECK(ask(in_spite_of_errors(unknown), "a") == "refused: limit");
  CHECK(ask(in_spite_of_errors(unreadable), "a") == "refused: syntax");
}

TEST_CASE("An edit parses only the file that changed") {
  Texts files{{"t.csv", "1,10\n2,20\n"},
              {"base.rules", "fact n: 1..2\ntable t: whole by n from \"t.csv\"\n"},
              {"club.rules", "variant \"C\" amends \"base.rules\"\nvalue a = t + 1\n"}};
  ParseCache cache;
  CHECK(ask(in_spite_of_errors(files, &cache), "a", "n=2") == "21");
  CHECK(cache.misses() == 3);
  files[1].second += "value b = 2\n";
  CHECK(ask(in_spite_of_errors(files, &cache), "a + b", "n=2") == "23");
  CHECK(cache.misses() == 4);
  files[0].second = "1,10\n2,30\n";
  CHECK(ask(in_spite_of_errors(files, &cache), "a", "n=2") == "31");
  CHECK(cache.misses() == 5);
}

TEST_CASE("Files in memory are found under any spelling of their paths") {
  const MemoryFiles files({{"a.rules", "1"}, {"./x//b.rules", "2"}, {"e\u0301.rules", "3"}});
  CHECK(files.read("./a.rules").value().identity == files.read("x/../a.rules").value().identity);
  CHECK(files.read("x/b.rules").value().bytes == "2");
  CHECK(files.read("\u00E9.rules").value().bytes == "3");
  CHECK(!files.read("../a.rules"));
}

TEST_CASE("Modifiers keep their measure once the clauses that replaced them are gone") {
  CHECK(ask(stack_of(amended_by(
                "replace modifiers melee { g: lowest of { far: 2\" } }\nchange score to melee + 5\"",
                "remove melee.g.far")),
            "score") == "5\"");
}
