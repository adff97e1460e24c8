// bench_rulings MELEE.rules [FOLDER]
//
// Checks the prepared question over every situation of the melee workload, then times it on 65,536 drawn
// at random. Into FOLDER it writes those situations with their answers: inputs.txt for the hand-written
// peer, and situations.csv and situations.jsonl for `eval --each`.

#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <random>
#include <stdexcept>
#include <tuple>

#include "adjutant/adjutant.hpp"

namespace {

using adjutant::Scalar;

struct Input {
  const char* name;
  int low;
  int high;
};

constexpr std::array<Input, 13> inputs{{{"att", 0, 3},
                                        {"def", 0, 3},
                                        {"terrain", 0, 3},
                                        {"morale", 0, 2},
                                        {"charging", 0, 1},
                                        {"flank", 0, 1},
                                        {"rear", 0, 1},
                                        {"general", 0, 1},
                                        {"disordered", 0, 1},
                                        {"fortified", 0, 1},
                                        {"ranks", 1, 4},
                                        {"fatigue", 0, 3},
                                        {"roll", 2, 12}}};

/// As an app would hold it. Filling in the Scalars is part of what is timed.
struct Case {
  std::array<int, inputs.size()> values{};
  std::int64_t score = 0;
  std::int64_t band = 0;
};

void require(bool holds, const char* fault) {
  if (!holds) throw std::runtime_error(fault);
}

inline std::array<Scalar, 2> rule_on(const adjutant::Prepared& melee, const Case& one) {
  const auto values = std::apply([](auto... value) { return std::array{Scalar(value)...}; }, one.values);
  std::array<Scalar, 2> answers;
  require(melee.ask(values, answers) == adjutant::Status::ok, "A situation has no answer.");
  return answers;
}

void rule_on_many(const adjutant::Prepared& melee, const std::vector<Case>& cases) {
  constexpr std::size_t at_once = 128;
  std::array<Scalar, at_once * inputs.size()> values;
  std::array<Scalar, at_once * 2> answers;
  for (std::size_t first = 0; first < cases.size(); first += at_once) {
    Scalar* next = values.data();
    for (std::size_t i = 0; i < at_once; ++i)
      std::apply([&](auto... value) { ((*next++ = value), ...); }, cases[first + i].values);
    require(melee.ask_many(values.data(), values.size(), answers.data(), answers.size()) == at_once,
            "A situation has no answer.");
    for (std::size_t i = 0; i < at_once; ++i) {
      const Case& one = cases[first + i];
      require(answers[2 * i].numerator == one.score && answers[2 * i + 1].numerator == one.band,
              "An answer changed.");
    }
  }
}

/// The totals were worked out apart from Adjutant, and come with the workload.
void check_every_situation(const adjutant::Prepared& melee) {
  Case one;
  for (std::size_t i = 0; i < inputs.size(); ++i) one.values[i] = inputs[i].low;
  std::int64_t scores = 0;
  std::array<std::int64_t, 5> bands{};
  for (std::size_t carry = 0; carry < inputs.size();) {
    const auto answers = rule_on(melee, one);
    scores += answers[0].numerator;
    ++bands.at(static_cast<std::size_t>(answers[1].numerator));
    for (carry = 0; carry < inputs.size() && ++one.values[carry] > inputs[carry].high; ++carry)
      one.values[carry] = inputs[carry].low;
  }
  require(scores == 15'171'002, "The scores do not add up.");
  require(bands == std::array<std::int64_t, 5>{343'601, 460'699, 549'328, 461'831, 347'229},
          "The bands are wrong.");
}

/// With the chances that the peers' own generator has: a yes one time in three, and the roll as 2d6 fall.
std::vector<Case> random_cases(const adjutant::Prepared& melee) {
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
  std::vector<Case> cases(65'536);
  for (Case& one : cases) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const bool is_flag = inputs[i].high == 1;
      one.values[i] = is_flag ? below(3) / 2 : inputs[i].low + below(inputs[i].high - inputs[i].low + 1);
    }
    one.values.back() = 2 + below(6);
    one.values.back() += below(6);
    const auto answers = rule_on(melee, one);
    one.score = answers[0].numerator;
    one.band = answers[1].numerator;
  }
  return cases;
}

adjutant::Question question_of(const adjutant::Prepared& melee, const Case& one) {
  return melee.question(1, {one.values.begin(), one.values.end()});
}

void write_cases(const adjutant::Prepared& melee, const std::vector<Case>& cases, const std::string& folder) {
  auto numbers = fmt::output_file(folder + "/inputs.txt");
  auto csv = fmt::output_file(folder + "/situations.csv");
  auto jsonl = fmt::output_file(folder + "/situations.jsonl");
  for (const Input& input : inputs) csv.print("{},", input.name);
  csv.print("#band\n");
  for (const Case& one : cases) {
    numbers.print("{} {} {}\n", fmt::join(one.values, " "), one.score, one.band);
    jsonl.print("{{");
    for (const auto& given : question_of(melee, one).given) {
      const std::string& text = given.second;
      csv.print("{},", text);
      const std::string word = text == "yes" ? "true" : text == "no" ? "false" : '"' + text + '"';
      jsonl.print("\"{}\":{},", given.first, text[0] <= '9' ? text : word);
    }
    csv.print("{}\n", one.band);
    jsonl.print("\"#band\":{}}}\n", one.band);
  }
}

double cpu_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// How often a second `work` is done: the median of three runs, after one to warm up.
template <class Work>
double rate_of(double seconds, const Work& work) {
  std::array<double, 4> rates{};
  for (double& rate : rates) {
    const double start = cpu_seconds();
    double count = 0;
    for (; cpu_seconds() - start < seconds; ++count) work();
    rate = count / (cpu_seconds() - start);
  }
  std::sort(rates.begin() + 1, rates.end());
  return rates[2];
}

}  // namespace

int main(int argc, char** argv) try {
  require(argc == 2 || argc == 3, "Usage: bench_rulings MELEE.rules [FOLDER]");
  const auto rules = adjutant::Ruleset::load({argv[1]});
  adjutant::Preparation preparation{.queries = {"score", "band"}};
  for (const Input& input : inputs) preparation.inputs.emplace_back(input.name);
  const adjutant::Prepared melee = rules.prepare(preparation);
  check_every_situation(melee);
  const std::vector<Case> cases = random_cases(melee);
  if (argc == 3) write_cases(melee, cases, argv[2]);

  const double passes = rate_of(1, [&] {
    for (const Case& one : cases) {
      const auto answers = rule_on(melee, one);
      require(answers[0].numerator == one.score && answers[1].numerator == one.band, "An answer changed.");
    }
  });
  const double passes_abreast = rate_of(1, [&] { rule_on_many(melee, cases); });
  std::size_t next = 0;
  const double explained = rate_of(0.25, [&] {
    const Case& one = cases[next++ % cases.size()];
    require(rules.ask(question_of(melee, one)).text() == std::to_string(one.band), "The two paths disagree.");
  });
  const double preparations = rate_of(0.1, [&] { return rules.prepare(preparation); });
  fmt::print("prepared {:.0f}\nexplained {:.0f}\nprepare_ms {:.2f}\nabreast {:.0f}\n",
             passes * static_cast<double>(cases.size()), explained, 1000 / preparations,
             passes_abreast * static_cast<double>(cases.size()));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
