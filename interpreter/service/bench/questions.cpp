#include "service/bench/questions.hpp"

#include <set>

#include "analysis/game/questions.hpp"
#include "engines/umpire/settings.hpp"
#include "service/form/entries.hpp"

namespace adjutant::bench {
namespace {

using report::Json;

constexpr int widest_range = 100;

bool can_be_varied(const Input& input) {
  const Type& type = input.type;
  if (input.is_option() || !type.is_discrete()) return false;
  if (!type.is(Shape::number)) return true;
  return type.range && type.range->low && type.range->high &&
         *type.range->high - *type.range->low <= Number(widest_range);
}

}  // namespace

Json questions_json(const Game& game) {
  const Graph& graph = game.graph();
  std::set<std::string> rosters;
  for (const Entry& entry : game.rulebook().entries) {
    if (entry.declaration->keyword == syntax::Keyword::roster) rosters.insert(entry.declaration->name.text);
  }
  Json questions = Json::array();
  for (const Askable& question : questions_of(game)) {
    if (question.rule->is_function) continue;
    Json needs = Json::array();
    Json axes = Json::array();
    for (const std::vector<std::string>* names : {&question.needs, &question.optional}) {
      for (const std::string& name : *names) {
        const std::optional<std::size_t> place = graph.find_input(name);
        if (!place) continue;
        const Input& input = graph.inputs[*place];
        if (names == &question.needs) needs.add(name);
        const bool is_roster = input.type.kind && rosters.contains(input.type.kind->name);
        if (can_be_varied(input)) axes.add(Json::object().set("name", name).set("is_roster", is_roster));
      }
    }
    questions.add(Json::object()
                      .set("name", question.rule->name)
                      .set("leads", question.leads)
                      .set("needs", needs)
                      .set("axes", axes));
  }
  return Json::object().set("questions", questions);
}

Json entries_json(const Game& game, const std::vector<Setting>& settings) {
  const Situation situation = read_situation(game, settings, Assumptions::unchecked);
  Json given = Json::object();
  for (const auto& entry : web::entries_of(game, situation)) given.set(entry.first, entry.second);
  return Json::object().set("given", given);
}

}  // namespace adjutant::bench
