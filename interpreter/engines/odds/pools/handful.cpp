#include "engines/odds/pools/handful.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/contains.hpp>

#include "analysis/graph/functions.hpp"
#include "base/source/text.hpp"
#include "engines/odds/distributions/sums.hpp"

namespace adjutant::odds {
namespace {

DistributionPtr only_row(Engine& engine, const std::vector<Atom>& row) {
  Tally tally(engine, row.size(), 1);
  tally[row.data()] = Weight::one();
  return tally.finish();
}

/// How many cards a `draw` takes, or what stops it.
Value cards_drawn(const Variable& draw, const Atoms& atoms) {
  const Value count =
      checked_count(*draw.rule, *draw.node, atoms.value(draw.operands[0]->value), "items drawn");
  const Value deck = atoms.value(draw.operands[1]->value).as_dice();
  Obstacle obstacle;
  obstacle.pass(count);
  obstacle.pass(deck);
  if (obstacle || count.index() <= deck.items().size()) return obstacle ? obstacle.value() : count;
  return fault_in(*draw.rule, Diagnostic(Code::range, fmt::format("I cannot draw {} from {}.", count.index(),
                                                                  counted(deck.items().size(), "item")))
                                  .at(draw.node->span));
}

/// How many dice a `keep` takes or leaves, or what stops it.
Value dice_kept(const Variable& keep, const Atoms& atoms) {
  const std::array<Value, 2> operands{Value::pool({}), atoms.value(keep.operands[1]->value)};
  if (!operands[1].is_known() || operands[1].number() < 0) return apply(*keep.rule, *keep.node, operands);
  return std::min(operands[1].number(), Number(small_limit));
}

}  // namespace

Handful::Handful(Engine& engine, const std::vector<PoolReading>& readings) : engine_(engine) {
  for (const PoolReading& reading : readings) {
    folds_.push_back(reading.fold);
    sources_.push_back(add_step(reading.source));
    if (reading.fold == Fold::largest_set) base_ = sources_.back();
  }
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    if (steps_[i].variable->is(Form::keep)) base_ = i;
  }
  while (base_ != none && steps_[base_].variable->is(Form::keep)) base_ = steps_[base_].input;
  starts_with_count_ =
      steps_[0].variable->is(Form::dice) && std::count(operands_.begin(), operands_.end(), operands_[0]) == 1;
  drop_repeats(operands_);
  items_.resize(steps_.size());
}

std::size_t Handful::add_step(Variable* variable) {
  Step step{.variable = variable};
  if (!variable->is_sketch()) {
    operands_.push_back(variable);
  } else {
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (steps_[i].variable == variable) return i;
    }
    auto operand = variable->operands.begin();
    if (!variable->is(Form::dice) && !variable->is(Form::draw)) step.input = add_step(*operand++);
    if (variable->is(Form::join)) step.other = add_step(*operand++);
    operands_.insert(operands_.end(), operand, variable->operands.end());
  }
  steps_.push_back(step);
  return steps_.size() - 1;
}

void Handful::read_operands(Step& step) {
  Atoms& atoms = engine_.atoms;
  const Variable& variable = *step.variable;
  Value own;
  if (variable.is(Form::dice))
    own = checked_count(*variable.rule, *variable.node, atoms.value(variable.operands[0]->value), "dice");
  if (variable.is(Form::draw)) own = cards_drawn(variable, atoms);
  if (variable.is(Form::keep)) own = dice_kept(variable, atoms);
  if (!variable.is_sketch()) own = atoms.value(variable.value).as_dice();
  step.count = own.is_scalar() ? own.index() : 0;
  step.spoiled = own.is_known() ? nothing : atoms.stop(own, variable.depth);
  for (const std::size_t input : {step.input, step.other}) {
    if (input != none) step.spoiled = combine(atoms, Fold::stops, steps_[input].spoiled, step.spoiled);
  }
}

