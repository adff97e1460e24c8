// Uses all that the header of release 1.0.0 declares, as C++17. It runs in `files`, and prints `program.txt`.

#include <adjutant/adjutant.hpp>
#include <array>
#include <iostream>

namespace {

void print(const adjutant::Finding& finding) {
  std::cout << finding.code << " in " << finding.name << " at " << finding.file << ':' << finding.line << ':'
            << finding.column << (finding.message.empty() && finding.hint.empty() ? " unworded" : "") << '\n';
}

void print(const adjutant::Answer& answer) {
  switch (answer.status()) {
    case adjutant::Status::ok: std::cout << "ok " << answer.text(); break;
    case adjutant::Status::unknown: std::cout << "unknown"; break;
    case adjutant::Status::error: std::cout << "error"; break;
  }
  for (const std::string& name : answer.needs()) std::cout << ", needs " << name;
  for (const std::string& name : answer.not_given()) std::cout << ", not given " << name;
  for (const auto& [name, text] : answer.assumed()) std::cout << ", assumed " << name << '=' << text;
  std::cout << '\n';
  for (const adjutant::Finding& finding : answer.findings()) print(finding);
}

void ask(const adjutant::Ruleset& rules) {
  const adjutant::Given in_woods{{"in_woods", "yes"}};
  const adjutant::Answer pace = rules.ask({"pace", in_woods, "", std::nullopt});
  print(pace);
  print(rules.ask({"pace"}));
  print(rules.ask({"sight", in_woods}));
  print(rules.ask({"bonus", {{"defender.mounted", "yes"}}, "situation.json"}));
  print(rules.ask({"rally", {{"combat_die", "3"}}}));
  print(rules.ask({"3d6 + 1", {}, "", 1815}));
  std::cout << pace.explanation(adjutant::Layout{false, 80, true}).empty() << pace.json().front() << '\n';
}

void prepare(const adjutant::Ruleset& rules) {
  const adjutant::Prepared prepared =
      rules.prepare({{"sight", "range / 2"}, {"range"}, {{"in_woods", "yes"}}});
  const std::vector<adjutant::Scalar> values{prepared.read(0, "1 1/2")};
  std::array<adjutant::Scalar, 2> answers;
  if (prepared.ask(values, answers) == adjutant::Status::ok)
    std::cout << prepared.text(0, answers[0]) << ' ' << answers[1].numerator << '/' << answers[1].denominator
              << '\n';
  const adjutant::Scalar half{1, 2};
  if (prepared.ask(&half, 1, answers.data(), answers.size()) == adjutant::Status::ok)
    print(rules.ask(prepared.question(0, {half})));
}

}  // namespace

int main() {
  std::cout << adjutant::version().substr(0, 2) << '\n';
  const adjutant::v1::Ruleset rules = adjutant::Ruleset::load({"book.rules", "club.rules"});
  ask(rules);
  prepare(rules);

  const adjutant::Chances chances = rules.odds({"rally"});
  std::cout << (chances.status == adjutant::Status::error) << chances.json.front() << '\n';
  for (const adjutant::Chance& chance : chances.outcomes)
    std::cout << chance.text << ' ' << chance.fraction << ' ' << chance.approx << '\n';

  print(adjutant::Ruleset::load({}).ask({"max(1, 2)"}));
  print(adjutant::Ruleset::load({"hill-fight/club.rules"}).ask({"rank(elite)"}));
  try {
    adjutant::Ruleset::load({"typed.rules"}, {{"typed.rules", "value a = b"}});
  } catch (const adjutant::Error& error) {
    for (const adjutant::Finding& finding : error.findings()) print(finding);
    std::cout << std::string(error.what()).empty() << error.explanation().empty() << error.json().front()
              << '\n';
  }
}
