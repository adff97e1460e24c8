// Walks a trace from the answer downward. Each step is told once, under the first rule that needed it,
// and the steps that only showed a clause not to hold are kept out of the short account.

#include "render/report/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

using State = ClauseTrace::State;

constexpr std::size_t deepest_told = 60;
constexpr std::size_t most_told = 5'000;
/// With the answer and the defaults, so many lines fill a small screen; and so many a large one.
constexpr std::size_t comfortable_lines = 20;
constexpr std::size_t most_main_lines = 40;
constexpr std::size_t main_rounds = 6;

/// The conditions of the clauses that did not hold.
std::unordered_set<const Node*> unmet_conditions(const Step& step) {
  std::unordered_set<const Node*> conditions;
  if (!step.block) return conditions;
  for (std::size_t i = 0; i < step.block->clauses.size(); ++i) {
    const Node* condition = step.rule->block->clauses[i].condition;
    if (condition != nullptr && step.block->clauses[i].state == State::does_not_hold)
      conditions.insert(condition);
  }
  return conditions;
}

std::vector<bool> main_steps(const Trace& trace) {
  std::vector<bool> is_main(trace.steps.size());
  is_main.back() = true;
  for (std::size_t i = trace.steps.size(); i-- > 0;) {
    const Step& step = trace.steps[i];
    if (!is_main[i] || step.rule->in_library) continue;
    const auto unmet = unmet_conditions(step);
    for (const Reading& reading : step.readings) {
      // The rounds say what a procedure did; the calls inside them would fill many screens.
      const bool is_in_round = reading.step && !step.rounds.empty() && reading.node->rule->is_function;
      if (reading.step && !is_in_round && !unmet.contains(reading.part)) is_main[*reading.step] = true;
    }
  }
  return is_main;
}

/// `because of Tank (items 1 and 3) and Scouts (item 4)`
std::string items_text(const Deciders& deciders) {
  constexpr std::size_t most_named = 8;
  const Node& list = *deciders.node->operands[0]->operands[0];
  std::vector<std::pair<Value, std::vector<std::string>>> alike;
  for (const Deciders::Item& item : deciders.items) {
    auto same =
        std::find_if(alike.begin(), alike.end(), [&](const auto& run) { return run.first == item.value; });
    if (same == alike.end() && alike.size() == most_named) continue;
    if (same == alike.end()) same = alike.insert(same, {item.value, {}});
    if (same->second.size() < most_named) same->second.push_back(std::to_string(item.place + 1));
  }
  // In `k in 1..6`, a number's place adds nothing.
  const bool is_range = list.op == Op::apply && list.function == Function::whole_range;
  std::vector<std::string> parts;
  std::size_t rest = deciders.items.size();
  for (const auto& [value, places] : alike) {
    std::string& part = parts.emplace_back(clipped(value_text(value, *list.type.item), 80));
    if (!is_range) part += fmt::format(" (item{} {})", places.size() > 1 ? "s" : "", listed(places));
    rest -= places.size();
  }
  if (rest > 0) parts.push_back(fmt::format("{} more", rest));
  return (deciders.node->function == Function::count ? "counting " : "because of ") + listed(parts);
}

bool is_input(const Rule& rule) {
  return rule.role == Role::fact || rule.role == Role::option || rule.is_default();
}

class Explainer {
public:
  Explainer(const Game& game, const Ruling& ruling)
      : game_(game),
        ruling_(ruling),
        steps_(ruling.trace.steps),
        provenance_(game),
        is_main_(main_steps(ruling.trace)),
        is_told_(steps_.size()) {}

  Explanation run() && {
    result_.is_complete = ruling_.trace.is_complete;
    const Reading* only = only_reading();
    only != nullptr ? tell_step(*only->step, only->node, 0) : tell_step(steps_.size() - 1, nullptr, 0);
    return std::move(result_);
  }

private:
  /// A query that only names a rule has no working of its own.
  const Reading* only_reading() const {
    const Step& query = steps_.back();
    if (query.readings.size() == 1 && query.readings.front().step) {
      const Reading& only = query.readings.front();
      if (query.rule->body == only.node ||
          (!only.node->rule->is_made() &&
           folded(trimmed(query.rule->name)) == folded(only.node->rule->name))) {
        if (!is_input(*only.node->rule)) return &only;
      }
    }
    return nullptr;
  }

