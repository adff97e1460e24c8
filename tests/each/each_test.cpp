#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

struct Rows : Scratch {
  Rows() {
    write("game.rules", R"rules(
      kind Troops = foot | horse | "=cmd()" | guns
      record Unit { troops: Troops  men: 1..20 = 10 }
      fact unit: Unit  kind Ratio = "1-2" | even  fact ratio: Ratio
      fact range: inches 0..24
      fact moved: yes/no = no
      fact stack: list of whole up to 3 = []
      assume guns_stand: not (moved and unit.troops is guns)
      roll luck = 2d6
      table reach: inches by unit.troops {
        | foot  | 7 1/2" |
        | horse | 12"    |
      }
      value spare = reach - range - (if moved then 1" else 0")
      value score = luck + unit.men + sum(stack))rules");
  }

  /// What it prints, then its exit status. What it reports is left in `errors`.
  std::string each(const std::string& words, const std::string& rows, const std::string& name = "rows.csv") {
    write(name, rows);
    const Output output =
        run("adjutant " + command + " game.rules " + words + " --each " + name + " 2>errors");
    errors = read_file(path() / "errors");
    return output.text + std::to_string(output.exit);
  }

  bool reported(const std::string& words) const { return errors.find(words) != std::string::npos; }

  std::string command = "eval";
  std::string errors;
};

TEST_CASE_METHOD(Rows, "Each row comes back with its answer") {
  CHECK(each("spare", "unit.troops,range,moved\nfoot,3,yes\nHorse, 12.25\" ,\n\nfoot,\"7 1/2\"\"\",no") ==
        "unit.troops,range,moved,spare\nfoot,3,yes,\"7/2\"\"\"\nHorse,\"12.25\"\"\",,\"-1/4\"\"\"\n"
        "foot,\"7 1/2\"\"\",no,\"0\"\"\"\n0");
  CHECK(errors.empty());
  CHECK(each("score", "luck,stack,unit\n7,\"[1, 2]\",\"Unit(troops = foot, men = 1)\"\n\"[3,4]\",,\n") ==
        "luck,stack,unit,score\n7,\"[1, 2]\",\"Unit(troops = foot, men = 1)\",11\n\"[3,4]\",,,17\n0");
  CHECK(each("score", "luck\n") == "luck,score\n0");
}

TEST_CASE_METHOD(Rows, "A cell overrides the command's own setting, and an empty one leaves it") {
  CHECK(each("score unit.men=1", "luck,unit.men\n2,5\n2,\n") == "luck,unit.men,score\n2,5,7\n2,,3\n0");
}

TEST_CASE_METHOD(Rows, "Files are read as spreadsheets save them") {
  CHECK(each("'range > 1\"'", "\uFEFFrange;#who\r\n1,5;Ann\r\n0,5;Bob\r\n") ==
        "range;#who;\"range > 1\"\"\"\n1,5;Ann;yes\n0,5;Bob;no\n0");
  CHECK(each("score", "luck\tunit.men\t\r2\t\t\r3\t1\t\r") ==
        "luck\tunit.men\t\tscore\n2\t\t\t12\n3\t1\t\t4\n0");
  CHECK(each("range", "range;moved\n1.500;no\n").ends_with("no;\n2"));
}

TEST_CASE_METHOD(Rows, "Titles, `sep=` and blank rows are passed over, and still counted as lines") {
  CHECK(each("score", "Third game,,\n,,\nluck,moved,\n7,no,\n,,\n13,no,\n2,no\n") ==
        "luck,moved,,score\n7,no,,17\n13,no,,\n2,no,,12\n2");
  CHECK(reported("rows.csv:6: "));
  CHECK(each("range", "sep=;\nrange\n1,5\n") == "sep=;\nrange;range\n1,5;\"3/2\"\"\"\n0");
  CHECK(each("score", "luck|#who\n7|\"a|b\"\n") == "luck|#who|score\n7|\"a|b\"|17\n0");
  CHECK(each("score", "Title\n\nlukc,moved\n") == "2");
  CHECK(reported("rows.csv:3:1"));
}

TEST_CASE_METHOD(Rows, "A line break in a quoted cell is no new row") {
  CHECK(each("score", "luck,#note\r\n2,\"held\r\n7,then fell back\"\r\n13,\r\n") ==
        "luck,#note,score\n2,\"held\n7,then fell back\",12\n13,,\n2");
  CHECK(reported("rows.csv:4: "));
}

