#include <algorithm>
#include <map>
#include <set>

#include "analysis/game/own_rules.hpp"
#include "base/source/text.hpp"
#include "render/report/phrases.hpp"
#include "service/form/bearing.hpp"
#include "service/form/contents.hpp"

namespace adjutant::web {
namespace {

using report::Json;

/// Finding what bears on a question walks all beneath it, so only so many are tried for each input's home.
constexpr std::size_t most_questions_walked = 300;

enum class Rank : std::uint8_t { leading, main, step };

struct Offered {
  const Rule* rule;
  Rank rank;
  /// The longest chain of rules beneath it.
  std::size_t depth;
};

bool is_question(const Rule& rule) {
  return !rule.in_library && rule.role >= Role::value && rule.role <= Role::procedure;
}

/// Those that lead, as the rules list them, and then the rest in the order written.
std::vector<Offered> offered_in(const Game& game) {
  std::set<const Rule*> steps;
  std::vector<std::size_t> depths(game.graph().rules.size());
  for (const auto& rule : game.graph().rules) {
    for (const Rule* read : rule->reads) depths[rule->id] = std::max(depths[rule->id], depths[read->id] + 1);
    if (is_question(*rule)) steps.insert(rule->reads.begin(), rule->reads.end());
  }
  std::vector<Offered> offered;
  const std::vector<const Rule*>& leading = game.graph().questions;
  offered.reserve(leading.size());
  for (const Rule* rule : leading) offered.push_back({rule, Rank::leading, depths[rule->id]});
  for (const Rule* rule : own_rules(game)) {
    if (!is_question(*rule) || std::find(leading.begin(), leading.end(), rule) != leading.end()) continue;
    const bool is_main = rule->role == Role::action || (rule->role == Role::table && rule->body->is_random) ||
                         (!steps.contains(rule) && rule->role != Role::roll);
    offered.push_back({rule, is_main ? Rank::main : Rank::step, depths[rule->id]});
  }
  return offered;
}

/// The first that shows what the page is for.
const Rule* first_of(const std::vector<Offered>& offered) {
  const auto worth = [](const Offered& one) {
    if (one.rank == Rank::leading) return 3;
    return one.rank != Rank::main || one.depth <= 2 ? 0 : one.rule->body->is_random ? 2 : 1;
  };
  const auto best = std::max_element(offered.begin(), offered.end(),
                                     [&](const Offered& a, const Offered& b) { return worth(a) < worth(b); });
  return worth(*best) > 0 ? best->rule : offered.back().rule;
}

Json described(std::string_view name, std::string_view description, std::string_view cite) {
  return Json::object().set("name", name).set_if_any("description", description).set_if_any("cite", cite);
}

std::map<const syntax::Declaration*, std::string> chapters_of(const Game& game) {
  std::map<const syntax::Declaration*, std::string> chapters;
  for (const Entry& entry : game.rulebook().entries) {
    const syntax::File& file = *game.stack().files[game.stack().homes.at(entry.declared_at().file).file];
    const std::string_view name = split(file.source->path(), '/').back();
    chapters[entry.declaration.get()] = file.header && !file.header->title.empty()
                                            ? file.header->title
                                            : replace_all(name.substr(0, name.rfind('.')), "-", " ");
  }
  return chapters;
}

void add_clauses(Json& topics, const Rule& rule) {
  if (!rule.block) return;
  for (const Clause& clause : rule.block->clauses) {
    topics.add(described(clause.id, clause.origin.description, clause.origin.cite)
                   .set("sort", "clause")
                   .set("choices", std::vector{report::clause_text(clause)})
                   .set("question", rule.name));
  }
}

/// Each with the foremost question that it bears on.
void add_inputs(Json& topics, const Graph& graph, std::vector<Offered> offered) {
  std::stable_sort(offered.begin(), offered.end(),
                   [](const Offered& a, const Offered& b) { return a.rank < b.rank; });
  offered.resize(std::min(offered.size(), most_questions_walked));
  std::map<std::size_t, const Rule*> homes;
  for (const Offered& question : offered) {
    for (const auto& read : bearing_on(*question.rule).inputs) homes.emplace(read.first, question.rule);
  }
  for (std::size_t i = 0; i < graph.inputs.size(); ++i) {
    const Input& input = graph.inputs[i];
    Json topic = described(input.name, input.description, input.rule->origin.cite).set("sort", "input");
    if (input.type.is(Shape::kind)) topic.set("choices", input.type.kind->members);
    topics.add(topic.set_if_any("question", homes.contains(i) ? homes.at(i)->name : ""));
  }
}

void add_notes(Json& topics, const Game& game) {
  for (const Entry& entry : game.rulebook().entries) {
    const syntax::Declaration& note = *entry.declaration;
    if (note.keyword != syntax::Keyword::note || entry.in_library) continue;
    const Rule* about = note.about.empty() ? nullptr : game.graph().find(note.about.front().front().text);
    topics.add(described(note.name.text, note.words.description, note.words.cite.value_or(""))
                   .set("sort", "note")
                   .set_if_any("question", about != nullptr && is_question(*about) ? about->name : ""));
  }
}

Json sequences_json(const Game& game) {
  Json sequences = Json::array();
  for (const Entry& entry : game.rulebook().entries) {
    const syntax::Declaration& kind = *entry.declaration;
    if (!kind.is_sequence) continue;
    sequences.add(
        described(kind.name.text, kind.words.description, kind.words.cite.value_or(""))
            .set("members", Json::array(kind.members, [](const syntax::Name& name) { return name.text; })));
  }
  return sequences;
}

}  // namespace

Json index_json(const Game& game) {
  const std::vector<Offered> offered = offered_in(game);
  const auto chapters = chapters_of(game);
  Json questions = Json::array();
  Json topics = Json::array();
  for (const Offered& one : offered) {
    const Rule& rule = *one.rule;
    questions.add(described(rule.name, rule.origin.description, rule.origin.cite)
                      .set("role", to_text(rule.role))
                      .set("rank", one.rank == Rank::leading ? "leading"
                                   : one.rank == Rank::main  ? "main"
                                                             : "step")
                      .set("chapter", chapters.contains(rule.written) ? chapters.at(rule.written) : ""));
    add_clauses(topics, rule);
  }
  add_inputs(topics, game.graph(), offered);
  add_notes(topics, game);
  return Json::object()
      .set("questions", questions)
      .set_if_any("first", offered.empty() ? "" : first_of(offered)->name)
      .set("topics", topics)
      .set("sequences", sequences_json(game));
}

}  // namespace adjutant::web
