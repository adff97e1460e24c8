#include <adjutant/adjutant.hpp>
#include <iostream>

int main() {
  const auto rules = adjutant::Ruleset::load(
      {"game.rules"},
      {{"game.rules", "use \"stdlib/combat\"  fact attack: 1..40  value odds = odds_ratio(attack, 12)"}});
  std::cout << rules.ask({"odds", {{"attack", "30"}}}).text();

  const adjutant::Prepared odds = rules.prepare({{"odds"}, {"attack"}});
  const adjutant::Scalar attack[] = {5};
  adjutant::Scalar answer[1];
  if (odds.ask(attack, answer) == adjutant::Status::ok)
    std::cout << " and " << odds.text(0, answer[0]) << '\n';
}