TEST_CASE_METHOD(Rows, "A number may have an exponent, as spreadsheets write it") {
  CHECK(each("'range / 1\" * 1000'", "range\n1E+01\n1.25e1\n5E-03\n1E\n1E+9999\n")
            .ends_with("\n1E+01,10000\n1.25e1,12500\n5E-03,5\n1E,\n1E+9999,\n2"));
  CHECK(each("'range / 1\" * 1000'", "range;luck\n1,5E+01;1E+01\n1,125E+00;7\n")
            .ends_with("\n\"1,5E+01\";1E+01;15000\n\"1,125E+00\";7;1125\n0"));
}

TEST_CASE_METHOD(Rows, "No value comes back as a date, and each can be read again") {
  const std::string query = "'(range - 1\") / 1\"'";
  const std::string rows = each(query, "range,#day\n1/2,1/2\n3/2,\n9/2,\n");
  CHECK(rows.ends_with("\n0 1/2,1/2,-0 1/2\n1 1/2,,0 1/2\n4 1/2,,3 1/2\n0"));
  CHECK(each(query, "range\n0 1/2\n").ends_with(",-0 1/2\n0"));
  CHECK(each("spare", "spare\n-0 1/2\n").ends_with(",\"-1/2\"\"\"\n0"));
  const std::string quoted = "ratio,ratio\n\"\"\"1-2\"\"\",\"\"\"1-2\"\"\"\n0";
  CHECK(each("ratio", "ratio\n1-2\n") == quoted);
  CHECK(each("ratio", "ratio\n\"\"\"1-2\"\"\"\n") == quoted);
}

TEST_CASE_METHOD(Rows, "An error in the situation file points at its line") {
  write("start.json", "{\"moved\": false,\n \"range\": 99}");
  for (const char* asking : {"eval", "odds"}) {
    command = asking;
    CHECK(each("score --situation start.json", "luck\n7\n") == "2");
    CHECK(reported("start.json:2:2"));
  }
}

TEST_CASE_METHOD(Rows, "A row of JSON has each key once, though the query is an input") {
  CHECK(each("luck", R"({"luck" : [3, 4], "#n": {"luck": 1.50}}
{"#n": 1, "l\u0075ck": 7}
{"luck": null, "#n": "luck"}
{"#n": {"luck": 1}, "luck": "13" })",
             "rows.jsonl") == R"({"luck": 7, "#n": {"luck": 1.50}}
{"#n": 1, "l\u0075ck": 7}
{"luck": null, "#n": "luck"}
{"#n": {"luck": 1}, "luck": null }
2)");
}

TEST_CASE_METHOD(Rows, "Odds come back as a mean, or as the chance of each outcome") {
  command = "odds";
  CHECK(each("'score / 2'", "unit.men\n2\n21\n") == "unit.men,mean of score / 2\n2,4.5\n21,\n2");
  CHECK(each("'d4 > range / 1\"'", "range;moved\n1;no\n;no\n") ==
        "range;moved;chance of no;chance of yes\n1;no;0,25;0,75\n;no;?;?\n3");
  CHECK(reported("rows.csv:3: unknown: It needs `range`."));
  CHECK(each("'[d2]'", "moved\nno\n") == "moved,odds of [d2]\nno,\"[1]: 0.5; [2]: 0.5\"\n0");
  CHECK(each("'d3 > 1'", "{}", "rows.jsonl") == R"({"d3 > 1": {"no": "1/3", "yes": "2/3"}})"
                                                "\n0");
  std::string text = each("score --json", "unit.men\n1\n");
  text.pop_back();
  const auto row = nlohmann::json::parse(text)["rows"][0];
  CHECK(row["line"] == 2);
  CHECK(row["mean"] == "8");
  CHECK(row["outcomes"].size() == 11);
}

TEST_CASE_METHOD(Rows, "A bad row is reported with its line, and the rest go on") {
  CHECK(each("score",
             "luck,unit.troops,moved\n13,foot,no\n2,pike,no\n2,guns,yes\n2\n\"2,foot,no\n2,\xFF,no\n4,guns,"
             "no\n") ==
        "luck,unit.troops,moved,score\n13,foot,no,\n2,pike,no,\n2,guns,yes,\n2,,,\n\"\"\"2\",foot,no,\n2,"
        "\uFFFD,no,\n"
        "4,guns,no,14\n2");
  for (const char* report : {"rows.csv:2: error[situation]: `luck` cannot",
                             "rows.csv:3: ", "rows.csv:4: ", "rows.csv:5: ", "rows.csv:6: ", "rows.csv:7: "})
    CHECK(reported(report));
  CHECK(!reported("rows.csv:8"));
  CHECK(each("score", "luck\n" + std::string(3'000'000, '7') + "\n7\n").ends_with(",\n7,17\n2"));
  CHECK(reported("rows.csv:2: error[limit]"));
}

