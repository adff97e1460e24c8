// Times the exact odds of eight workloads, and checks each answer.
//
//   bench_odds WORKLOADS.rules ['PEER COMMAND']
//
// The peer's command is run with a workload's name after it. It prints one JSON
// object, with `cpu_seconds` and the exact `mean` or `chance`, which must be
// ours. See docs/performance.md.

#include "engines/odds/odds.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <nlohmann/json.hpp>

#include "analysis/game/game.hpp"
#include "hosts/disk/disk_files.hpp"

namespace adjutant {
namespace {

struct Workload {
  std::string_view name;
  std::size_t outcomes;
  /// The outcome whose chance is checked; none where the mean is.
  std::string_view member;
  double answer;
};

constexpr std::array workloads{
    Workload{"sum_1000d6", 5001, "", 3500},
    Workload{"keep_10_of_50d10", 91, "", 93.7972432287918},
    Workload{"attacks_200", 601, "", 2800.0 / 27},
    Workload{"risk_100", 2, "attacker", 0.824362866124977},
    Workload{"melee_48", 3, "defender_breaks", 0.374974823731088},
    Workload{"melee_48_v_40", 3, "defender_breaks", 0.869081781804922},
    Workload{"exploding_10", 651, "", 2539579385.0 / 60466176},
    Workload{"largest_set_20d10", 19, "", 4.409855528042919},
};

double median_of(std::size_t runs, FunctionRef<double()> measure) {
  std::vector<double> seconds(runs);
  for (double& one : seconds) one = measure();
  std::sort(seconds.begin(), seconds.end());
  return seconds[runs / 2];
}

/// Nothing is kept from one run to the next.
double seconds_for(const Game& game, const Rule& query, Odds& odds) {
  return median_of(9, [&] {
    odds = {};
    const std::clock_t start = std::clock();
    odds = odds_of(game.graph(), query, {});
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  });
}

double seconds_for_peer(const std::string& command, const Workload& workload, const Number& answer) {
  return median_of(3, [&] {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(
        popen(fmt::format("{} {}", command, workload.name).c_str(), "r"), pclose);
    if (!pipe) throw std::runtime_error("The peer does not run.");
    const auto report = nlohmann::json::parse(pipe.get());
    if (report.at(workload.member.empty() ? "mean" : "chance") != answer.to_text()) {
      throw std::runtime_error(fmt::format("The peer has another answer to {}.", workload.name));
    }
    return report.at("cpu_seconds").get<double>();
  });
}

Number checked_answer(const Workload& workload, const Odds& odds, const Type& type) {
  Number answer =
      workload.member.empty()
          ? odds.mean().value_or(0)
          : Number(odds.weight_of(Number(type.kind->find(workload.member).value_or(0))), odds.total);
  if (odds.outcomes.size() != workload.outcomes ||
      std::abs(answer.approximately() / workload.answer - 1) > 1e-13) {
    throw std::runtime_error(fmt::format("The answer to {} is wrong.", workload.name));
  }
  return answer;
}

/// Questions that have far too many throws to go through, each with its exact mean.
void run_many_dice() {
  MemoryFiles files;
  files.texts["many.rules"] = R"(
    roll attack = 8d6
    roll defence = 8d6
    value won = count(k in 1..8 where nth_highest(attack, k) > nth_highest(defence, k))
    value lost = count(k in 1..8 where nth_highest(attack, k) < nth_highest(defence, k))
    roll shots = 100d6
    value hits = count(d in shots where d >= 3)
    value sixes = count(d in shots where d = 6)
    value jams = count(d in shots where d = 1)
    value wounds = sixes + count(d in dice(hits - sixes, d6) where d >= 4)
    value damage = sum(d3 for k in 1..wounds))";
  const GamePtr game = Game::load({"many.rules"}, files);
  for (const auto& [text, mean] : {std::pair{"won", "287582032547/117546246144"},
                                   {"won > lost", "1310831350675/2821109907456"},
                                   {"damage - jams", "200/3"},
                                   {"if jams > 100 then 0 else damage", "250/3"}}) {
    Odds odds;
    const double seconds = seconds_for(*game, *game->query(text).rule, odds);
    if (odds.mean().value_or(0).to_text() != mean)
      throw std::runtime_error(fmt::format("The answer to {} is wrong.", text));
    fmt::print("{:<34}{:>9.3f} ms\n", text, seconds * 1000);
  }
}

void run(const std::string& path, const std::string& peer) {
  const GamePtr game = Game::load({path}, DiskFiles());
  Odds odds;
  double log_ratios = 0;
  for (const Workload& workload : workloads) {
    const Query query = game->query(workload.name);
    const double seconds = seconds_for(*game, *query.rule, odds);
    const Number answer = checked_answer(workload, odds, query.rule->type);
    fmt::print("{:<20}{:>9.3f} ms", workload.name, seconds * 1000);
    if (!peer.empty()) {
      const double others = seconds_for_peer(peer, workload, answer);
      log_ratios += std::log(others / seconds);
      fmt::print("   peer {:>9.1f} ms {:>7.0f} times", others * 1000, others / seconds);
    }
    fmt::print("\n");
  }
  if (!peer.empty()) fmt::print("Geometric mean: {:.0f} times\n", std::exp(log_ratios / workloads.size()));
  const Query small = game->query("sum(highest(4d6, 3)) + d8 > 2d10");
  fmt::print("A rule of seven dice: {:.3f} ms\n", seconds_for(*game, *small.rule, odds) * 1000);
  run_many_dice();
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("Most memory in use: {} MB\n", usage.ru_maxrss / 1024);
}

}  // namespace
}  // namespace adjutant

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw std::runtime_error("Usage: bench_odds WORKLOADS.rules ['PEER COMMAND']");
    adjutant::run(argv[1], argc > 2 ? argv[2] : "");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
