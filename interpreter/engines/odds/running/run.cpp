#include <algorithm>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/find.hpp>

#include "base/source/scoped.hpp"
#include "engines/odds/distributions/sums.hpp"
#include "engines/odds/running/plan.hpp"

namespace adjutant::odds {
namespace {

void compute(Engine& engine, Variable& variable) {
  Operands operands(engine, variable);
  variable.value = variable.compute(operands);
}

void fill(Atom* row, const std::vector<Variable*>& variables) {
  for (const Variable* variable : variables) *row++ = variable->value;
}

/// One run of one pass.
class Sweep {
public:
  Sweep(Engine& engine, const Region& region, Pass& pass)
      : engine_(engine),
        region_(region),
        pass_(pass),
        variable_(*pass.variables[0]),
        at_(engine.place, variable_.place) {}

  DistributionPtr run() {
    if (pass_.inputs.empty()) return thrown();
    if (DistributionPtr odds = by_shortcut()) return odds;
    Integer total = 1;
    std::uint64_t rows = 1;
    for (const std::size_t input : pass_.inputs) {
      const Distribution& odds = *region_.passes[input].result;
      const std::uint64_t work = 3 * pass_.variables.size() + pass_.columns.size() / 2 +
                                 cost_of_product(total.bit_count(), odds.total.bit_count());
      engine_.spend(rows, odds.size() * work);
      rows *= odds.size();
      total *= odds.total;
    }
    Tally tally(engine_, pass_.columns.size(), std::move(total));
    row_.resize(pass_.columns.size());
    visit(0, Weight::one(), tally);
    return tally.finish();
  }

private:
  DistributionPtr by_shortcut() const {
    if (pass_.shortcut_inputs.empty()) return nullptr;
    std::vector<DistributionPtr> operands;
    operands.reserve(pass_.shortcut_inputs.size());
    for (const auto& input : pass_.shortcut_inputs)
      operands.push_back(input ? region_.passes[*input].result : nullptr);
    return variable_.shortcut(operands);
  }

  DistributionPtr thrown() const {
    if (variable_.throws) {
      Operands operands(engine_, variable_);
      return variable_.throws(operands);
    }
    return every_way(engine_, 1, [&](Picker& picker, Atom* result) {
      Operands operands(engine_, variable_, &picker);
      *result = variable_.compute(operands);
    });
  }

  void visit(std::size_t level, const Weight& so_far, Tally& tally) {
    const Pass& input = region_.passes[pass_.inputs[level]];
    const Distribution& odds = *input.result;
    Engine::Loop rows(engine_, odds.size());
    engine_.tick(odds.size());
    for (std::size_t& i = rows.done; i < odds.size(); ++i) {
      const Atom* cell = odds.row(i);
      for (Variable* column : input.columns) column->value = *cell++;
      if (level + 1 < pass_.inputs.size()) {
        visit(level + 1, so_far * odds.weights[i], tally);
      } else if (pass_.throws) {
        add_throws(so_far * odds.weights[i], tally);
      } else {
        for (Variable* variable : pass_.variables) compute(engine_, *variable);
        fill(row_.data(), pass_.columns);
        tally[row_.data()].add_product(so_far, odds.weights[i]);
      }
    }
  }

  void add_throws(Weight share, Tally& tally) {
    fill(pass_.throws_by_reads.key().data(), pass_.reads);
    const DistributionPtr odds = pass_.throws_by_reads.get(engine_, [&] { return thrown(); });
    if (variable_.is_link && !engine_.is_approximate()) {
      // The ways to go on from a link are already counted in the ways to reach it.
      Integer parts = odds->total;
      const Integer common = gcd(share.whole(), parts);
      divide_exactly(share.whole(), common);
      divide_exactly(parts, common);
      share *= tally.scale_for(parts);
    } else {
      share *= tally.scale_for(odds->total);
    }
    engine_.spend(odds->size() + 2, 2 + cost_of_product(share.whole().bit_count(), odds->total.bit_count()));
    fill(row_.data(), pass_.columns);
    for (std::size_t i = 0; i < odds->size(); ++i) {
      row_.back() = odds->cells[i];
      tally[row_.data()].add_product(share, odds->weights[i]);
    }
  }

  Engine& engine_;
  const Region& region_;
  Pass& pass_;
  const Variable& variable_;
  Scoped<Place> at_;
  std::vector<Atom> row_;
};

void run_pass(Engine& engine, Region& region, Pass& pass) {
  const auto sweep = [&] { return Sweep(engine, region, pass).run(); };
  if (std::exchange(pass.has_run, true)) {
    Atom* key = pass.results.key().data();
    for (const std::size_t input : pass.inputs) *key++ = region.passes[input].result->serial;
    fill(key, pass.certain);
    pass.result = pass.results.get(engine, sweep);
  } else {
    pass.result = sweep();
  }
  for (const std::size_t input : pass.inputs) region.passes[input].result = nullptr;
}

/// The result of a pool's linear passes, from what they make of no die and of one: each further die adds what
/// the first did.
class LinearRun {
public:
  LinearRun(Engine& engine, Region& region, std::size_t first)
      : engine_(engine),
        region_(region),
        passes_(std::span(region.passes).subspan(first, 1 + region.passes[first].linear_passes)),
        count_(passes_[0].variables[0]->operands[0]->value),
        dice_(count_) {}