TEST_CASE_METHOD(Rows, "The exit status is that of the worst row") {
  CHECK(each("spare", "unit.troops,range\nfoot,\n") == "unit.troops,range,spare\nfoot,,?\n3");
  CHECK(reported("rows.csv:2: unknown: It needs `range`."));
  CHECK(each("spare", "unit.troops,range\nfoot,\nguns,1\n").ends_with("guns,1,\n1"));
  CHECK(reported("rows.csv:3: error[gap]"));
  CHECK(reported("game.rules:10"));
}

TEST_CASE_METHOD(Rows, "A header that is wrong stops the run before any row") {
  CHECK(each("score", "lukc\n7\n") == "2");
  CHECK(reported("Did you mean `luck`?"));
  CHECK(each("score", "luck,LUCK\n7,7\n") == "2");
  CHECK(each("score", "") == "2");
  CHECK(each("score --why", "luck\n7\n") == "2");
  CHECK(run("adjutant eval game.rules score --each nowhere.csv 2>/dev/null").exit == 2);
}

TEST_CASE_METHOD(Rows, "No text can run as a formula") {
  CHECK(each("unit.troops", "unit.troops,#a,#b,#c\n=cmd(),@SUM(A1),-2+3,-2\n=1+1,\" +x\",x;=1,+1.5\n") ==
        "unit.troops,#a,#b,#c,unit.troops\n'=cmd(),'@SUM(A1),'-2+3,-2,'=cmd()\n'=1+1,'+x,\"x;=1\",+1.5,\n2");
  CHECK(each("luck", "luck,#a,#b,#c,#d,#e\n7,＝1,＋1,－A1,＠x,\u3000=1\n")
            .ends_with("7,'＝1,'＋1,'－A1,'＠x,'\u3000=1,7\n0"));
  CHECK(each("-luck", "luck\n7\n") == "luck,'-luck\n7,-7\n0");
}

TEST_CASE_METHOD(Rows, "JSON Lines come back as JSON Lines") {
  const std::string rows = R"({"luck": 7, "unit": {"men": 2}, "#id": "a"}
{"unit.men": 3, "luck": [1, 2], "stack": [5]}
{}
nonsense
{"lukc": 7}
)";
  CHECK(each("score", rows, "rows.jsonl") == R"({"luck": 7, "unit": {"men": 2}, "#id": "a", "score": 9}
{"unit.men": 3, "luck": [1, 2], "stack": [5], "score": 11}
{"score": null}
{"score": null}
{"lukc": 7, "score": null}
2)");
  CHECK(reported("rows.jsonl:4: "));
  for (const char* row : {R"({"luck": 07})", R"({"luck": 7,})", R"({"luck": 7.})", R"({"luck": 7} x)",
                          R"({"luck": "7)", R"({"luck": 7, "luck": 8})", R"({"luck": 7, "moved": truer})"})
    CHECK(each("score", row, "rows.jsonl").ends_with("null}\n2"));
  CHECK(run(R"(echo '{"unit.troops": "foot"}' | adjutant eval game.rules reach --each -)").text ==
        R"({"unit.troops": "foot", "reach": "15/2\""})"
        "\n");
}

TEST_CASE_METHOD(Rows, "With --json the whole answer is one object") {
  std::string text = each("score --json", "luck,moved\n7,no\n1,no\n,no\n");
  CHECK(text.back() == '2');
  text.pop_back();
  const auto answer = nlohmann::json::parse(text);
  CHECK(answer["status"] == "error");
  CHECK(answer["rows"][0] == nlohmann::json{{"line", 2}, {"status", "ok"}, {"text", "17"}, {"value", 17}});
  CHECK(answer["rows"][1]["findings"][0]["code"] == "situation");
  CHECK(answer["rows"][2]["needs"] == nlohmann::json{"luck"});
}

TEST_CASE_METHOD(Rows, "Each row throws its own dice, which eval can throw again") {
  const auto alone = [&](const std::string& seed) {
    const Output output = run("adjutant eval game.rules d1000000 --json --seed " + seed);
    return nlohmann::json::parse(output.text)["text"].get<std::string>();
  };
  CHECK(each("d1000000 --seed 5", "moved\nno\nno\n") ==
        "moved,d1000000\nno," + alone("5") + "\nno," + alone("6") + "\n0");
}

TEST_CASE_METHOD(Rows, "A program at the other end of a pipe gets each answer before it sends the next row") {
  CHECK(run("mkfifo back; { printf 'luck\\n7\\n'; timeout 20 head -n 2 back >got; true; } | "
            "adjutant eval game.rules score --each - 1<>back; cat got")
            .text == "luck,score\n7,17\n");
}

}  // namespace
}  // namespace adjutant::test
