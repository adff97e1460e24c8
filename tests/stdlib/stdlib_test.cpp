#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <queue>

#include "engines/umpire/examples.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

std::vector<std::string> modules() {
  std::vector<std::string> paths;
  for (const auto& file : bundled_files()) {
    if (file.first.starts_with("stdlib/")) paths.emplace_back(file.first);
  }
  return paths;
}

TEST_CASE("The library's examples hold") {
  REQUIRE(modules().size() == 6);
  for (const std::string& path : modules()) {
    INFO(path);
    const ExampleResults results = run_examples(*Game::load({path}, MemoryFiles()));
    for (const Diagnostic& finding : results.findings) FAIL_CHECK(finding.message);
    CHECK(results.passed >= 2);
  }
}

TEST_CASE("Each function has a description, an example and a line in the reference") {
  const std::string reference = read_file("docs/library.md");
  std::string expectations;
  for (const std::string& path : modules()) {
    const std::string text = read_file(path);
    for (auto at = text.find("  expect "); at != std::string::npos; at = text.find("  expect ", at + 1))
      expectations += text.substr(at, text.find('\n', at) - at);
  }
  const GamePtr library = Game::load({}, MemoryFiles());
  for (const auto& rule : library->graph().rules) {
    INFO(rule->name);
    CHECK(!rule->origin.description.empty());
    CHECK(expectations.find(rule->name + "(") != std::string::npos);
    std::vector<std::string> parameters;
    for (const Field& parameter : rule->parameters) parameters.push_back(parameter.name);
    CHECK(reference.find(fmt::format("| `{}({})` |", rule->name, fmt::join(parameters, ", "))) !=
          std::string::npos);
  }
}

using Hex = std::pair<int, int>;

/// The steps from a hex to its six neighbours, as they look on the map.
std::vector<Hex> steps_from(Hex hex, const std::string& grid) {
  if (grid == "rows_slant_down") return {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, -1}, {-1, 1}};
  if (grid == "rows_slant_up") return {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}};
  if (grid == "doubled_rows") return {{0, 2}, {0, -2}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
  if (grid == "doubled_columns") return {{2, 0}, {-2, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
  const bool in_columns = grid.ends_with("low");
  const bool is_odd = (in_columns ? hex.first : hex.second) % 2 != 0;
  const int push = is_odd == grid.starts_with("odd") ? 1 : -1;
  if (in_columns) return {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, push}, {-1, push}};
  return {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {push, 1}, {push, -1}};
}

TEST_CASE("A hex distance is the shortest walk from neighbour to neighbour") {
  const GamePtr game = game_of("use \"stdlib/distance\"");
  for (const std::string& grid : game->graph().find("hex_range")->parameters[0].type.kind->members) {
    for (const Hex& start : {Hex{10, 10}, Hex{11, 11}}) {
      std::map<Hex, int> walked{{start, 0}};
      for (std::queue<Hex> next({start}); !next.empty(); next.pop()) {
        const Hex hex = next.front();
        const std::string query = fmt::format("hex_range({}, {}, {})", grid, start.first * 100 + start.second,
                                              hex.first * 100 + hex.second);
        INFO(query);
        REQUIRE(ask(game, query) == std::to_string(walked[hex]));
        for (const Hex& step : steps_from(hex, grid)) {
          const Hex neighbour{hex.first + step.first, hex.second + step.second};
          if (walked[hex] < 3 && walked.emplace(neighbour, walked[hex] + 1).second) next.push(neighbour);
        }
      }
    }
  }
}

TEST_CASE("The library does not answer what makes no sense") {
  const GamePtr library = Game::load({}, MemoryFiles());
  CHECK(ask(library, "hex_range(doubled_rows, 0101, 0102)").starts_with("gap"));
  CHECK(ask(library, "deck_without([1, 2], [1, 1])").starts_with("gap"));
  CHECK(ask(library, "odds_ratio(4, 0)").starts_with("division"));
  CHECK(ask(library, "successes(-1, 4)").starts_with("range"));
}

}  // namespace
}  // namespace adjutant::test
