#include <random>

#include "base/source/text.hpp"
#include "host.hpp"
#include "service/arguments/serve.hpp"
#include "support/catch.hpp"
#include "support/generator.hpp"

namespace adjutant::test {
namespace {

using nlohmann::json;
using Files = std::map<std::string, std::string>;

const Files volley{{"base.rules", R"(ruleset "Volley"
                      fact range: 1..3
                      table to_hit: whole by range from "charts/hit.csv"
                      value hits = d6 >= to_hit
                      value reload = 2)"},
                   {"charts/hit.csv", "1,3\n2,4\n3,5\n"},
                   {"club.rules", R"(variant "Club" amends "base.rules"  change to_hit[3] to 6)"}};

/// As an author's are: most leave rules that compile, and some do not.
std::string edited(std::string text, std::mt19937& random) {
  const std::size_t at = random() % (text.size() + 1);
  const std::size_t digit = text.find_first_of("123456", at);
  const std::size_t sort = random() % 8;
  if (sort < 4 && digit != std::string::npos) return text.replace(digit, 1, 1, "123456"[random() % 6]);
  if (sort == 4) return text.erase(at, random() % 12);
  if (sort == 5) return replace_all(text, "\n", "\r\n");
  return sort == 6 ? "\n" + text : text + "\n";
}

TEST_CASE("After any edits, a workspace answers as a fresh one does") {
  std::size_t answered = 0;
  std::size_t refused = 0;
  for (std::uint32_t seed = 1; seed <= 8; ++seed) {
    std::mt19937 random(seed);
    const Generated generated = generate(seed);
    const bool is_small = seed % 2 == 0;
    Files files = is_small ? volley : Files{{"base.rules", generated.base}, {"club.rules", generated.layer}};
    const Files originals = files;
    std::vector<service::Arguments> requests{{"show", "club.rules"}, {"test", "club.rules", "./base.rules"}};
    if (is_small) {
      requests.insert(requests.end(), {{"check", "club.rules"},
                                       {"diff", "club.rules"},
                                       {"diff", "club.rules", "range=1"},
                                       {"diff", "base.rules", "club.rules"},
                                       {"odds", "club.rules", "hits", "range=2"}});
    }
    Host host(files);
    for (int step = 0; step < 16; ++step) {
      const auto& file = *std::next(originals.begin(), static_cast<long>(random() % originals.size()));
      const std::size_t act = random() % 10;
      if (act == 0) {
        files.erase(file.first);
      } else {
        files[file.first] =
            act < 5 || !files.contains(file.first) ? file.second : edited(files[file.first], random);
      }
      host.write(file.first, act == 0 ? std::nullopt : std::optional(files[file.first]));
      for (const service::Arguments& request : requests) {
        INFO("seed " << seed << ", step " << step << ", " << request.front());
        const json answer = host.ask(request);
        REQUIRE(answer == Host(files).ask(request));
        ++(answer["exit"] == 2 ? refused : answered);
      }
    }
  }
  CHECK(answered > 100);
  CHECK(refused > 50);
}

TEST_CASE("A workspace parses only what changed, and keeps a game while its files are the same") {
  Host host(volley);
  const GamePtr first = host.workspace.game({"club.rules"});
  CHECK(host.workspace.files_parsed() == 3);
  CHECK(host.workspace.game({"club.rules"}) == first);
  host.write("./club.rules", volley.at("club.rules") + "  change reload to 3");
  CHECK(host.workspace.game({"club.rules"}) != first);
  CHECK(host.workspace.files_parsed() == 4);
  host.write("club.rules", volley.at("club.rules"));
  CHECK(host.workspace.game({"club.rules"}) == first);
}

TEST_CASE("A file that comes to hide a bundled one is seen") {
  Host host;
  CHECK(host.ask({"eval", "hill-fight/base.rules", "mine"})["exit"] == 2);
  host.write("hill-fight/base.rules", "value mine = 1");
  CHECK(host.ask({"eval", "hill-fight/base.rules", "mine"})["text"] == "1");
}

TEST_CASE("A proof is not done twice") {
  for (const char* command : {"check", "diff"}) {
    Host host(volley);
    const auto reports = [&](const service::Arguments& arguments) {
      std::size_t count = 0;
      host.run(arguments, {.on_progress = [&](const Progress&) { ++count; }});
      return count;
    };
    CHECK(reports({command, "club.rules"}) > 0);
    CHECK(reports({command, "club.rules"}) == 0);
    CHECK(reports({command, "club.rules", "--budget", "2"}) > 0);
    host.write("charts/hit.csv", "1,2\n2,4\n3,5\n");
    CHECK(reports({command, "club.rules"}) > 0);
    host.write("charts/hit.csv", volley.at("charts/hit.csv"));
    CHECK(reports({command, "club.rules"}) == 0);
  }
}

TEST_CASE("What a command makes comes back as files, and nothing is written") {
  Host host({{"club/a.rules", "value  a=1\r\n"},
             {"club/in/b.rules", "value b = 1\r\n"},
             {"club/.old/c.rules", "value  c=1"}});
  const service::Reply tidied = host.run({"fmt", "."});
  REQUIRE(tidied.files.size() == 1);
  CHECK(tidied.files[0].path == "club/a.rules");
  CHECK(tidied.files[0].bytes == "value a = 1\r\n");
  CHECK(host.ask({"fmt", "--check", "club/in"})["exit"] == 0);
  CHECK(host.ask({"fmt", "--check", "club"})["changed"] == json{"club/a.rules"});
  const service::Reply started = host.run({"new", "ours/night", "--amends", "club/a.rules"});
  REQUIRE(started.files.size() == 1);
  CHECK(started.files[0].bytes.find(R"(amends "../club/a.rules")") != std::string::npos);
}

struct Served : Host {
  Served() : Host(volley) {}
  json serve(const std::string& line) {
    return json::parse(service::serve_request(commands, line, {workspace}));
  }
};

TEST_CASE_METHOD(Served, "A request's files lie over the others for that request alone") {
  const json over = serve(
      R"({"id": [1], "args": ["eval", "club.rules", "to_hit", "range=1"], "files": {"./charts/hit.csv": "1,2\n3,5"}})");
  CHECK(over["id"] == json{1});
  CHECK(over["exit"] == 0);
  CHECK(over["result"]["text"] == "2");
  const json after = serve(R"({"args": ["eval", "club.rules", "to_hit", "range=1"]})");
  CHECK(!after.contains("id"));
  CHECK(after["result"]["text"] == "3");
  CHECK(
      serve(
          R"({"args": ["eval", "club.rules", "to_hit", "--each", "r.csv"], "files": {"r.csv": "range\n3\n"}})")
          ["result"]["rows"][0]["text"] == "6");
  CHECK(serve(R"({"args": ["sheet", "club.rules"]})")["result"]["html"].get<std::string>().starts_with("<!"));
  CHECK(serve(R"({"args": ["fmt", "x.rules"], "files": {"x.rules": "value  x=1"}})")["result"]["files"]
                                                                                    ["x.rules"] ==
        "value x = 1\n");
}

TEST_CASE_METHOD(Served, "A bad request is answered with an error") {
  for (const std::string& line : std::vector<std::string>{
           "nonsense", "[]", "{}", R"({"args": "eval"})", R"({"args": [1]})", R"({"args": ["x"]})",
           R"({"args": ["eval", "1"], "files": {"a": 1}})", R"({"args": ["check", "club.rules", "--watch"]})",
           "{\"args\": [\"\xFF\"]}", std::string(100'000, '[')}) {
    INFO(line.substr(0, 80));
    const json answer = serve(line);
    CHECK(answer["exit"] == 2);
    CHECK(answer["result"]["findings"].size() == 1);
  }
  CHECK(serve(R"({"id": 7, "args": 0})")["id"] == 7);
}

TEST_CASE_METHOD(Served, "Rules with errors answer a host that asks so, but never pass a check") {
  write("club.rules", volley.at("club.rules") + "\nvalue cut = (1 +\nvalue odd = reload + yes");
  const auto despite = [&](const json& arguments) {
    return serve(json{{"args", arguments}, {"despite_errors", true}}.dump());
  };
  CHECK(ask({"eval", "club.rules", "reload"})["findings"].size() == 2);
  CHECK(despite({"eval", "club.rules", "reload"})["result"]["text"] == "2");
  CHECK(despite({"odds", "club.rules", "hits", "range=3"})["result"]["outcomes"][1]["chance"] == "1/6");
  CHECK(despite({"eval", "club.rules", "odd"})["exit"] == 2);
  for (const char* command : {"check", "diff", "test"})
    CHECK(despite(json::array({command, "club.rules"}))["result"]["findings"].size() == 2);
}

}  // namespace
}  // namespace adjutant::test
