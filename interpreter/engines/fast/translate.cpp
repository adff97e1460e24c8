// What is given, what is asked, and whether the situation can arise.

#include "engines/fast/translate.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/source/limits.hpp"
#include "engines/fast/assembler.hpp"
#include "engines/fast/walker.hpp"

namespace adjutant::fast {
namespace {

/// Where a type sets no bounds, this leaves room for products without a check on each.
constexpr std::int64_t largest_whole = (std::int64_t{1} << 29) - 1;
constexpr std::int64_t largest_numerator = std::int64_t{1} << 40;
constexpr std::uint64_t most_effort = 20'000'000;
/// Filling tables may take about as long as the runs would without them.
constexpr std::uint64_t effort_per_run = 50;

/// The totals that some dice can show, where they can show every whole number between.
struct Throws {
  Fraction low;
  Fraction high;
};

class Translation {
public:
  Translation(const Graph& graph, const Situation& fixed, const Task& task)
      : graph_(graph), fixed_(fixed), task_(task), admissions_(task.slots.size()) {}

  std::optional<Program> run() {
    for (const auto& given : fixed_.inputs) walker_.inputs[given.first] = formula_of(wires_, given.second);
    Walker::Locals locals;
    for (std::size_t i = 0; i < task_.slots.size(); ++i) {
      const Slot& slot = task_.slots[i];
      if (slot.source == Slot::Source::rule) {
        rule_slots_[graph_.rules[slot.index].get()] = i;
      } else if (slot.source == Slot::Source::input) {
        walker_.inputs[slot.index] = admit(i);
        varying_.insert(graph_.inputs[slot.index].rule);
      } else {
        locals.resize(std::max(locals.size(), slot.index + 1));
        locals[slot.index] = admit(i);
      }
    }
    for (const Rule* rule : needed_rules()) translate_name(*rule);
    if (task_.checks_situation) {
      for (const Rule* assumption : graph_.assumptions) {
        if (varying_.contains(assumption)) require(walker_.names.at(assumption));
      }
    }

    std::vector<Fraction> answers;
    for (const Root& root : task_.roots) {
      const Formula answer = asked(root, locals);
      checks_.add_status(answer.is(Formula::Form::scalar) ? answer.status : unsure);
      answers.push_back(answer.number);
    }
    if (wires_[checks_.status()].low > 0) return std::nullopt;
    const std::uint64_t effort = std::min(task_.runs, most_effort / effort_per_run) * effort_per_run;
    return assemble(wires_, admissions_, answers, checks_.status(), effort);
  }

private:
  bool is_given(const Rule& rule) const {
    return rule_slots_.contains(&rule) || fixed_.rules.contains(rule.id);
  }
  bool checks_throw(const Rule& rule) const {
    return task_.checks_situation && rule.role == Role::roll && is_given(rule);
  }

  /// In the graph's order, so that none needs to recurse into another.
  std::vector<const Rule*> needed_rules() const {
    std::unordered_set<const Rule*> seen;
    std::vector<const Rule*> needed;
    const auto need = [&](const Rule* rule) {
      if (rule->id != Rule::outside_graph && seen.insert(rule).second) needed.push_back(rule);
    };
    for (const Root& root : task_.roots) {
      if (root.node == nullptr) need(root.rule);
      std::for_each(root.rule->reads.begin(), root.rule->reads.end(), need);
    }
    for (const auto& slot : rule_slots_) need(slot.first);
    if (task_.checks_situation) {
      std::for_each(graph_.assumptions.begin(), graph_.assumptions.end(), need);
      for (const auto& given : fixed_.rules) need(graph_.rules[given.first].get());
    }
    for (std::size_t i = 0; i < needed.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      const Rule& rule = *needed[i];
      if (!is_given(rule) || checks_throw(rule)) std::for_each(rule.reads.begin(), rule.reads.end(), need);
    }
    std::sort(needed.begin(), needed.end(), [](const Rule* a, const Rule* b) { return a->id < b->id; });
    return needed;
  }

  bool reads_a_slot(const Rule& rule) const {
    return varying_.contains(&rule) || std::any_of(rule.reads.begin(), rule.reads.end(),
                                                   [&](const Rule* read) { return varying_.contains(read); });
  }

  void translate_name(const Rule& rule) {
    const bool varies = reads_a_slot(rule);
    if (is_given(rule)) walker_.given.insert(&rule);
    if (const auto slot = rule_slots_.find(&rule); slot != rule_slots_.end()) {
      const bool must_be_checked = checks_throw(rule) && task_.slots[slot->second].only.empty();
      walker_.names[&rule] =
          admit(slot->second, must_be_checked ? std::optional(throws_of(rule)) : std::nullopt);
      varying_.insert(&rule);
    } else if (const auto given = fixed_.rules.find(rule.id); given != fixed_.rules.end()) {
      const Formula& value = walker_.names[&rule] = formula_of(wires_, given->second);
      if (!varies || !checks_throw(rule) || given->second.is_unknown()) return;
      require_among(throws_of(rule), value.number);
      if (given->second.has_items()) checks_.add_status(unsure);
    } else {
      if (varies) varying_.insert(&rule);
      if (!rule.is_function) walker_.names[&rule] = worked_out(rule);
    }
  }

  /// What no slot can change need not be within the program's powers.
  Formula worked_out(const Rule& rule) {
    Formula formula = walker_.work_out(rule);
    if (formula.status == Wire::zero || formula.status == unknown || reads_a_slot(rule)) return formula;
    // Dice stay unsure, since whoever asks may have them thrown.
    if (rule.body->is_random) return formula;
    try {
      const Value value = evaluator_.ask(rule);
      if (value.is_known() || rule.type.is_scalar()) return formula_of(wires_, value);
    } catch (const Refusal&) {
      // A limit is for the evaluator to report, if a situation comes to it.
      throw TooLarge{};
    }
    return formula;
  }

