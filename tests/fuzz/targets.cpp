#include "fuzz/targets.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "analysis/game/index.hpp"
#include "base/source/text.hpp"
#include "engines/compare/clause_diff.hpp"
#include "engines/umpire/settings.hpp"
#include "engines/umpire/situation_file.hpp"
#include "grammar/formatter.hpp"
#include "render/flat/flat.hpp"
#include "render/report/findings.hpp"
#include "render/report/ruling.hpp"

namespace adjutant::test {
namespace {

constexpr std::size_t most_asked = 12;

/// A refusal is written out too, since marking its place reads the bad text again.
void attempt(FunctionRef<void()> work) {
  try {
    work();
  } catch (const Refusal& refusal) {
    report::Page page;
    report::write_findings(page, refusal.diagnostics, {});
    if (printable(report::as_text(page)) != report::as_text(page))
      throw std::logic_error("a control character got through");
  }
}

void ask_and_explain(const Game& game, const std::string& name, const Situation& situation) {
  attempt([&] {
    const Query query = game.query(name);
    report::Page page;
    report::write_ruling(page, game, rule_on(game, *query.rule, situation, {.seed = 1}), {.query = name},
                         true);
  });
}

const std::string types = R"(
kind Result = miss < "1/2" < "D2" < hit
record Unit {
  men: 1..60
  result: Result = miss
}
)";

}  // namespace

void fuzz_rules(std::string_view bytes) {
  constexpr std::string_view parting = "=== ";
  MemoryFiles files;
  std::string top = "base.rules";
  for (const std::string_view line : split(bytes, '\n')) {
    if (line.starts_with(parting)) {
      top = line.substr(parting.size());
    } else {
      files.texts[top].append(line).append("\n");
    }
  }
  attempt([&] {
    const std::string tidy = syntax::formatted(SourceFile::make(top, files.texts[top]));
    if (syntax::formatted(SourceFile::make(top, tidy)) != tidy)
      throw std::logic_error("the layout is not settled");
  });
  attempt([&] {
    const GamePtr game = Game::load({top}, files, {OnError::carry_on});
    const Index index(game);
    refuse_if_any(game->errors());
    const auto& rules = game->graph().rules;
    for (std::size_t i = rules.size() - std::min(rules.size(), most_asked); i < rules.size(); ++i) {
      if (!rules[i]->is_function) ask_and_explain(*game, rules[i]->name, {});
    }
    const std::vector<std::size_t>& beneath = game->stack().layers[game->stack().roots.front()].amends;
    if (!beneath.empty()) attempt([&] { diff_clauses(*game->as_of(beneath), *game); });
    flat::flattened(*game);
  });
}

void fuzz_cells(std::string_view bytes) {
  constexpr std::array keys{"k = 3", "k = 3 / 2", "k = 12\"", "k = hit", "k = yes", "k = 55%"};
  constexpr std::array headings{"k",
                                "k across k",
                                "k, k dash means ?",
                                "k as odds shifted by 1",
                                "k rounded up",
                                "k split by \"/\"",
                                "k \"Miss\" means ?"};
  constexpr std::array results{"whole", "inches", "Result", "Unit", "list of whole", "number"};
  if (bytes.size() < 2) return;
  const std::size_t choice = static_cast<unsigned char>(bytes[0]);
  const bool is_chart = bytes[1] != '|';
  bytes.remove_prefix(1);
  const std::string rules = fmt::format("{}value {}\ntable t: {} by {} {}", types, keys[choice % 6],
                                        results[choice / 6 % 6], headings[choice / 36 % 7],
                                        is_chart ? "from \"chart.csv\"" : fmt::format("{{\n{}\n}}", bytes));
  attempt([&] {
    const MemoryFiles files({{"game.rules", rules}, {"chart.csv", std::string(bytes)}});
    ask_and_explain(*Game::load({"game.rules"}, files), "t", {});
  });
}

void fuzz_roster(std::string_view bytes) {
  constexpr std::string_view fields = R"(
  points: whole column "Pts"
  save: 2..7 = 7
  reach: inches = 0" "Melee" means 0"
  results: list of Result = []
  leader: Troop = scouts
)";
  constexpr std::string_view rows =
      "| name | Pts | save | reach | results | leader |\n| scouts | 5 | 4+ | - | hit | - |";
  constexpr std::array paths{"sheet.csv", "sheet.md", ""};
  if (bytes.empty()) return;
  const std::size_t choice = static_cast<unsigned char>(bytes[0]);
  bytes.remove_prefix(1);
  const std::string path = paths[choice % 3];
  const std::string from = path.empty() ? "" : fmt::format("from \"{}\"", path);
  const std::size_t use = choice / 3 % 3;

  MemoryFiles files;
  if (!path.empty()) files.texts[path] = bytes;
  files.texts["base.rules"] =
      fmt::format("{}roster Troop {} {{{}{}\n}}\nvalue all = sum(t.points + t.leader.save for t in Troop)",
                  types, use == 0 ? from : "", fields,
                  use != 0       ? rows
                  : path.empty() ? bytes
                                 : "");
  std::string& layer = files.texts["layer.rules"] = "errata \"Points\" amends \"base.rules\"\n";
  if (use != 0)
    layer += fmt::format("{} Troop {}", use == 1 ? "change" : "add",
                         path.empty() ? fmt::format("{{\n{}\n}}", bytes) : from);
  attempt([&] {
    const GamePtr game = Game::load({"layer.rules"}, files);
    ask_and_explain(*game, "all", {});
    flat::flattened(*game);
  });
}

void fuzz_situation(std::string_view bytes) {
  static const GamePtr game =
      Game::load({"game.rules"}, MemoryFiles(std::map<std::string, std::string>{{"game.rules", types + R"(
fact unit: Unit
fact stack: list of Unit up to 3 = []
fact range: inches 0..72 in steps of 1/2 = 6"
fact share: number = 1
option night: yes/no = no
assume in_sight: not night or range < 12"
roll volley = dice(round_up(unit.men / 10), d6)
roll luck = d%
value total = count(d in volley where d > 4) + sum(u.men for u in stack) + share * luck / 1%
)"}}));
  attempt([&] {
    std::vector<Setting> settings;
    if (bytes.starts_with('{')) {
      settings = parse_situation_file("situation.json", bytes);
    } else {
      for (const std::string_view line : split(bytes, '\n')) settings.push_back(parse_setting(line));
    }
    ask_and_explain(*game, "total", read_situation(*game, settings));
  });
}

}  // namespace adjutant::test
