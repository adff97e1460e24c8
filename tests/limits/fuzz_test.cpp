// Runs each fuzz target on its seeds, whole and damaged, so that the targets keep working.
// With ADJUTANT_CORPUS=FOLDER, the seeds are saved there for the fuzzers.

#include <fmt/format.h>

#include <cstdlib>
#include <random>

#include "base/source/keywords.hpp"
#include "fuzz/targets.hpp"
#include "support/seeds.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

std::string damaged(std::string text, std::mt19937_64& random) {
  constexpr std::string_view signs = "{}[]()|,.:=\"?-#\n";
  const std::size_t at = random() % text.size();
  const std::string piece = text.substr(random() % text.size(), 1 + random() % 40);
  switch (random() % 4) {
    case 0: return text.erase(at, 1 + random() % 8);
    case 1: return text.insert(at, piece);
    case 2: return text.insert(at, fmt::format(" {} ", keywords[random() % keywords.size()].text));
    default: return text.replace(at, 1, 1, signs[random() % signs.size()]);
  }
}

void try_out(std::string_view name, void (*target)(std::string_view), const std::string& input,
             std::uint64_t seed) {
  if (const char* corpus = std::getenv("ADJUTANT_CORPUS"))
    write_file(fmt::format("{}/{}/{}", corpus, name, seed), input);
  std::mt19937_64 random(seed);
  for (const std::string& bytes : {input, damaged(input, random), damaged(damaged(input, random), random)}) {
    INFO(name << " with seed " << seed << "\n" << bytes);
    CHECK_NOTHROW(target(bytes));
  }
}

std::string after_choice(std::uint64_t seed, const std::vector<std::string_view>& texts) {
  return static_cast<char>(seed * 37 % 256) + std::string(texts[seed % texts.size()]);
}

TEST_CASE("Damaged input ends in an answer or a refusal") {
  const std::vector<std::string_view> charts{"| 1-3 | 4 |\n| 4+ | 2D6\" |",
                                             "k,1:2 or less,2:1+\n3,1/miss,x2\nelse,-,n/a\n",
                                             "roll;effect\n2-;1,5\n3 or 4;Miss\n"};
  const std::vector<std::string_view> rosters{
      "Units\nname,Pts,save,reach,results,leader\nscouts,5,4+,Melee,\"hit, miss\",-\nOld "
      "Guard,D6,?,12,,scouts\n",
      "# Units\n| name | Pts |\n|---|---|\n| **scouts** | previous + 5 |\n",
      "| name | Pts | save | reach | results | leader |\n| horse | 9 | 3+ | 6 | D2; hit | scouts |",
      "sep=;\nname;Pts;reach\nscouts;;1,5\n"};
  const std::vector<std::string_view> situations{
      "unit=Unit(men = 25)\nvolley=[6, 5, 1]\nluck=40%\nrange=1 1/2",
      R"({"unit": {"men": 12, "result": "1/2"}, "stack": [{"men": 3}], "night": true, "share": 0.25})"};
  const std::vector<std::string_view> requests{
      R"({"id": 1, "args": ["eval", "club.rules", "hit", "unit=old_guard", "shot=3"]})",
      R"({"id": "a", "args": ["odds", "club.rules", "fresh(hits with unit = foot) or no", "--vary", "range=6,18"]})",
      R"({"args": ["diff", "club.rules", "--ask", "hit", "--vary", "unit", "range=18"]})",
      R"({"args": ["diff", "club.rules"], "files": {"units.csv": "name;skill\nfoot;5"}})",
      R"({"args": ["check", "x.rules"], "files": {"x.rules": "fact n: 1..3\nvalue v { a: 1 when n > 1 }"}})",
      R"({"args": ["eval", "base.rules", "needed", "--each", "r.csv"], "files": {"r.csv": "unit\nfoot\n"}})",
      R"({"args": ["show", "club.rules", "--flat"], "despite_errors": true})",
      R"({"args": ["sheet", "club.rules"]})",
      R"({"args": ["fmt", "club.rules"]})"};
  for_each_seed(60, [&](std::uint64_t seed) {
    try_out("rules", fuzz_rules, generate(seed).listing(), seed);
    try_out("cells", fuzz_cells, after_choice(seed, charts), seed);
    try_out("roster", fuzz_roster, after_choice(seed, rosters), seed);
    try_out("situation", fuzz_situation, std::string(situations[seed % situations.size()]), seed);
    try_out("serve", fuzz_serve, std::string(requests[seed % requests.size()]), seed);
  });
}

}  // namespace
}  // namespace adjutant::test
