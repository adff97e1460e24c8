// Times `check` and `diff` where size once made them slow: rosters, long tables, many layers and chains of
// dice. Nothing may be left undecided.
//
// usage: bench_verdicts LONGHAND MUSTER…
// LONGHAND is longhand.rules. Each MUSTER is a folder that make-muster wrote.

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <stdexcept>

#include "engines/proof/check.hpp"
#include "engines/proof/diff.hpp"
#include "hosts/disk/disk_files.hpp"

namespace {

using namespace adjutant;

constexpr int table_rows = 2'000;
constexpr int changed_rows = 30;

/// Returns the seconds of CPU, loading included, on all threads.
double measure(const std::string& what, FunctionRef<void()> run) {
  const std::clock_t start = std::clock();
  run();
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("  {:<44} {:>8.3f} {:>8}\n", what, seconds, usage.ru_maxrss / 1024);
  return seconds;
}

double measure_check(const std::string& what, const std::string& path, const Files& files) {
  return measure("check " + what, [&] {
    for (const Diagnostic& finding : check(*Game::load({path}, files))) {
      if (finding.severity == Severity::error || finding.code == Code::undecided ||
          finding.code == Code::no_effect)
        throw std::runtime_error(finding.message);
    }
  });
}

void measure_diff(const std::string& what, const std::string& path, const Files& files) {
  measure("diff " + what, [&] {
    const GamePtr after = Game::load({path}, files);
    const GamePtr before = after->as_of(after->stack().layers[after->stack().roots.front()].amends);
    const std::vector<RulingChange> rulings =
        diff_rulings(*before, *after, diff_clauses(*before, *after)).rulings;
    if (rulings.empty()) throw std::runtime_error("No ruling was compared.");
    for (const RulingChange& ruling : rulings) {
      if (ruling.verdict == RulingChange::Verdict::undecided)
        throw std::runtime_error(fmt::format("`{}` is undecided.", ruling.name));
    }
  });
}

MemoryFiles long_table() {
  const auto cost = [](int row) { return row * 7 % 101; };
  std::string base = fmt::format("ruleset \"Long\"\nfact k: 1..{}\ntable cost: whole by k {{\n", table_rows);
  for (int row = 1; row <= table_rows; ++row) base += fmt::format("  | {} | {} |\n", row, cost(row));
  std::string errata = "errata \"Rows\" amends \"base.rules\"\n";
  for (int row = 1; row <= table_rows / changed_rows * changed_rows; row += table_rows / changed_rows)
    errata += fmt::format("change cost[{}] to {} was {}\n", row, cost(row) + 1, cost(row));
  return MemoryFiles({{"base.rules", base + "}\n"}, {"errata.rules", errata}});
}

/// Each above the first adds a modifier, changes a value, and has an example.
MemoryFiles chain_of_layers(int count) {
  MemoryFiles files;
  files.texts["1.rules"] =
      "ruleset \"Chain\"\nfact n: 1..100\nvalue base = 1\nmodifiers m { c1: +1 when n = 1 }\nvalue v = base "
      "+ m\n";
  for (int i = 2; i <= count; ++i) {
    files.texts[fmt::format("{}.rules", i)] = fmt::format(
        "errata \"{0}\" amends \"{1}.rules\"\nadd m.c{0}: +{0} when n = {0}\nchange base to {0} was {1}\n"
        "example e{0} {{\n  given n = {0}\n  expect v = 2 * {0}\n}}\n",
        i, i - 1);
  }
  return files;
}

void measure_musters(const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    measure_check(folder + "/base.rules", folder + "/base.rules", DiskFiles());
    measure_check(folder + "/spring.rules", folder + "/spring.rules", DiskFiles());
    measure_diff(folder + "/spring.rules", folder + "/spring.rules", DiskFiles());
  }
}

}  // namespace

int main(int count, char** words) {
  try {
    if (count < 2) throw std::invalid_argument("usage: bench_verdicts LONGHAND MUSTER…");
    fmt::print("  {:<44} {:>8} {:>8}\n", "", "CPU s", "peak MB");
    const std::string rows = fmt::format("{} changed rows of {}", changed_rows, table_rows);
    measure_check(rows, "errata.rules", long_table());
    measure_diff(rows, "errata.rules", long_table());
    const double few = measure_check("10 layers", "10.rules", chain_of_layers(10));
    const double many = measure_check("100 layers", "100.rules", chain_of_layers(100));
    fmt::print("  {:<44} {:>8.1f}\n", "100 layers, against 10", many / few);
    measure_check("hit, wound, save and damage, longhand", words[1], DiskFiles());
    for (const char* layer : {"errata", "spring", "autumn", "club"}) {
      const std::string path = fmt::format("ember-front/{}.rules", layer);
      measure_check(path, path, MemoryFiles());
      measure_diff(path, path, MemoryFiles());
    }
    measure_musters({words + 2, words + count});
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 1;
  }
}
