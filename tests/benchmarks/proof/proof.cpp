// Times `check` and `diff` on large rulebooks, and holds them to what was planted there.
//
// usage: bench_proof FOLDER…
// Each folder has base.rules, errata.rules, faulty.rules and planted.json.

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "engines/proof/check.hpp"
#include "engines/proof/diff.hpp"
#include "hosts/disk/disk_files.hpp"

namespace {

using namespace adjutant;
using Faults = std::set<std::pair<std::string, std::string>>;

/// What a run found, and what it got wrong.
struct Verdict {
  std::string summary;
  std::vector<std::string> mistakes;
};

Verdict run_check(const std::string& path, const Faults& planted) {
  Verdict verdict;
  Faults found;
  const Diagnostics findings = check(*Game::load({path}, DiskFiles()));
  for (const Diagnostic& finding : findings) {
    if (finding.code == Code::undecided) verdict.mistakes.push_back(finding.message);
    if (finding.severity == Severity::error) found.emplace(to_text(finding.code), finding.name);
  }
  if (found != planted) verdict.mistakes.emplace_back("The errors are not those that were planted.");
  verdict.summary = fmt::format("{} errors, {} other findings", found.size(), findings.size() - found.size());
  return verdict;
}

Verdict run_diff(const std::string& path, const nlohmann::json& planted) {
  const GamePtr after = Game::load({path}, DiskFiles());
  const GamePtr before = after->as_of(after->stack().layers[after->stack().roots.front()].amends);
  const std::vector<RulingChange> rulings =
      diff_rulings(*before, *after, diff_clauses(*before, *after)).rulings;
  Verdict verdict;
  for (const auto& amendment : planted) {
    const auto name = amendment.at("name").get<std::string>();
    const auto is_as_planted = [&](const RulingChange& ruling) {
      return ruling.name == name && to_text(ruling.verdict) == amendment.at("verdict").get<std::string>();
    };
    if (std::none_of(rulings.begin(), rulings.end(), is_as_planted))
      verdict.mistakes.push_back(fmt::format("`{}` has not its planted verdict.", name));
  }
  const auto count = [&](RulingChange::Verdict wanted) {
    return std::count_if(rulings.begin(), rulings.end(),
                         [&](const RulingChange& ruling) { return ruling.verdict == wanted; });
  };
  verdict.summary = fmt::format("{} differ, {} same, {} undecided", count(RulingChange::Verdict::differs),
                                count(RulingChange::Verdict::same), count(RulingChange::Verdict::undecided));
  return verdict;
}

/// Says whether it came out right.
bool measure(int clauses, std::string_view what, FunctionRef<Verdict()> run) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  const Verdict verdict = run();
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("{:>7}  {:<13} {:>7.2f} {:>7.2f} {:>8}  {}\n", clauses, what,
             static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC, wall.count(),
             usage.ru_maxrss / 1024, verdict.summary);
  for (const std::string& mistake : verdict.mistakes) fmt::print("WRONG: {}\n", mistake);
  return verdict.mistakes.empty();
}

bool measure_folder(const std::string& folder) {
  const nlohmann::json planted = nlohmann::json::parse(std::ifstream(folder + "/planted.json"));
  const int clauses = planted.at("clauses");
  Faults faults;
  for (const auto& fault : planted.at("faulty")) faults.emplace(fault.at("code"), fault.at("name"));
  bool is_right = measure(clauses, "check base", [&] { return run_check(folder + "/base.rules", {}); });
  is_right &= measure(clauses, "check errata", [&] { return run_check(folder + "/errata.rules", {}); });
  is_right &= measure(clauses, "check faulty", [&] { return run_check(folder + "/faulty.rules", faults); });
  is_right &= measure(clauses, "diff errata",
                      [&] { return run_diff(folder + "/errata.rules", planted.at("errata")); });
  return is_right;
}

}  // namespace

int main(int count, char** words) {
  try {
    if (count < 2) throw std::invalid_argument("usage: bench_proof FOLDER…");
    fmt::print("clauses  run             CPU s  wall s  peak MB\n");
    bool is_right = true;
    for (int i = 1; i < count; ++i) is_right &= measure_folder(words[i]);
    return is_right ? 0 : 1;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 2;
  }
}