  void add(Reason&& reason, std::size_t depth, bool is_main) {
    reason.depth = depth;
    reason.is_main = is_main;
    result_.reasons.push_back(std::move(reason));
  }

  void tell_step(std::size_t index, const Node* call, std::size_t depth) {
    const Step& step = steps_[index];
    is_told_[index] = true;
    add(heading_of(step, call), depth, is_main_[index]);
    if (depth >= deepest_told || result_.reasons.size() > most_told) {
      result_.is_complete = false;
      return;
    }
    const bool is_main = is_main_[index] && (depth == 0 || !step.rule->in_library);
    if (step.block) tell_clauses(step, depth + 1, is_main);
    for (const Cap& cap : step.caps) add(cap_reason(cap), depth + 1, is_main);
    tell_deciders(step, depth + 1, is_main);
    tell_dice(step, depth + 1, is_main_[index]);
    tell_rounds(step, depth + 1, is_main);
    tell_readings(step, depth + 1, is_main);
  }

  Reason heading_of(const Step& step, const Node* call) {
    const Rule& rule = step.rule->declared();
    if (rule.asking != Asking::none) return asking_reason(step, *call);
    Reason reason{.name = call_text(rule, step.arguments, call), .value = value_text(step.value, rule.type)};
    if (rule.role == Role::query) return reason;
    if (rule.role == Role::modifiers) reason.value = signed_text(step.value, rule.type);
    reason.description = rule.origin.description;
    reason.cite = rule.origin.cite;
    if (step.is_given) {
      reason.sort = Reason::Sort::given;
      reason.detail = rule.role == Role::roll ? "as thrown" : "as given";
      return reason;
    }
    reason.credit = provenance_.of(rule);
    if (step.table) {
      tell_cell(step, call, reason);
    } else if (rule.written != nullptr && rule.written->value) {
      reason.detail = formula_text(*rule.written->value, reason.value);
      reason.step = &step;
    }
    return reason;
  }

  /// A `with` or `fresh` as it is written, and what each setting came to unless that is plain to see.
  Reason asking_reason(const Step& step, const Node& call) const {
    const Rule& rule = step.rule->declared();
    Text settings;
    for (std::size_t i = 0; i < rule.parameters.size(); ++i) {
      const Field& setting = rule.parameters[i];
      if (setting.name.empty() || call.operands[i]->op == Op::constant) continue;
      settings.then(setting.name + " is " + clipped(value_text(step.arguments[i], setting.type), 60), ", ");
    }
    return {.name = one_line(game_.rulebook().respelling.of(call.span)),
            .value = value_text(step.value, rule.type),
            .detail = settings.empty() ? "" : "where " + settings.to_string(false),
            .step = &step,
            .node = &call};
  }

  void tell_cell(const Step& step, const Node* call, Reason& reason) {
    const Table& table = *step.rule->table;
    const TableTrace& trace = *step.table;
    reason.sort = Reason::Sort::cell;
    reason.detail = table.rows.is_by_member ? "" : cell_place_text(table, trace);
    if (table.rows.is_by_member && call != nullptr) name_as_field(step, *call, reason);
    if (trace.rows.read.empty() || trace.columns.read.empty()) return;
    const Cell& cell = table.cell(trace.rows.read.front(), trace.columns.read.front());
    reason.credit = provenance_.of(step.rule->declared(), cell);
    const bool is_formula = cell.value != nullptr && cell.value->op != Op::constant &&
                            cell.value->op != Op::not_given && cell.field_texts.empty();
    if (is_formula && cell.text != reason.value) reason.detail += ", which says " + cell.text;
  }

  /// `target.save = 3  of Scouts`: as the rule words it, and then whose it is.
  static void name_as_field(const Step& step, const Node& call, Reason& reason) {
    reason.name = clipped(one_line(call.span.text()), 60);
    const Value& member = step.arguments.front();
    if (member.is_known()) reason.detail = "of " + value_text(member, step.rule->parameters.front().type);
  }

