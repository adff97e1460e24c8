#include <algorithm>

#include "engines/proof/check.hpp"
#include "engines/proof/diff.hpp"
#include "engines/umpire/examples.hpp"
#include "grammar/parser.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::test {
namespace {

GamePtr bundled(const std::string& path) {
  return Game::load({path}, MemoryFiles());
}

/// The files that open a layer. The rest are their parts.
std::vector<std::string> playable_files() {
  std::vector<std::string> paths;
  for (const auto& [path, text] : bundled_files()) {
    if (!path.ends_with(".rules") || path.starts_with("stdlib/")) continue;
    if (syntax::parse_file(SourceFile::make(std::string(path), text)).header) paths.emplace_back(path);
  }
  return paths;
}

TEST_CASE("Every bundled game passes its examples and its check, with nothing undecided") {
  std::vector<std::string> reached;
  for (const std::string& path : playable_files()) {
    INFO(path);
    const GamePtr game = bundled(path);
    for (const auto& file : game->stack().files) reached.push_back(file->source->path());
    const ExampleResults examples = run_examples(*game);
    // A base may be only the outline that its layers fill in.
    CHECK((examples.passed > 0 || game->stack().layers[game->stack().roots.front()].amends.empty()));
    CHECK(examples.failed == 0);
    for (const Diagnostic& finding : check(*game)) {
      INFO(finding.message);
      CHECK(finding.severity != Severity::error);
      CHECK(finding.code != Code::undecided);
    }
  }
  for (const auto& file : bundled_files()) {
    INFO(file.first << " is no part of any game");
    if (file.first.ends_with(".rules") && !file.first.starts_with("stdlib/"))
      CHECK(std::find(reached.begin(), reached.end(), file.first) != reached.end());
  }
}

TEST_CASE("Every bundled layer changes some ruling, and its diff is decided") {
  for (const std::string& path : playable_files()) {
    const GamePtr game = bundled(path);
    const std::vector<std::size_t>& beneath = game->stack().layers[game->stack().roots.front()].amends;
    if (beneath.empty()) continue;
    const GamePtr before = game->as_of(beneath);
    std::size_t differing = 0;
    for (const RulingChange& ruling : diff_rulings(*before, *game, diff_clauses(*before, *game)).rulings) {
      INFO(path << ": " << ruling.name);
      CHECK(ruling.verdict != RulingChange::Verdict::undecided);
      differing += ruling.verdict == RulingChange::Verdict::differs ? 1 : 0;
    }
    INFO(path);
    CHECK(differing > 0);
  }
}

}  // namespace
}  // namespace adjutant::test