  Formula asked(const Root& root, Walker::Locals locals) {
    const Rule& rule = *root.rule;
    if (root.node == nullptr && !rule.is_function)
      return rule.id != Rule::outside_graph ? walker_.names.at(&rule) : worked_out(rule);
    locals.resize(std::max<std::size_t>(locals.size(), rule.slot_count));
    return walker_.walk(root.node != nullptr ? *root.node : *rule.body, rule, locals);
  }

  /// Only a known no breaks an assumption.
  void require(const Formula& assumption) {
    checks_.add_status(wires_.both(assumption.status, unsure));
    checks_.doubt_if(wires_.both(wires_.is_zero(assumption.status), wires_.negation(assumption.wire())));
  }

  void require_among(const Throws& throws, Fraction total) {
    if (!total.is_whole()) checks_.add_status(unsure);
    checks_.doubt_if(wires_.either(checks_.less(total, throws.low), checks_.less(throws.high, total)));
  }

  Formula admit(std::size_t index, const std::optional<Throws>& throws = std::nullopt) {
    const Slot& slot = task_.slots[index];
    const bool is_total = slot.type.is(Shape::pool);
    const Type type = is_total ? slot.type.item->without_limits() : slot.type;
    Admission& admission = admissions_[index];
    admission.is_whole = type.is_discrete() || throws || !slot.only.empty();
    const std::int64_t largest = admission.is_whole ? largest_whole : largest_numerator;
    admission.low = -largest;
    admission.high = largest;
    const auto keep_within = [&](const std::optional<Number>& low, const std::optional<Number>& high) {
      const Number least = admission.low;
      const Number most = admission.high;
      if (low) admission.low = *std::clamp(low->rounded_down(), least, most).as_word();
      if (high) admission.high = *std::clamp(high->rounded_up(), Number(admission.low), most).as_word();
    };
    const KeySet admitted = slot.only.empty() ? KeySet::of(type) : slot.only;
    if (admission.is_whole && !admitted.empty())
      keep_within(admitted.intervals().front().low, admitted.intervals().back().high);
    if (throws) keep_within(wires_[throws->low.numerator].low, wires_[throws->high.numerator].high);

    Fraction number{wires_.input(index, false, admission.low, admission.high)};
    if (!admission.is_whole) number.denominator = wires_.input(index, true, 1, Program::largest_denominator);
    if (admission.is_whole) checks_.doubt_if(wires_.negation(checks_.contains(admitted, number)));
    if (throws) require_among(*throws, number);
    if (type.range) number = checks_.within(*type.range, number);
    return {is_total ? Formula::Form::total : Formula::Form::scalar, Wire::zero, number};
  }

  Throws throws_of(const Rule& roll) {
    Walker::Locals locals(roll.slot_count);
    return throws_of(*roll.body, roll, locals);
  }

  Throws throws_of(const Node& node, const Rule& roll, Walker::Locals& locals) {
    const auto inner = [&](std::size_t i) { return throws_of(*node.operands[i], roll, locals); };
    const auto applies = [&](Function function) { return node.op == Op::apply && node.function == function; };
    if (!node.throws) {
      const Formula value = walker_.walk(node, roll, locals);
      checks_.doubt_if(value.is(Formula::Form::scalar) && value.number.is_whole() ? value.status : Wire::one);
      return {{value.wire()}, {value.wire()}};
    }
    if (node.op == Op::die && node.operands.empty()) return {{Wire::one}, {wires_.constant(node.index)}};
    if (applies(Function::sum)) return inner(0);
    if (applies(Function::add) || applies(Function::subtract)) {
      const Throws a = inner(0);
      const Throws b = inner(1);
      if (applies(Function::add)) return {checks_.sum({a.low, b.low}), checks_.sum({a.high, b.high})};
      return {checks_.subtract(a.low, b.high), checks_.subtract(a.high, b.low)};
    }
    if (node.op == Op::dice && !node.operands[0]->throws) {
      const Fraction count = checks_.within({0, limits::items}, inner(0).low);
      const Throws die = inner(1);
      return {checks_.multiply(count, die.low), checks_.multiply(count, die.high)};
    }
    checks_.add_status(unsure);
    return {};
  }

  const Graph& graph_;
  const Situation& fixed_;
  const Task& task_;
  Evaluator evaluator_{graph_, fixed_, {.oracle = task_.oracle}};
  Wires wires_;
  Walker walker_{wires_};
  /// Its status is the program's.
  Arithmetic checks_{wires_};
  std::vector<Admission> admissions_;
  std::unordered_map<const Rule*, std::size_t> rule_slots_;
  std::unordered_set<const Rule*> varying_;
};

}  // namespace

std::optional<Program> translate(const Graph& graph, const Situation& fixed, const Task& task) {
  // A task that only checks its situation has no roots.
  const Node shallow{};
  const Node* deepest = &shallow;
  const auto consider = [&](const Rule& rule) {
    deepest = rule.body->depth > deepest->depth ? rule.body : deepest;
  };
  for (const Root& root : task.roots) consider(*root.rule);
  for (const Rule* assumption : graph.assumptions) consider(*assumption);
  try {
    return with_room_for(*deepest, [&] { return Translation(graph, fixed, task).run(); });
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

}  // namespace adjutant::fast
