#include <nlohmann/json.hpp>
#include <sstream>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

using nlohmann::json;

bool holds(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

struct Folder : Scratch {
  Folder() {
    write("base.rules", R"(ruleset "Book"
      record Unit { men: 1..60  tired: yes/no = no }
      fact unit: Unit
      fact x: 0..9
      fact night: yes/no = no
      value reach = 12"
      value reload = 2
      value dark: whole { only: 1 when night }
      value shot = d1000000
      example plain { expect reload = 2 })");
    write("long.rules", R"(variant "Long" amends "base.rules"  change reach to 18")");
    write("slow.rules", R"(variant "Slow" amends "base.rules"  change reload to 3)");
    write("longer.rules", R"(variant "Longer" amends "long.rules"  change reach to 20")");
  }

  /// The one object on standard output, with the exit status added.
  json ask(const std::string& words) const {
    const Output output = run("adjutant " + words + " --json");
    json answer = json::parse(output.text);
    answer["exit"] = output.exit;
    return answer;
  }

  std::vector<std::string> changed_ids(const std::string& words) const {
    const json answer = ask(words);
    std::vector<std::string> ids;
    for (const json& clause : answer.at("clauses")) ids.push_back(clause.at("id"));
    return ids;
  }

  /// What it shows on a terminal.
  std::string on_terminal(const std::string& command) const {
    return run("TERM=xterm script --quiet --command \"" + command + "\" /dev/null").text;
  }
};

TEST_CASE_METHOD(Folder, "A query comes through as it was typed") {
  CHECK(ask("eval base.rules '-3 + x' x=5")["text"] == "2");
  CHECK(ask("eval base.rules -x x=5")["text"] == "-5");
  CHECK(ask("eval base.rules 'x = reload' x=2")["text"] == "yes");
  CHECK(ask("eval base.rules x=2 x=3")["text"] == "no");
  CHECK(ask("eval base.rules '[x, reload]' x=1")["text"] == "[1, 2]");
  CHECK(ask("eval -3")["value"] == -3);
  CHECK(run("adjutant eval -- '--3'").text == "--3 = 3\n");
}

TEST_CASE_METHOD(Folder, "Options may stand anywhere") {
  CHECK(ask("eval --with long.rules base.rules reach")["text"] == "18\"");
  CHECK(ask("eval base.rules --with=slow.rules 'reload + x' --with long.rules x=1")["text"] == "4");
  CHECK(json::parse(run("adjutant --json eval 1").text)["text"] == "1");
}

TEST_CASE_METHOD(Folder, "The exit status says how it went") {
  CHECK(ask("eval base.rules reach")["exit"] == 0);
  CHECK(ask("eval base.rules dark")["exit"] == 1);
  CHECK(ask("eval base.rules x x=10")["exit"] == 2);
  CHECK(ask("eval base.rules x")["exit"] == 3);
  CHECK(ask("diff base.rules base.rules")["exit"] == 0);
  CHECK(ask("diff long.rules")["exit"] == 1);
  CHECK(ask("check base.rules")["exit"] == 1);
  CHECK(run("adjutant eval 1 >/dev/full 2>&1").exit == 2);
}

TEST_CASE_METHOD(Folder, "A wrong command is one JSON object too") {
  const std::string words =
      GENERATE("", "evl", "eval", "eval base.rules", "eval base.rules x 3", "eval 1 --wyh",
               "eval d6 --seed -1", "eval d6 --seed 1 --seed 2", "eval d6 --seed 99999999999999999999",
               "eval base.rules x --with", "eval 1 --why=no", "diff base.rules", "diff long.rules --markdown",
               "check base.rules --budget 0", "show base.rules x y", "list all");
  CAPTURE(words);
  json answer = ask(words);
  CHECK(answer["exit"] == 2);
  CHECK(answer["findings"][0]["code"] == "usage");
}

TEST_CASE_METHOD(Folder, "What stops a ruling goes to standard error") {
  CHECK(run("adjutant eval base.rules nothing 2>/dev/null").text.empty());
  CHECK(holds(run("adjutant eval base.rules nothing 2>&1").text, "error[name]"));
}

TEST_CASE_METHOD(Folder, "A name=value overrides the situation file") {
  write("s.json", R"({"X": 1, "unit": {"men": 5, "tired": true}})");
  CHECK(ask("eval base.rules 'x + unit.men' --situation s.json")["text"] == "6");
  CHECK(ask("eval base.rules 'x + unit.men' --situation s.json x=2 unit.men=7")["text"] == "9");
  CHECK(ask("eval base.rules unit --situation s.json 'unit=Unit(men = 3)'")["text"] ==
        "Unit(men = 3, tired = no)");
  CHECK(ask("eval base.rules x --situation .")["findings"][0]["code"] == "file");
}

TEST_CASE_METHOD(Folder, "The seed that --roll reports throws the same dice again") {
  json first = ask("eval base.rules shot --roll");
  CHECK(first["status"] == "ok");
  CHECK(ask("eval base.rules shot --seed " + first["seed"].get<std::string>())["text"] == first["text"]);
}

TEST_CASE_METHOD(Folder, "A layer beside a diff is no part of the difference") {
  using Ids = std::vector<std::string>;
  CHECK(changed_ids("diff long.rules --with slow.rules") == Ids{"reach"});
  CHECK(changed_ids("diff base.rules long.rules --with slow.rules") == Ids{"reach"});
  CHECK(changed_ids("diff long.rules base.rules --with slow.rules") == Ids{"reach"});
  // Beside the old version, it would bring the new one along and hide the change.
  CHECK(changed_ids("diff long.rules --with longer.rules") == Ids{"reach"});
  CHECK(changed_ids("diff base.rules long.rules --with longer.rules") == Ids{"reach"});
}

TEST_CASE_METHOD(Folder, "One broken file does not stop the others from being tested") {
  write("broken.rules", "value a = b");
  json answer = ask("test broken.rules base.rules long.rules");
  CHECK(answer["exit"] == 2);
  CHECK(answer["passed"] == 2);
  CHECK(answer["findings"].size() == 1);
}

TEST_CASE_METHOD(Folder, "Every listed file is found from any folder") {
  json listed = ask("list");
  REQUIRE(!listed["games"].empty());
  REQUIRE(!listed["modules"].empty());
  std::vector<json> files = listed["modules"];
  for (const json& game : listed["games"])
    files.insert(files.end(), game["files"].begin(), game["files"].end());
  for (const json& file : files) {
    CAPTURE(file["file"]);
    CHECK(!ask("show " + file["file"].get<std::string>())["declarations"].empty());
  }
}

TEST_CASE_METHOD(Folder, "Each command has help with an example") {
  const std::string command = GENERATE("eval", "diff", "check", "test", "show", "list");
  CHECK(holds(run("adjutant --help").text, "  adjutant " + command));
  const Output help = run("adjutant " + command + " --help");
  CHECK(help.exit == 0);
  CHECK(holds(help.text, "Examples"));
  CHECK(run("adjutant help " + command).text == help.text);
  CHECK(run("adjutant --version").text ==
        "adjutant " + ask("--version")["version"].get<std::string>() + "\n");
}

TEST_CASE_METHOD(Folder, "Colour is only for a terminal, and not under NO_COLOR") {
  CHECK(holds(on_terminal("NO_COLOR= adjutant eval 1+1"), "\x1B["));
  CHECK(on_terminal("NO_COLOR=1 adjutant eval 1+1") == "1+1 = 2\r\n");
  CHECK(run("adjutant eval 1+1").text == "1+1 = 2\n");
}

TEST_CASE_METHOD(Folder, "Control characters in a file never reach the terminal") {
  write("odd.rules",
        "variant \"T\x1B[2J\" amends \"base.rules\"\n## R\x1B[2J\xC2\x9B\nchange reload to 3 cite "
        "\"C\x1B[2J\"\n");
  write("broken.rules", "value a = b # \x1B[2J\n");
  const std::string words =
      GENERATE("eval odd.rules reload --why", "eval odd.rules reload --json", "show odd.rules",
               "show odd.rules reload", "diff odd.rules", "diff odd.rules --markdown",
               "diff odd.rules --json", "test broken.rules");
  CAPTURE(words);
  const std::string text = run("adjutant " + words + " 2>&1").text;
  CHECK(holds(text, "2J"));
  CHECK(!holds(text, "\x1B"));
  CHECK(!holds(text, "\xC2\x9B"));
}

TEST_CASE_METHOD(Folder, "serve answers each line, sees a changed file, and writes none") {
  const std::string reach = R"(echo '{"args": ["eval", "long.rules", "reach"]}'; )";
  const Output output =
      run("mkfifo back; { " + reach + "head -n 1 back >first; sed -i s/18/19/ long.rules; " +
          R"(echo; echo oops; echo '{"args": ["sheet", "long.rules", "-o", "s.html"]}'; )" +
          R"(echo '{"args": ["eval", "base.rules", "x", "--each", "-"]}'; )" + reach +
          // Without a last command, the shell would close the input before the answers are read.
          "timeout 60 head -n 4 back >rest; true; } | adjutant serve 1<>back; cat first rest");
  std::vector<json> answers;
  std::istringstream lines(output.text);
  for (std::string line; std::getline(lines, line);) answers.push_back(json::parse(line));
  REQUIRE(answers.size() == 5);
  CHECK(answers[0]["result"]["text"] == "18\"");
  CHECK(answers[1]["exit"] == 2);
  CHECK(answers[2]["result"].contains("html"));
  CHECK(answers[3]["exit"] == 2);
  CHECK(answers[4]["result"]["text"] == "19\"");
  CHECK(!std::filesystem::exists(path() / "s.html"));
}

TEST_CASE_METHOD(Folder, "The Python example of the manual prints what the page says") {
  const std::string page = read_file("docs/embedding.md");
  const auto block = [&](const std::string& opening) {
    const std::size_t start = page.find(opening, page.find("```python")) + opening.size();
    return page.substr(start, page.find("```", start) - start);
  };
  write("example.py", block("```python\n"));
  CHECK(run("python3 example.py").text == block("```text\n"));
}

TEST_CASE_METHOD(Folder, "The program carries the notices of what is inside it") {
  CHECK(run("adjutant --notices").text == read_file("NOTICES"));
}

}  // namespace
}  // namespace adjutant::test
