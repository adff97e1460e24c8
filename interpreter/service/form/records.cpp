#include "service/form/records.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "render/report/phrases.hpp"

namespace adjutant::web {
namespace {

struct Leaf {
  /// `leader.rank`
  std::string name;
  std::string text;
};
using Leaves = std::vector<Leaf>;

void add_leaves(Leaves& leaves, const std::string& name, const Value& value, const Type& type) {
  if (!type.is(Shape::record)) {
    leaves.push_back({name, report::value_text(value, type)});
    return;
  }
  for (std::size_t i = 0; i < type.record->fields.size(); ++i) {
    const Field& field = type.record->fields[i];
    add_leaves(leaves, name.empty() ? field.name : name + "." + field.name,
               value.has_items() ? value.items()[i] : value, field.type);
  }
}

Leaves leaves_of(const Value& record, const Type& type) {
  Leaves leaves;
  add_leaves(leaves, "", record, type);
  return leaves;
}

/// What each field of the fact was, where the record differs. It is empty for a field that is not asked for.
using Changes = std::vector<std::optional<std::string>>;

Changes changes_from(const Game& game, const Form& form, const Rule& fact, const Leaves& now) {
  Changes changes(now.size());
  ExactEvaluator evaluator(game.graph(), form.situation);
  Frame frame(fact);
  const Leaves given = leaves_of(evaluator.evaluate(*fact.body, frame), fact.type);
  for (std::size_t i = 0; i < now.size(); ++i) {
    const std::string key = fact.name + "." + now[i].name;
    const bool is_asked = std::any_of(
        form.controls.begin(), form.controls.end(),
        [&](const Control& control) { return control.key == key || control.key == key + ".count"; });
    if (!is_asked || given[i].text != now[i].text)
      changes[i] = is_asked && given[i].text != "?" ? given[i].text : "";
  }
  return changes;
}

std::size_t count_of(const Changes& changes) {
  return changes.size() - static_cast<std::size_t>(std::count(changes.begin(), changes.end(), std::nullopt));
}

}  // namespace

report::Json record_json(const Game& game, const Form& form, const Value& record, const Type& type) {
  const Leaves leaves = leaves_of(record, type);
  const Rule* likest = nullptr;
  Changes changes(leaves.size());
  std::size_t fewest = leaves.size() / 2 + 1;
  for (const Rule* rule : rules_beneath(*form.query.rule)) {
    if (rule->role != Role::fact || rule->type.record != type.record) continue;
    Changes own = changes_from(game, form, *rule, leaves);
    // Between two that are as like, nobody can say which it is.
    if (count_of(own) == fewest) likest = nullptr;
    if (count_of(own) >= fewest) continue;
    fewest = count_of(own);
    likest = rule;
    changes = std::move(own);
  }
  report::Json fields = report::Json::array();
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    report::Json field = report::Json::object().set("name", leaves[i].name).set("value", leaves[i].text);
    fields.add(likest != nullptr && changes[i] ? field.set("was", changes[i].value_or("")) : field);
  }
  return report::Json::object().set_if_any("of", likest != nullptr ? likest->name : "").set("fields", fields);
}

std::vector<std::string> outcome_labels(const Odds& odds, const Type& type) {
  std::vector<std::string> labels;
  if (!type.is(Shape::record) || odds.outcomes.size() < 2) {
    for (const Outcome& outcome : odds.outcomes) labels.push_back(report::fields_text(outcome.value, type));
    return labels;
  }
  std::vector<Leaves> all;
  all.reserve(odds.outcomes.size());
  for (const Outcome& outcome : odds.outcomes) all.push_back(leaves_of(outcome.value, type));
  std::vector<std::size_t> varying;
  for (std::size_t i = 0; i < all.front().size(); ++i) {
    const auto differs = [&](const Leaves& leaves) { return leaves[i].text != all.front()[i].text; };
    if (std::any_of(all.begin(), all.end(), differs)) varying.push_back(i);
  }
  for (const Leaves& leaves : all) {
    std::vector<std::string> parts;
    parts.reserve(varying.size());
    for (const std::size_t i : varying) parts.push_back(leaves[i].name + " " + leaves[i].text);
    labels.push_back(fmt::format("{}", fmt::join(parts, ", ")));
  }
  return labels;
}

}  // namespace adjutant::web