Atom Handful::through(const Step& step, Atom item, Picker* picker) {
  Atoms& atoms = engine_.atoms;
  const Variable& variable = *step.variable;
  if (item == nothing || atoms.is_stop(item)) return item;
  if (variable.is(Form::each)) return variable.body != nullptr ? variable.body->map(item, picker) : item;
  return variable.is_handful() && !atoms.is_known(item) ? atoms.stop(atoms.value(item), variable.depth)
                                                        : item;
}

void Handful::read_item(std::size_t source, Atom item, Picker* picker, Atom* row) {
  engine_.spend(2 * (steps_.size() + folds_.size()));
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Step& step = steps_[i];
    Atom taken = i == source ? item : nothing;
    for (const std::size_t input : {step.input, step.other}) {
      if (input != none && items_[input] != nothing) taken = items_[input];
    }
    items_[i] = through(step, taken, picker);
  }
  for (std::size_t i = 0; i < folds_.size(); ++i) {
    const Atom read = items_[sources_[i]];
    if (folds_[i] == Fold::largest_set && !is_small(read))
      engine_.evaluator.note_defaults_in(engine_.atoms.value(read));
    row[i] = of_item(engine_.atoms, folds_[i], read);
  }
  if (base_ != none) row[folds_.size()] = items_[base_];
}

std::vector<Atom> Handful::empty_row() const {
  std::vector<Atom> row(folds_.size());
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Atom spoiled = steps_[sources_[i]].spoiled;
    row[i] = spoiled != nothing ? spoiled : of_no_items(folds_[i]);
  }
  return row;
}

std::vector<Atom> Handful::items_of(const Variable& list) {
  const Value value = engine_.atoms.value(list.value);
  engine_.spend(4 * value.weight());
  std::vector<Atom> items;
  if (!value.has_items()) return items;
  for (const Value& item : value.items()) items.push_back(engine_.atoms.of(item));
  return items;
}

DistributionPtr Handful::odds_of_one_die(std::size_t source) {
  DistributionPtr die = steps_[source].variable->body->odds();
  if (steps_.size() == 1 && folds_ == std::vector{Fold::sum} && ranges::all_of(die->cells, is_small))
    return die;
  return every_way(engine_, lot_width(), [&](Picker& picker, Atom* row) {
    read_item(source, picker.pick([&] { return die; }), &picker, row);
  });
}

/// One for each run of equal items.
void Handful::add_given_lots(std::size_t source, std::vector<Lot>& lots) {
  std::vector<Atom> items = items_of(*steps_[source].variable);
  if (!ranges::contains(folds_, Fold::list)) std::sort(items.begin(), items.end());
  for (auto run = items.begin(); run != items.end();) {
    const Atom item = *run;
    const auto end = std::find_if(run, items.end(), [&](Atom other) { return other != item; });
    const auto read = [&](Picker& picker, Atom* row) { read_item(source, item, &picker, row); };
    lots.push_back({static_cast<std::size_t>(end - run), every_way(engine_, lot_width(), read)});
    run = end;
  }
}

std::vector<Lot> Handful::lots() {
  std::vector<Lot> lots;
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Variable& variable = *steps_[i].variable;
    const std::size_t count = steps_[i].count;
    if (!variable.is_sketch()) add_given_lots(i, lots);
    if (variable.is(Form::dice) && count > 0) lots.push_back({count, odds_of_one_die(i)});
    if (!variable.is(Form::draw) || count == 0) continue;
    const std::vector<Atom> cards = items_of(*variable.operands[1]);
    std::vector<Atom> deck(cards.size() * lot_width());
    for (std::size_t card = 0; card < cards.size(); ++card)
      read_item(i, cards[card], nullptr, &deck[card * lot_width()]);
    lots.push_back({count, nullptr, std::move(deck)});
  }
  return lots;
}

