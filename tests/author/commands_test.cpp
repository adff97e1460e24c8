// The commands as a user meets them: on a terminal, and on files.

#include <nlohmann/json.hpp>

#include "session.hpp"
#include "support/matchers.hpp"

namespace adjutant::test {
namespace {

struct Desk : Scratch {
  Desk() {
    write("base.rules", R"(kind Morale = green | grenadier | Élite
## How good they are.
fact morale: Morale
fact moved: yes/no
fact range: inches 0..24
fact tired: yes/no = no
roll volley = 3d6
value may_fire = not moved and not tired and range <= 12"
value sixes = count(d in volley where d = 6)
value score = volley + rank(morale)
value luck = d6
)");
  }
  nlohmann::json json_of(const std::string& words) const {
    return nlohmann::json::parse(run("adjutant " + words + " --json").text);
  }
  std::string text_of(const std::string& name) const { return read_file(path() / name); }
};

}  // namespace

TEST_CASE_METHOD(Desk, "At a terminal, eval asks only while the answer matters") {
  Session session(*this, "exec adjutant eval base.rules may_fire");
  CHECK_THAT(session.answer("moved? ", "y\n"), Contains("moved: yes or no"));
  const Output end = session.finish();
  CHECK(end.exit == 0);
  CHECK_THAT(end.text, Contains("may_fire = no") && Contains("adjutant eval base.rules may_fire moved=yes") &&
                           !Contains("range?"));
}

TEST_CASE_METHOD(Desk, "An answer that cannot be is asked for again") {
  Session session(*this, "exec adjutant eval base.rules may_fire moved=no");
  CHECK_THAT(session.answer("range? ", "30\n"), Contains("0\" to 24\""));
  CHECK_THAT(session.answer("range? ", "11 1/2\n"), Contains("cannot be 30"));
  CHECK_THAT(session.finish().text, Contains("may_fire = yes") && Contains("Assumed: tired = no"));
}

TEST_CASE_METHOD(Desk, "Tab completes a choice, or lists those that are left") {
  Session session(*this, "exec adjutant eval base.rules 'rank(morale)'");
  CHECK_THAT(session.answer("morale? ", "g\t\t"),
             Contains("How good they are.") && Contains("green, grenadier or Élite"));
  session.wait_for("green  grenadier");
  session.type("na\t\n");
  CHECK_THAT(session.finish().text, Contains("rank(morale) = 2"));

  Session accented(*this, "exec adjutant eval base.rules 'rank(morale)'");
  accented.answer("morale? ", "é\t\n");
  CHECK_THAT(accented.finish().text, Contains("rank(morale) = 3"));
}

TEST_CASE_METHOD(Desk, "It offers to throw the dice, and says how to throw the same again") {
  Session session(*this, "exec adjutant eval base.rules score");
  session.answer("morale? ", "green\n");
  CHECK_THAT(session.answer("volley? ", "\n"), Contains("press Enter and I throw"));
  session.wait_for("score = ");
  const std::string score = session.wait_for("\r");
  session.wait_for("adjutant ");
  const std::string again = session.wait_for("\r");
  CHECK_THAT(again, Contains("--seed"));
  CHECK(json_of(again.substr(0, again.size() - 1))["text"] == score.substr(0, score.size() - 1));

  Session unnamed(*this, "exec adjutant eval base.rules luck");
  unnamed.answer("throw? ", "no\n");
  CHECK(unnamed.finish().exit == 3);
}

TEST_CASE_METHOD(Desk, "A total is taken, until the dice themselves are needed") {
  Session session(*this, "exec adjutant eval base.rules sixes");
  session.answer("volley? ", "13\n");
  CHECK_THAT(session.answer("volley? ", "6 1 6\n"), Contains("The total is not enough"));
  CHECK_THAT(session.finish().text, Contains("sixes = 2"));
}

TEST_CASE_METHOD(Desk, "What the player does not know stays unknown") {
  Session session(*this, "exec adjutant eval base.rules may_fire");
  session.answer("moved? ", "?\n");
  session.answer("range? ", "\x04");
  const Output end = session.finish();
  CHECK(end.exit == 3);
  CHECK_THAT(end.text, Contains("may_fire is not known"));
}

TEST_CASE_METHOD(Desk, "It never asks through a pipe, or under --json") {
  for (const std::string line :
       {"adjutant eval base.rules may_fire --json", "adjutant eval base.rules may_fire | cat",
        "echo yes | adjutant eval base.rules may_fire"}) {
    CHECK_THAT(Session(*this, line).finish().text, Contains("needs") && !Contains("moved? "));
  }
}

TEST_CASE_METHOD(Desk, "A watch checks again when any of its files is saved or made") {
  write("club.rules", R"(variant "Club" amends "book.rules")");
  Session session(*this, "exec adjutant check club.rules --watch");
  CHECK_THAT(session.wait_for("Waiting"), Contains("cannot find `book.rules`"));
  write("chart.csv", "any,1*\n");
  write("book.rules", R"(table t(n: 1..2): whole by n from "chart.csv")");
  session.wait_for("footnote");
  session.wait_for("Waiting");
  run("printf 'any,1\\n' > draft && mv draft chart.csv");
  CHECK_THAT(session.wait_for("Waiting"), !Contains("error["));
  session.type("\x03");
  CHECK(session.finish().exit == 130);
}

TEST_CASE_METHOD(Desk, "fmt replaces only what is untidy, and keeps links and permissions") {
  write("club/a b.rules", "\xEF\xBB\xBFvalue  a=1\r\n");
  write("club/broken.rules", "value  b=(\n");
  CHECK(run("adjutant fmt --check 'club/a b.rules'").exit == 1);
  CHECK(text_of("club/a b.rules").ends_with("a=1\r\n"));
  CHECK(run("chmod 640 club/a*; ln -s 'club/a b.rules' link.rules; adjutant fmt link.rules club").exit == 2);
  CHECK(text_of("club/a b.rules") == "\uFEFFvalue a = 1\r\n");
  CHECK(text_of("club/broken.rules") == "value  b=(\n");
  CHECK(run("test -L link.rules && stat -c %a club/a* && ls -A club").text ==
        "640\na b.rules\nbroken.rules\n");
  CHECK(json_of("fmt --check link.rules")["changed"].empty());
}

TEST_CASE_METHOD(Desk, "A write that is killed leaves nothing behind") {
  const std::string text = "value  a=1\n#" + std::string(5000, 'x');
  write("club/a.rules", text);
  for (const std::string command : {"fmt club", "sheet club/a.rules -o club/a.html", "new club/b"}) {
    CHECK(run("ulimit -c 0; ulimit -f 1; adjutant " + command + " 2>/dev/null").exit > 128);
    CHECK(run("ls -A club").text == "a.rules\n");
  }
  CHECK(text_of("club/a.rules") == text);
}

TEST_CASE_METHOD(Desk, "A write that fails leaves the old file whole") {
  const std::string text = "value  a=1\n#" + std::string(5000, 'x');
  write("club/a.rules", text);
  CHECK(run("trap '' XFSZ; ulimit -f 1; adjutant fmt club").exit == 2);
  CHECK(text_of("club/a.rules") == text);
  CHECK(run("ls -A club").text == "a.rules\n");
}

TEST_CASE_METHOD(Desk, "new never overwrites, and names what it amends from its own folder") {
  const std::string book = text_of("base.rules");
  CHECK(json_of("new base.rules")["findings"][0]["code"] == "file");
  CHECK(text_of("base.rules") == book);
  CHECK(run("mkdir 'our club' && adjutant new 'our club/errata-2024' --amends base.rules").exit == 0);
  CHECK(text_of("our club/errata-2024.rules").starts_with(R"(errata "Errata 2024" amends "../base.rules")"));
  CHECK(run("adjutant new game.rules && adjutant check game.rules").exit == 0);
  CHECK(run("adjutant new lost.rules --amends missing.rules 2>&1 || test -e lost.rules").exit == 1);
}

TEST_CASE_METHOD(Desk, "A bad value in a situation file is shown at its line") {
  write("s.json", "{\n  \"moved\": false,\n  \"range\": 30\n}");
  for (const std::string command : {"eval", "odds"}) {
    const nlohmann::json findings =
        json_of(command + " base.rules may_fire --situation s.json tired=perhaps")["findings"];
    CHECK(findings[0]["file"] == "s.json");
    CHECK(findings[0]["line"] == 3);
    CHECK(findings[1]["file"].get<std::string>().empty());
  }
}

TEST_CASE_METHOD(Desk, "Each tool answers in JSON") {
  CHECK(json_of("show base.rules score")["questions"][0]["needs"] == nlohmann::json{"morale", "volley"});
  CHECK(json_of("show base.rules --find good")["matches"][0]["id"] == "morale");
  CHECK(json_of("show base.rules --flat")["text"] == run("adjutant show base.rules --flat").text);
  CHECK(json_of("graph base.rules sixes")["nodes"][1]["reads"] == nlohmann::json{"volley"});
  CHECK(json_of("test base.rules --coverage")["coverage"][0]["total"] == 0);
  CHECK(json_of("show base.rules score --flat")["findings"][0]["code"] == "usage");
}

}  // namespace adjutant::test
