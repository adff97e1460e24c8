// Uses what release 1.1.0 added to the header, as C++17. It runs in `files`, and prints `program.txt`.

#include <adjutant/adjutant.hpp>
#include <iostream>
#include <vector>

namespace {

/// Two values and two answers to a situation.
void ask_many(const adjutant::Prepared& prepared, const std::vector<adjutant::Scalar>& values) {
  std::vector<adjutant::Scalar> answers(values.size());
  const std::size_t count = prepared.ask_many(values.data(), values.size(), answers.data(), answers.size());
  std::cout << count << " answered:";
  for (std::size_t i = 0; i < 2 * count; ++i) std::cout << ' ' << prepared.text(i % 2, answers[i]);
  std::cout << '\n';
}

}  // namespace

int main() {
  const adjutant::Ruleset rules = adjutant::Ruleset::load({"autumn.rules"});
  const adjutant::Prepared prepared =
      rules.prepare({{"attacker.points / 2", "aim"}, {"attacker", "in_cover"}, {}});
  const adjutant::Scalar militia = prepared.read(0, "militia");
  const adjutant::Scalar scouts = prepared.read(0, "Scouts");
  const adjutant::Scalar unpriced = prepared.read(0, "\"3rd Guard\"");
  ask_many(prepared, {militia, true, scouts, true, militia, false});
  ask_many(prepared, {scouts, false, unpriced, false, militia, false});
  ask_many(prepared, {militia, 2, scouts, false});
  try {
    ask_many(prepared, {militia, true, scouts});
  } catch (const adjutant::Error&) {
    std::cout << "refused\n";
  }
}
