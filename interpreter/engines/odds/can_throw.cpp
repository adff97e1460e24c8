// Whether a roll that a player gives is a possible one. Plain dice are checked face by face. Anything else is
// looked for among the roll's odds, as far as a small budget allows.

#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "engines/odds/question.hpp"

namespace adjutant {
namespace odds {
namespace {

constexpr std::uint64_t budget_for_a_throw = 20'000'000;
constexpr int most_completions = 64;

/// The answer for one number from such a roll as `d6` or `2d6`, which most are.
std::optional<bool> by_its_range(const Node& roll, const Value& given) {
  const bool is_handful = roll.op == Op::dice && roll.operands[0]->op == Op::constant;
  const Node& die = is_handful ? *roll.operands[1] : roll;
  const bool is_one_number = is_handful ? given.is_total() : given.is_scalar();
  if (die.op != Op::die || !die.operands.empty() || !is_one_number) return std::nullopt;
  const Number count = is_handful ? roll.operands[0]->constant.number() : 1;
  if (count.sign() <= 0) return std::nullopt;
  return given.number().is_whole() && given.number() >= count && given.number() <= count * die.index;
}

/// The faces of a `dice` sketch, unless they depend on other dice or are not all known.
std::optional<std::vector<Value>> faces_of(const Variable& dice, const Atoms& atoms) {
  if (!dice.body->captures().empty()) return std::nullopt;
  std::vector<Value> faces;
  const DistributionPtr die = dice.body->odds();
  for (const Atom face : die->cells) {
    if (!faces.emplace_back(settled(atoms.value(face))).is_known()) return std::nullopt;
  }
  std::sort(faces.begin(), faces.end());
  return faces;
}

/// False only if no die of the pool could ever show `face`.
bool could_hold(const Variable& pool, const Value& face, const Atoms& atoms) {
  const auto holds_it = [&](std::size_t i) { return could_hold(*pool.operands[i], face, atoms); };
  switch (pool.form) {
    case Form::dice: {
      const auto faces = faces_of(pool, atoms);
      return !faces || std::binary_search(faces->begin(), faces->end(), face);
    }
    case Form::draw: return holds_it(1);
    case Form::keep: return holds_it(0);
    case Form::join: return holds_it(0) || holds_it(1);
    case Form::choice: return holds_it(1) || holds_it(2);
    default: {
      const Value list = pool.is_known() ? settled(atoms.value(pool.value)) : Value();
      return !list.has_items() ||
             ranges::any_of(list.items(), [&](const Value& item) { return item == face; });
    }
  }
}

/// The answer, where the sketch of a pool gives it.
std::optional<bool> by_its_dice(const Variable& pool, const Value& given, const Atoms& atoms) {
  if (given.has_items() &&
      !ranges::all_of(given.items(), [&](const Value& face) { return could_hold(pool, face, atoms); }))
    return false;
  const auto faces = pool.is(Form::dice) ? faces_of(pool, atoms) : std::nullopt;
  if (!faces) return std::nullopt;
  const Variable& count = *pool.operands[0];
  const Number& least = faces->front().number();
  if (!count.is_known() || !is_small(count.value)) {
    // However many dice there are, those of small faces cannot add up to less than one of them.
    const bool is_too_low =
        given.is_total() && least.sign() >= 0 && !given.number().is_zero() && given.number() < least;
    return is_too_low ? std::optional(false) : std::nullopt;
  }
  if (given.has_items()) return given.items().size() == static_cast<std::size_t>(count.value);
  const bool is_in_reach =
      least * count.value <= given.number() && given.number() <= faces->back().number() * count.value;
  return is_in_reach ? std::nullopt : std::optional(false);
}

/// Whether `wanted` is among the outcomes of what `read` makes of the roll; nothing if that is too much work.
std::optional<bool> comes_up(const Graph& graph, const Rule& roll, const Situation& situation,
                             const OddsOptions& options, const Value& wanted,
                             FunctionRef<Variable*(Builder&, Variable*)> read) {
  try {
    Question question(graph, situation, options, {&roll, roll.body->span});
    const Odds odds = question.odds_of(read(question.builder, question.unfolder.unfold(roll)));
    const Missing& missing = odds.unresolved.missing;
    return odds.outcomes.empty() || !missing.needs.empty() || !missing.not_given.empty() ||
           ranges::any_of(odds.outcomes, [&](const Outcome& outcome) { return outcome.value == wanted; });
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

bool can_come_up(const Graph& graph, const Rule& roll, const Value& given, const Situation& situation,
                 const OddsOptions& options) {
  bool is_handful = false;
  try {
    Question question(graph, situation, options, {&roll, roll.body->span});
    if (roll.type.is(Shape::pool)) {
      const Variable& pool = *question.unfolder.unfold(roll);
      if (const auto answer = by_its_dice(pool, given, question.engine.atoms)) return *answer;
      is_handful = pool.is(Form::dice) && faces_of(pool, question.engine.atoms);
    }
  } catch (const Refusal&) {
    return true;
  }
  const auto comes_up = [&](const Value& wanted, FunctionRef<Variable*(Builder&, Variable*)> read) {
    return odds::comes_up(graph, roll, situation, options, wanted, read).value_or(true);
  };
  if (given.is_total())
    return comes_up(given.number(), [](Builder& builder, Variable* pool) { return builder.total(pool); });
  const auto its_size = [](Builder& builder, Variable* pool) { return builder.size_of(pool); };
  if (roll.type.has_items() && !comes_up(Number(given.items().size()), its_size)) return false;
  // Any faces of its dice go with any number of them.
  return is_handful || comes_up(given, [](Builder& /*builder*/, Variable* whole) { return whole; });
}

/// The situation with each way of filling in the facts that the roll reads, as far as those ways are few.
std::vector<Situation> completions(const Graph& graph, const Rule& roll, const Situation& situation) {
  std::vector<Situation> all{situation};
  const Value unthrown = ExactEvaluator(graph, situation).ask(roll);
  if (!unthrown.is_unknown()) return all;
  const Missing missing = unthrown.missing();
  for (const std::string& name : missing.needs) {
    const auto index = graph.find_input(name);
    if (!index || !graph.inputs[*index].type.is_discrete()) continue;
    const KeySet keys = KeySet::of(graph.inputs[*index].type);
    if (keys.empty()) continue;
    const Interval& run = keys.intervals().front();
    if (!run.low || !run.high || (*run.high - *run.low + 1) * all.size() > most_completions) continue;
    std::vector<Situation> filled;
    for (const Situation& partial : all) {
      for (Number value = *run.low; value <= *run.high; value = value + 1)
        filled.emplace_back(partial).inputs[*index] = value;
    }
    all = std::move(filled);
  }
  return all;
}

}  // namespace
}  // namespace odds

bool can_throw(const Graph& graph, const Rule& roll, const Value& given, const Situation& situation,
               OddsOptions options) {
  if (const auto answer = odds::by_its_range(*roll.body, given)) return *answer;
  options.budget = odds::budget_for_a_throw;
  if (is_deep(*roll.body))
    return with_room_for(*roll.body, [&] { return can_throw(graph, roll, given, situation, options); });
  if (!odds::can_come_up(graph, roll, given, situation, options)) return false;
  if (roll.reads.empty()) return true;
  const std::vector<Situation> ways = odds::completions(graph, roll, situation);
  return ways.size() == 1 || ranges::any_of(ways, [&](const Situation& way) {
           return odds::can_come_up(graph, roll, given, way, options);
         });
}

}  // namespace adjutant