  void tell_clauses(const Step& step, std::size_t depth, bool is_main) {
    const Block& block = *step.rule->block;
    std::multimap<Reason::Sort, Reason> reasons;
    const auto tell = [&](Reason&& reason) { reasons.emplace(reason.sort, std::move(reason)); };
    for (std::size_t i = 0; i < step.block->clauses.size(); ++i)
      tell(clause_reason(step, block.clauses[i], step.block->clauses[i]));
    if (step.block->used_fallback)
      tell(clause_reason(step, *block.fallback, {.state = State::counted, .amount = step.value}));
    // Where none holds and that is a gap, what they asked for is the whole story.
    const bool is_gap =
        step.value.is_fault() && !reasons.empty() && reasons.begin()->first == Reason::Sort::unmet;
    for (auto& [sort, reason] : reasons)
      add(std::move(reason), depth, is_main && (sort != Reason::Sort::unmet || is_gap));
  }

  Reason clause_reason(const Step& step, const Clause& clause, const ClauseTrace& trace) {
    const Rule& rule = *step.rule;
    if (clause.written == nullptr)
      return {.sort = Reason::Sort::counted, .value = "allow", .detail = "nothing forbids it"};
    Reason reason{.sort = Reason::Sort::counted,
                  .name = clause.id,
                  .value = amount_text(rule, clause, trace.amount),
                  .detail = clause_text(clause),
                  .description = clause.origin.description,
                  .cite = clause.origin.cite,
                  .credit = provenance_.of(rule.declared(), clause.id),
                  .step = &step,
                  .clause = &clause};
    // A changed unit is too long for the column of amounts, and its formula says what changes.
    if (rule.type.is(Shape::record) && trace.state == State::counted && !reason.description.empty())
      reason.description += " " + one_line(syntax::to_text(*clause.written->amount));
    if (trace.state == State::does_not_hold) reason.sort = Reason::Sort::unmet;
    if (trace.state == State::open) reason.sort = Reason::Sort::open;
    if (trace.state == State::waived || trace.state == State::overridden || trace.state == State::outdone) {
      reason.sort = Reason::Sort::set_aside;
      reason.detail = set_aside_text(*rule.block, clause, trace);
    }
    return reason;
  }

  Reason cap_reason(const Cap& cap) const {
    const Type& type = cap.node->type;
    return {.sort = Reason::Sort::cap,
            .value = value_text(cap.after, type),
            .detail = fmt::format("{} is {} to {} by {}", value_text(cap.before, type),
                                  cap.after < cap.before ? "capped" : "raised", value_text(cap.after, type),
                                  one_line(game_.rulebook().respelling.of(cap.node->span)))};
  }

  void tell_deciders(const Step& step, std::size_t depth, bool is_main) {
    const auto unmet = unmet_conditions(step);
    for (const Deciders& deciders : step.deciders) {
      add({.sort = Reason::Sort::items,
           .name = one_line(deciders.node->span.text()),
           .value = value_text(deciders.result, deciders.node->type),
           .detail = items_text(deciders),
           .step = &step,
           .node = deciders.node},
          depth, is_main && !unmet.contains(deciders.part));
    }
  }

  void tell_dice(const Step& step, std::size_t depth, bool is_main) {
    std::vector<const Node*> dice;
    for (const auto& thrown : step.throws) {
      if (std::find(dice.begin(), dice.end(), thrown.first) == dice.end()) dice.push_back(thrown.first);
    }
    // A roll's own line already shows its dice.
    const bool adds_nothing = dice.size() == 1 && step.rule->written != nullptr &&
                              step.rule->written->value &&
                              step.rule->written->value->span == dice.front()->span;
    if (adds_nothing) return;
    for (const Node* die : dice) {
      Text faces;
      for (const auto& thrown : step.throws) {
        if (thrown.first == die) faces.then(value_text(thrown.second, die->type), ", ");
      }
      add({.sort = Reason::Sort::dice,
           .name = one_line(game_.rulebook().respelling.of(die->span)),
           .value = clipped(faces.to_string(false), 300)},
          depth, is_main);
    }
  }

