#include "engines/proof/replaying/encoded_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant::proof {
namespace {

bool is_source(const Rule& rule) {
  return rule.role <= Role::option || rule.role == Role::roll;
}

bool is_endless(const Type& type) {
  if (type.has_items()) return !type.bound || is_endless(*type.item);
  return type.is(Shape::record) && std::any_of(type.record->fields.begin(), type.record->fields.end(),
                                               [](const Field& field) { return is_endless(field.type); });
}

std::string call_of(const Rule& rule, const std::vector<std::string>& arguments) {
  const std::size_t dot = rule.name.find('.');
  if (dot == std::string::npos) return fmt::format("{}({})", rule.name, fmt::join(arguments, ", "));
  // A field of a roster is asked as `Unit.scouts.points`.
  const std::string roster = rule.name.substr(0, dot + 1);
  return (arguments[0].starts_with(roster) ? "" : roster) + arguments[0] + rule.name.substr(dot);
}

/// `node` is an input, or a record of them.
void add_inputs(const Node& node, std::vector<std::size_t>& places) {
  if (node.op == Op::input) return places.push_back(node.index);
  for (const Node* field : node.operands) add_inputs(*field, places);
}

void sort_by_id(std::vector<const Rule*>& rules) {
  std::sort(rules.begin(), rules.end(), [](const Rule* a, const Rule* b) { return a->id < b->id; });
  rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
}

}  // namespace

EncodedGame::EncodedGame(Theory& theory, const Game& game, EncoderOptions options)
    : encoder(theory, game.graph(), options),
      game_(game),
      given_(options.given != nullptr ? *options.given : Situation()),
      is_input_(game.graph().rules.size()) {
  std::vector<bool> is_assumed(is_input_.size());
  for (auto rule = graph().rules.rbegin(); rule != graph().rules.rend(); ++rule) {
    if ((*rule)->role != Role::assumption && !is_assumed[(*rule)->id]) continue;
    for (const Rule* read : (*rule)->reads) is_assumed[read->id] = true;
    if (is_source(**rule)) assumed_.push_back(rule->get());
    is_input_[(*rule)->id] = (*rule)->role == Role::roll;
  }
}

std::vector<const Rule*> EncodedGame::sources_of(const Rule& rule) const {
  std::vector<const Rule*> sources = rules_beneath(rule);
  std::erase_if(sources, [](const Rule* other) { return !is_source(*other); });
  sources.insert(sources.end(), assumed_.begin(), assumed_.end());
  std::erase(sources, &rule);
  sort_by_id(sources);
  return sources;
}

Scene EncodedGame::scene(const Rule& rule, const std::vector<Symbolic>& arguments, bool with_every_roll) {
  Prover& prover = encoder.theory().prover;
  Scene scene{.game = &game_,
              .rule = &rule,
              .question = rule.is_default() ? rule.default_of : rule.name,
              .situation = given_};
  if (rule.is_function) {
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Type& type = rule.parameters[i].type;
      texts.push_back(to_text(scene.passed.emplace_back(value_of(prover, arguments[i], type)), type,
                              Style::in_expression));
    }
    scene.question = call_of(rule, texts);
    for (std::size_t i = 0; i < texts.size(); ++i)
      scene.arguments.push_back({rule.parameters[i].name, texts[i]});
  }
  scene.query = game_.query(scene.question);
  for (const Rule* other : rules_beneath(rule)) scene.size += 10 + 2 * other->nodes.size();
  prover.meter().charge(scene.size);

  for (const Rule* source : sources_of(rule)) {
    for (const std::size_t place : inputs_of(*source)) {
      if (encoder.inputs().ranges_freely(place) && !prover.is_true(encoder.inputs().is_left_out(place)))
        scene.situation.inputs[place] =
            value_of(prover, encoder.inputs().value(place), graph().inputs[place].type);
    }
    if (source->role != Role::roll || !(with_every_roll || is_input(*source))) continue;
    Value thrown = value_of(prover, encoder.encode(*source).value, source->type);
    if (settled(thrown).is_known()) scene.situation.rules[source->id] = std::move(thrown);
  }
  return scene;
}

Scene in_own_names(Scene scene) {
  scene.game = &scene.game->in_own_names();
  const Rule& rule = *scene.game->graph().rules[scene.rule->id];
  std::vector<std::string> texts;
  texts.reserve(scene.passed.size());
  for (std::size_t i = 0; i < scene.passed.size(); ++i)
    texts.push_back(to_text(scene.passed[i], rule.parameters[i].type, Style::in_expression));
  scene.rule = &rule;
  scene.question = rule.is_function ? call_of(rule, texts) : rule.name;
  scene.query = scene.game->query(scene.question);
  return scene;
}

bool EncodedGame::is_exact(const Rule& rule) {
  const auto is_done = [&](const Rule& other) { return is_exact_.contains(&other); };
  along_reads(rule, is_done, [&](const Rule& other) {
    const bool is_plain = !other.body->throws && !other.procedure && other.body->odds_depth == 0 &&
                          std::all_of(other.reads.begin(), other.reads.end(),
                                      [&](const Rule* read) { return is_exact_.at(read); }) &&
                          (other.is_function || encoder.encode(other).is_whole);
    is_exact_[&other] = is_plain || (other.role == Role::roll && is_input(other));
  });
  return is_exact_.at(&rule);
}