DistributionPtr Handful::together(const Distribution& a, const Distribution& b) {
  if (folds_.size() == 1 && is_additive(folds_[0])) {
    if (DistributionPtr sum = sum_of_two(engine_, a, b)) return sum;
  }
  std::uint64_t work = 2 + cost_of_product(a.total.bit_count(), b.total.bit_count());
  for (std::size_t k = 0; k < folds_.size(); ++k) {
    const Atom sample = a.row(a.size() - 1)[k];
    work += is_small(sample) ? 1 : 20 + 12 * engine_.atoms.value(sample).weight();
  }
  engine_.spend(std::uint64_t{a.size()} * b.size(), work);
  Tally tally(engine_, folds_.size(), a.total * b.total);
  std::vector<Atom> row(folds_.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    engine_.tick(b.size());
    for (std::size_t j = 0; j < b.size(); ++j) {
      for (std::size_t k = 0; k < row.size(); ++k)
        row[k] = combine(engine_.atoms, folds_[k], a.row(i)[k], b.row(j)[k]);
      tally[row.data()].add_product(a.weights[i], b.weights[j]);
    }
  }
  return tally.finish();
}

/// Null unless every reading that varies is a sum or a count.
DistributionPtr Handful::as_one_sum(const DistributionPtr& one, std::size_t count) {
  if (folds_.size() == 1) return is_additive(folds_[0]) ? sum_of_throws(engine_, one, count) : nullptr;
  for (std::size_t k = 0; k < folds_.size(); ++k) {
    for (std::size_t i = 1; i < one->size() && !is_additive(folds_[k]); ++i) {
      if (one->row(i)[k] != one->row(0)[k]) return nullptr;
    }
  }
  return sums_of_rows(engine_, *one, count, [&](std::size_t k, Atom least) {
    return of_copies(engine_.atoms, folds_[k], least, count);
  });
}

/// `count` is above 0.
DistributionPtr Handful::raised(const DistributionPtr& one, std::size_t count) {
  if (count == 1) return one;
  if (DistributionPtr sums = as_one_sum(one, count)) return sums;
  // Doubling pays only where more dice bring no more outcomes.
  if (one->size() == 1 ||
      !ranges::any_of(folds_, [](Fold fold) { return is_additive(fold) || keeps_items(fold); })) {
    const DistributionPtr half = raised(one, count / 2);
    const DistributionPtr even = together(*half, *half);
    return count % 2 == 0 ? even : together(*even, *one);
  }
  DistributionPtr odds = one;
  Engine::Loop dice(engine_, count);
  for (std::size_t& done = dice.done = 1; done < count; ++done) {
    const std::uint64_t before = engine_.spent();
    odds = together(*odds, *one);
    engine_.foresee(count - done - 1, engine_.spent() - before);
  }
  return odds;
}

DistributionPtr Handful::die_by_die(const std::vector<Lot>& lots) {
  const bool is_spoiled = ranges::any_of(steps_, [](const Step& step) { return step.spoiled != nothing; });
  DistributionPtr odds = is_spoiled || lots.empty() ? only_row(engine_, empty_row()) : nullptr;
  for (const Lot& lot : lots) {
    DistributionPtr own = raised(lot.die, lot.count);
    odds = odds ? together(*odds, *own) : std::move(own);
  }
  return odds;
}

bool Handful::only_adds_up_dice() const {
  const auto only_maps = [](const Step& step) { return step.variable->is(Form::each); };
  return starts_with_count_ && ranges::all_of(folds_, is_additive) &&
         std::all_of(steps_.begin() + 1, steps_.end(), only_maps);
}

DistributionPtr Handful::odds() {
  engine_.spend(100);
  for (Step& step : steps_) read_operands(step);
  const std::vector<Lot> all = lots();
  const bool draws = ranges::any_of(all, [](const Lot& lot) { return !lot.die; });
  return base_ != none || draws ? face_by_face(all) : die_by_die(all);
}

DistributionPtr Handful::odds_for_all(std::span<const DistributionPtr> operands) {
  if (base_ != none || !starts_with_count_ || !is_additive(folds_[0]) || !operands[0] ||
      !operands[0]->summand)
    return nullptr;
  if (ranges::any_of(operands.subspan(1), [](const DistributionPtr& odds) { return odds != nullptr; }))
    return nullptr;
  return sum_of_throws(engine_, odds_of_one_die(0), *operands[0]);
}

}  // namespace adjutant::odds