  void tell_rounds(const Step& step, std::size_t depth, bool is_main) {
    for (std::size_t i = 0; i < step.rounds.size(); ++i) {
      add({.sort = Reason::Sort::round,
           .name = i == 0 ? "at the start" : fmt::format("after round {}", i),
           .value = fields_text(step.rounds[i], step.rule->type)},
          depth, is_main && (i + 1 < main_rounds || i + 1 == step.rounds.size()));
    }
    if (is_main && step.rounds.size() > main_rounds) result_.main_is_whole = false;
  }

  void tell_readings(const Step& step, std::size_t depth, bool is_main) {
    const auto unmet = unmet_conditions(step);
    std::unordered_set<std::size_t> inputs;
    for (const Reading& reading : step.readings) {
      if (reading.node->op == Op::input && inputs.insert(reading.node->index).second)
        tell_input(reading, depth);
    }
    for (const Reading& reading : step.readings) {
      if (!reading.step || is_told_[*reading.step]) continue;
      const bool matters_here = is_main && !unmet.contains(reading.part);
      if (is_main_[*reading.step] && !matters_here) continue;
      if (is_input(*steps_[*reading.step].rule)) {
        tell_readings(steps_[*reading.step], depth, false);
      } else {
        tell_step(*reading.step, reading.node, depth);
      }
    }
  }

  void tell_input(const Reading& reading, std::size_t depth) {
    if (!reading.value.is_known() || result_.reasons.size() > most_told) return;
    const Input& input = game_.graph().inputs[reading.node->index];
    const bool is_assumed = ruling_.assumed.contains(reading.node->index);
    Reason reason{.sort = is_assumed ? Reason::Sort::assumed : Reason::Sort::given,
                  .name = input.name,
                  .value = value_text(reading.value, input.type),
                  .detail = is_assumed ? "assumed" : "as given"};
    if (is_assumed) reason.credit = provenance_.of(*input.rule);
    add(std::move(reason), depth, false);
  }

  const Game& game_;
  const Ruling& ruling_;
  const std::vector<Step>& steps_;
  Provenance provenance_;
  const std::vector<bool> is_main_;
  std::vector<bool> is_told_;
  Explanation result_;
};

std::size_t count_main(const std::vector<Reason>& reasons) {
  return static_cast<std::size_t>(
      std::count_if(reasons.begin(), reasons.end(), [](const Reason& reason) { return reason.is_main; }));
}

/// Hides arithmetic that leads to no clause, cell, cap or amendment, deepest first, and then whole depths.
/// What the answer rests on directly always stays.
void fit_to_screen(Explanation& explanation) {
  std::vector<Reason>& reasons = explanation.reasons;
  std::size_t shown = count_main(reasons);
  const auto hide = [&](Reason& reason) {
    reason.is_main = explanation.main_is_whole = false;
    --shown;
  };
  for (std::size_t depth = deepest_told; depth > 1 && shown > comfortable_lines; --depth) {
    std::size_t next_depth = 0;
    for (std::size_t i = reasons.size(); i-- > 0;) {
      Reason& reason = reasons[i];
      if (!reason.is_main) continue;
      const bool is_plain = reason.sort == Reason::Sort::working && reason.credit.layer.empty();
      if (reason.depth == depth && next_depth <= depth && is_plain) {
        hide(reason);
      } else {
        next_depth = reason.depth;
      }
    }
  }
  for (std::size_t depth = deepest_told; depth > 1 && shown > most_main_lines; --depth) {
    for (Reason& reason : reasons) {
      if (reason.is_main && reason.depth == depth) hide(reason);
    }
  }
}

}  // namespace

Explanation explain(const Game& game, const Ruling& ruling) {
  if (ruling.trace.steps.empty()) return {};
  Explanation explanation = Explainer(game, ruling).run();
  fit_to_screen(explanation);
  return explanation;
}

}  // namespace adjutant::report