/// Visits all beneath the rule, but not beneath a name that is exact.
void EncodedGame::visit_open_part(const Rule& rule, FunctionRef<void(const Rule&)> visit) {
  std::unordered_set<const Rule*> seen;
  for (std::vector<const Rule*> waiting = rule.reads; !waiting.empty();) {
    const Rule& other = *waiting.back();
    waiting.pop_back();
    if (!seen.insert(&other).second) continue;
    visit(other);
    if (other.is_function || !is_exact(other))
      waiting.insert(waiting.end(), other.reads.begin(), other.reads.end());
  }
  encoder.theory().meter.charge(5 * seen.size());
}

void EncodedGame::add_deciders(const Rule& rule, const Encoding& encoding, TermList& deciders) {
  std::vector<Symbolic> symbols = encoding.parameters;
  std::unordered_set<const Rule*> seen;
  std::vector waiting{std::pair(&rule, &encoding)};
  // Whether a scene is possible at all may hang on what the terms do not follow.
  std::vector<const Rule*> doubtful = sources_of(rule);
  std::erase_if(doubtful, [&](const Rule* roll) {
    return roll->role != Role::roll || !is_input(*roll) || !is_estimated(*roll);
  });
  for (const Rule* roll : doubtful) symbols.push_back(encoder.encode(*roll).value);
  std::copy_if(graph().assumptions.begin(), graph().assumptions.end(), std::back_inserter(doubtful),
               [&](const Rule* assumption) { return !is_exact(*assumption); });
  for (const Rule* other : doubtful) waiting.emplace_back(other, &encoder.encode(*other));
  while (!waiting.empty()) {
    const Rule& current = *waiting.back().first;
    const Encoding& own = *waiting.back().second;
    waiting.pop_back();
    if (!own.is_whole) {
      visit_open_part(current, [&](const Rule& other) {
        if (!other.is_function && is_exact(other)) symbols.push_back(encoder.encode(other).value);
      });
      continue;
    }
    for (const Decider& decider : own.deciders) {
      const bool is_fixed = decider.name == nullptr || is_exact(*decider.name);
      if (is_fixed) symbols.push_back(decider.value);
      if (!is_fixed && seen.insert(decider.name).second)
        waiting.emplace_back(decider.name, &encoder.encode(*decider.name));
    }
  }
  Terms& terms = encoder.theory().terms;
  for (const Symbolic& symbol : symbols) {
    const TermList leaves = leaves_of(terms, symbol);
    deciders.insert(deciders.end(), leaves.begin(), leaves.end());
    const Status status = settled(terms, symbol);
    deciders.push_back(terms.choice(status.fault, status.cause, zero));
  }
}

bool EncodedGame::shares_dice(const Rule& rule) {
  bool shares = false;
  visit_open_part(rule, [&](const Rule& other) {
    shares = shares || (!other.is_function && other.body->throws && !is_exact(other));
  });
  return shares;
}

Value value_of(Prover& prover, const Symbolic& symbol, const Type& type) {
  if (prover.is_true(symbol.status.fault) || prover.is_true(symbol.status.unknown))
    return Value::not_given({});
  if (type.is_scalar()) return prover.value(symbol.value);
  std::vector<Value> items;
  for (std::size_t i = 0; i < symbol.parts().size(); ++i) {
    const Part& part = symbol.parts()[i];
    const Number count = prover.value(part.count);
    if (count + items.size() > limits::items) throw TooLarge();
    if (count.is_zero()) continue;
    const Type& item = type.is(Shape::record) ? type.record->fields[i].type : *type.item;
    items.insert(items.end(), Value(count).index(), value_of(prover, part.item, item));
  }
  return type.is(Shape::pool) ? Value::pool(std::move(items)) : Value::of(std::move(items));
}

std::vector<std::size_t> inputs_of(const Rule& fact) {
  std::vector<std::size_t> places;
  if (fact.role <= Role::option) add_inputs(*fact.body, places);
  return places;
}

const Rule* counterpart_in(const Graph& graph, const Rule& rule) {
  const Rule* other = graph.find(rule.name);
  if (other != nullptr && rule.is_default()) {
    const auto found = std::find_if(other->reads.begin(), other->reads.end(), [&](const Rule* read) {
      return folded(read->default_of) == folded(rule.default_of);
    });
    other = found != other->reads.end() ? *found : nullptr;
  }
  return other != nullptr && other->in_library == rule.in_library ? other : nullptr;
}

bool is_estimated(const Rule& rule) {
  const std::vector<const Rule*> beneath = rules_beneath(rule);
  return std::any_of(beneath.begin(), beneath.end(),
                     [](const Rule* other) { return other->procedure || other->body->odds_depth > 0; });
}

Term is_used(Encoder& encoder, const Rule& rule) {
  if (!rule.is_default()) return yes;
  const Graph& graph = encoder.graph();
  TermList left_out;
  for (const std::size_t place : inputs_of(*graph.find(rule.name))) {
    if (lies_within(graph.inputs[place].name, rule.default_of))
      left_out.push_back(encoder.inputs().is_left_out(place));
  }
  return encoder.theory().terms.any(std::move(left_out));
}

bool takes_endless_list(const Rule& rule) {
  return std::any_of(rule.parameters.begin(), rule.parameters.end(),
                     [](const Field& parameter) { return is_endless(parameter.type); });
}

}  // namespace adjutant::proof