  /// Null where these dice do not add up after all, or are too few to gain by it.
  DistributionPtr odds() {
    constexpr Atom fewest_dice = 3;
    if (dice_ < fewest_dice || !passes_[0].variables[0]->linear_within->contains(dice_)) return nullptr;
    none_ = thrown(0);
    one_ = thrown(1);
    for (std::size_t i = 1; i < passes_.size(); ++i) {
      if (none_->size() > 1 || !stays_linear(*passes_[i].variables[0], passes_[i - 1].columns))
        return nullptr;
      none_ = after(i, none_);
      one_ = after(i, one_);
    }
    const auto are_small = [](const Distribution& odds) { return ranges::all_of(odds.cells, is_small); };
    if (none_->size() > 1 || !are_small(*none_) || !are_small(*one_)) return nullptr;
    const Scoped at(engine_.place, passes_[0].variables[0]->place);
    return sums_of_rows(engine_, *one_, static_cast<std::size_t>(dice_), [&](std::size_t column, Atom least) {
      return engine_.atoms.of_whole(of_all(column, least));
    });
  }

private:
  DistributionPtr thrown(Atom dice) {
    const Scoped so_many(count_, dice);
    return Sweep(engine_, region_, passes_[0]).run();
  }

  DistributionPtr after(std::size_t pass, DistributionPtr before) {
    const Scoped input(passes_[pass - 1].result, std::move(before));
    return Sweep(engine_, region_, passes_[pass]).run();
  }

  /// What a column comes to where every die brings what one did to make it `value`.
  std::int64_t of_all(std::size_t column, std::int64_t value) const {
    return none_->cells[column] + dice_ * (value - none_->cells[column]);
  }

  bool stays_linear(const Variable& variable, const std::vector<Variable*>& columns) const {
    if (variable.linear_within == nullptr) return true;
    const auto column =
        static_cast<std::size_t>(ranges::find(columns, variable.operands[0]) - columns.begin());
    if (!is_small(none_->cells[column]) || !variable.linear_within->contains(none_->cells[column]))
      return false;
    for (std::size_t i = 0; i < one_->size(); ++i) {
      const Atom value = one_->row(i)[column];
      if (!is_small(value) || !variable.linear_within->contains(of_all(column, value))) return false;
    }
    return true;
  }

  Engine& engine_;
  Region& region_;
  std::span<Pass> passes_;
  Atom& count_;
  Atom dice_;
  DistributionPtr none_;
  DistributionPtr one_;
};

/// Runs a pass, or it and the linear ones after it, and says how many that was.
std::size_t run_from(Engine& engine, Region& region, std::size_t place) {
  Pass& pass = region.passes[place];
  if (pass.linear_passes > 0) {
    fill(pass.linear_results.key().data(), pass.linear_certain);
    DistributionPtr& result = region.passes[place + pass.linear_passes].result;
    result = pass.linear_results.get(engine, [&] { return LinearRun(engine, region, place).odds(); });
    if (result) return 1 + pass.linear_passes;
  }
  run_pass(engine, region, pass);
  return 1;
}

}  // namespace

const std::vector<Factor>& run(Engine& engine, Region& region) {
  engine.spend(1 + 2 * region.certain.size() + 4 * region.passes.size());
  for (Variable* variable : region.certain) compute(engine, *variable);
  for (Engine::Loop passes(engine, region.passes.size()); passes.done < passes.total;)
    passes.done += run_from(engine, region, passes.done);
  region.factors.clear();
  for (const std::size_t last : region.last_passes) {
    region.factors.push_back({std::move(region.passes[last].result), &region.passes[last].columns});
  }
  return region.factors;
}

DistributionPtr odds_of_output(Engine& engine, Region& region) {
  run(engine, region);
  return region.factors.empty() ? certainly(engine, region.outputs[0]->value)
                                : std::move(region.factors[0].odds);
}

Atom Operands::work_out(std::size_t i) {
  // Before it is planned, a variable is only ever worked out from known operands.
  Region* region = variable_.regions.empty() ? nullptr : variable_.regions[i - variable_.strict];
  if (region != nullptr && !region->passes.empty()) {
    return picker_->pick([&] { return odds_of_output(engine_, *region); });
  }
  if (region != nullptr) run(engine_, *region);
  return variable_.operands[i]->value;
}

}  // namespace adjutant::odds
