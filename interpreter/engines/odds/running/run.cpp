#include <algorithm>

#include "base/source/scoped.hpp"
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
    share *= tally.scale_for(odds->total);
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

}  // namespace

const std::vector<Factor>& run(Engine& engine, Region& region) {
  engine.spend(1 + 2 * region.certain.size() + 4 * region.passes.size());
  for (Variable* variable : region.certain) compute(engine, *variable);
  for (Engine::Loop passes(engine, region.passes.size()); passes.done < passes.total; ++passes.done)
    run_pass(engine, region, region.passes[passes.done]);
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
