// Planning is variable elimination. Each variable goes in the innermost region that holds all of its readers,
// so what only an untaken branch needs is never worked out. Within a region, variables join the factors that
// hold what they read, and a column is summed out after its last reader. Factors that nothing joins stay
// apart.

#include "engines/odds/running/plan.hpp"

#include <algorithm>
#include <map>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/contains.hpp>
#include <set>

namespace adjutant::odds {
namespace {

/// What is first read this many regions deep is worked out at the top, to spare the stack.
constexpr std::size_t deepest_region = 100;

class Planner {
public:
  Planner(Engine& engine, const Recipe& recipe) : engine_(engine), recipe_(recipe) {}

  std::vector<std::unique_ptr<Region>> run() {
    put_in_order();
    place_variables();
    find_linear_runs();
    for (Variable* variable : order_) find_reads(*variable);
    for (std::size_t i = 0; i < areas_.size(); ++i) schedule(i);
    return std::move(regions_);
  }

private:
  static constexpr std::size_t nowhere = SIZE_MAX;

  struct Area {
    std::size_t parent = nowhere;
    std::size_t depth = 0;
    std::vector<Variable*> variables;
    bool throws = false;
  };
  struct Notes {
    std::size_t area = nowhere;
    /// Those of its operands that are not strict have the areas from here on.
    std::size_t first_branch = 0;
    /// Strict operands, and all that its branches read from outside themselves.
    std::vector<Variable*> reads;
    bool throws = false;
    /// Dice of its own area reach it.
    bool varies = false;
    std::vector<Variable*> readers;
    std::size_t readers_left = 0;
    std::size_t reads_left = 0;
    bool is_done = false;
    /// The pass whose factor holds it now.
    std::size_t pass = nowhere;
    /// Dice of this recipe reach it.
    bool is_chancy = false;
    /// The pool that it is linear in, which for that pool is itself.
    Variable* pool = nullptr;
  };

  bool is_own(const Variable& variable) const {
    return variable.scope == &recipe_ && !variable.is_parameter();
  }
  Notes& notes(const Variable& variable) { return notes_[variable.position]; }
  bool is_in(const Variable& variable, std::size_t area) {
    return is_own(variable) && notes(variable).area == area;
  }
  bool varies_in(const Variable& variable, std::size_t area) {
    return is_in(variable, area) && notes(variable).varies;
  }

  /// The longest way first, so that few results wait on one another.
  void put_in_order() {
    order_ = variables_beneath(engine_, recipe_, recipe_.outputs());
    std::vector<std::uint32_t> heights(order_.size(), 1);
    for (const Variable* variable : order_) {
      for (const Variable* operand : variable->operands) {
        if (is_own(*operand) && !variable->is_link)
          heights[variable->position] = std::max(heights[variable->position], heights[operand->position] + 1);
      }
    }
    order_ = variables_beneath(engine_, recipe_, recipe_.outputs(), &heights);
    notes_.resize(order_.size());
  }

  std::size_t add_area(std::size_t parent, std::vector<Variable*> outputs) {
    areas_.push_back({parent, parent == nowhere ? 0 : areas_[parent].depth + 1});
    regions_.push_back(std::make_unique<Region>());
    regions_.back()->outputs = std::move(outputs);
    return areas_.size() - 1;
  }

  void read_from(std::size_t area, const Variable& variable) {
    if (!is_own(variable)) return;
    std::size_t& home = notes(variable).area;
    if (home == nowhere) home = area;
    while (home != area) {
      std::size_t& deeper = areas_[home].depth > areas_[area].depth ? home : area;
      deeper = areas_[deeper].parent;
    }
  }

  void place_variables() {
    add_area(nowhere, recipe_.outputs());
    for (const Variable* output : recipe_.outputs()) read_from(0, *output);
    for (auto next = order_.rbegin(); next != order_.rend(); ++next) {
      const Variable& variable = **next;
      Notes& own = notes(variable);
      if (areas_[own.area].depth > deepest_region) own.area = 0;
      own.first_branch = areas_.size();
      for (std::size_t i = 0; i < variable.operands.size(); ++i) {
        Variable* operand = variable.operands[i];
        if (is_own(*operand))
          read_from(i < variable.strict ? own.area : add_area(own.area, {operand}), *operand);
      }
    }
  }

  bool encloses(std::size_t outer, std::size_t area) const {
    while (areas_[area].depth > areas_[outer].depth) area = areas_[area].parent;
    return area == outer;
  }

  Variable* pool_behind(Variable& variable) {
    if (variable.linearity == Linearity::none) return nullptr;
    Variable* pool = nullptr;
    for (const Variable* operand : variable.operands) {
      if (!is_own(*operand) || !notes(*operand).is_chancy) continue;
      const bool may_vary =
          variable.linearity == Linearity::affine ||
          (variable.linearity == Linearity::product ? pool == nullptr : operand == variable.operands[0]);
      if (!may_vary || notes(*operand).pool == nullptr || (pool != nullptr && pool != notes(*operand).pool))
        return nullptr;
      pool = notes(*operand).pool;
    }
    if (pool == nullptr) return variable.linearity == Linearity::throws ? &variable : nullptr;
    const auto is_out_of_reach = [&](const Variable* operand) {
      return is_own(*operand) && !notes(*operand).is_chancy &&
             !encloses(notes(*operand).area, notes(*pool).area);
    };
    return ranges::any_of(variable.operands, is_out_of_reach) ? nullptr : pool;
  }

  /// A pool that is read in several ways has vast joint odds. Where sums of those readings, and dice thrown
  /// for them, come to fewer values than that, they are worked out beside the pool, whichever branch wants
  /// them.
  void find_linear_runs() {
    if (!ranges::any_of(order_, [](const Variable* one) { return one->linearity == Linearity::projection; }))
      return;
    std::vector<bool> is_result(order_.size());
    for (Variable* variable : order_) {
      Notes& own = notes(*variable);
      own.pool = pool_behind(*variable);
      own.is_chancy = static_cast<bool>(variable->throws);
      for (const Variable* operand : variable->operands) {
        if (!is_own(*operand)) continue;
        own.is_chancy = own.is_chancy || notes(*operand).is_chancy;
        if (notes(*operand).pool != own.pool) is_result[operand->position] = true;
      }
      if (own.pool != nullptr && own.pool != variable) linear_runs_[own.pool].push_back(variable);
    }
    for (const Variable* output : recipe_.outputs()) {
      if (is_own(*output)) is_result[output->position] = true;
    }
    std::erase_if(linear_runs_, [&](const auto& run) {
      // Each joint throw takes one value, and gives one for each reading.
      std::size_t widest = 1;
      std::size_t results = is_result[run.first->position] ? 1 : 0;
      std::set<const Variable*> joints;
      for (const Variable* variable : run.second) {
        if (variable->linearity == Linearity::projection && !joints.insert(variable->operands[0]).second)
          ++widest;
        if (is_result[variable->position]) ++results;
      }
      return results >= widest;
    });
    for (const auto& run : linear_runs_) {
      for (const Variable* variable : run.second) notes(*variable).area = notes(*run.first).area;
    }
  }

  void find_reads(Variable& variable) {
    Notes& own = notes(variable);
    own.throws = static_cast<bool>(variable.throws);
    variable.regions.assign(variable.operands.size() - variable.strict, nullptr);
    std::size_t branch = own.first_branch;
    for (std::size_t i = 0; i < variable.operands.size(); ++i) {
      Variable* operand = variable.operands[i];
      const std::size_t area = i >= variable.strict && is_own(*operand) ? branch++ : nowhere;
      if (area == nowhere || !is_in(*operand, area)) {
        if (!operand->is_known()) own.reads.push_back(operand);
        continue;
      }
      variable.regions[i - variable.strict] = regions_[area].get();
      own.throws = own.throws || areas_[area].throws;
      for (const Variable* inner : areas_[area].variables) {
        for (Variable* read : notes(*inner).reads) {
          if (!is_in(*read, area)) own.reads.push_back(read);
        }
      }
    }
    engine_.spend(100 + 4 * own.reads.size());
    drop_repeats(own.reads);
    for (const Variable* read : own.reads) {
      if (!varies_in(*read, own.area)) continue;
      notes(*read).readers.push_back(&variable);
      ++notes(*read).readers_left;
      ++own.reads_left;
    }
    own.varies = own.throws || own.reads_left > 0;
    areas_[own.area].variables.push_back(&variable);
    areas_[own.area].throws = areas_[own.area].throws || own.throws;
  }

  void schedule(std::size_t area) {
    Region& region = *regions_[area];
    for (const Variable* output : region.outputs) {
      if (varies_in(*output, area)) ++notes(*output).readers_left;
    }
    for (Variable* variable : areas_[area].variables) {
      if (notes(*variable).varies) {
        take_with_followers(*variable, area);
      } else {
        region.certain.push_back(variable);
      }
    }
    for (const Variable* output : region.outputs) {
      if (varies_in(*output, area) && !ranges::contains(region.last_passes, notes(*output).pass)) {
        region.last_passes.push_back(notes(*output).pass);
      }
    }
    for (Pass& pass : region.passes) {
      pass.results = Memo<DistributionPtr>(pass.inputs.size() + pass.certain.size());
      pass.throws_by_reads = Memo<DistributionPtr>(pass.reads.size());
    }
  }

  bool is_last_read(const Variable& read, std::size_t area) {
    return varies_in(read, area) && notes(read).readers_left == 1;
  }

  /// A variable that is the last to read something is taken as soon as it can be, since it frees a column. A
  /// link is not, or the whole of its chain would come at once.
  void take_with_followers(Variable& first, std::size_t area) {
    const auto frees = [&](const Variable* read) { return is_last_read(*read, area); };
    waiting_.assign(1, &first);
    while (!waiting_.empty()) {
      Variable& variable = *waiting_.back();
      waiting_.pop_back();
      const Notes& own = notes(variable);
      const bool is_due = &variable == &first || (!variable.is_link && ranges::any_of(own.reads, frees));
      if (own.is_done || own.reads_left > 0 || !is_due) continue;
      take(variable, area);
      if (const auto run = linear_runs_.find(&variable); run != linear_runs_.end())
        take_run(run->second, area);
    }
  }

  void take(Variable& variable, std::size_t area) {
    Notes& own = notes(variable);
    own.is_done = true;
    add_pass(variable, area);
    for (const Variable* read : own.reads) {
      if (is_last_read(*read, area))
        waiting_.insert(waiting_.end(), notes(*read).readers.begin(), notes(*read).readers.end());
    }
    for (Variable* reader : own.readers) {
      if (--notes(*reader).reads_left == 0) waiting_.push_back(reader);
    }
  }

  void take_run(const std::vector<Variable*>& run, std::size_t area) {
    std::vector<Pass>& passes = regions_[area]->passes;
    const std::size_t pool = passes.size() - 1;
    std::vector<Variable*> certain = passes[pool].certain;
    for (Variable* variable : run) {
      take(*variable, area);
      certain.insert(certain.end(), passes.back().certain.begin(), passes.back().certain.end());
    }
    drop_repeats(certain);
    passes[pool].linear_passes = run.size();
    passes[pool].linear_results = Memo<DistributionPtr>(certain.size());
    passes[pool].linear_certain = std::move(certain);
  }

  void add_pass(Variable& variable, std::size_t area) {
    std::vector<Pass>& passes = regions_[area]->passes;
    const Notes& own = notes(variable);
    Pass pass;
    pass.variables = {&variable};
    pass.throws = own.throws;
    if (own.throws) pass.reads = own.reads;
    for (Variable* read : own.reads) {
      if (!varies_in(*read, area)) {
        pass.certain.push_back(read);
        continue;
      }
      --notes(*read).readers_left;
      if (!ranges::contains(pass.inputs, notes(*read).pass)) pass.inputs.push_back(notes(*read).pass);
    }
    for (const std::size_t input : pass.inputs) {
      for (Variable* column : passes[input].columns) {
        if (notes(*column).readers_left > 0) pass.columns.push_back(column);
      }
    }
    engine_.spend(pass.columns.size(), 20);
    pass.columns.push_back(&variable);
    find_shortcut(pass, passes, area);
    for (const Variable* column : pass.columns) notes(*column).pass = passes.size();
    passes.push_back(std::move(pass));
  }

  void find_shortcut(Pass& pass, const std::vector<Pass>& passes, std::size_t area) {
    const Variable& variable = *pass.variables[0];
    if (!variable.shortcut || pass.columns.size() > 1 || pass.inputs.empty()) return;
    std::vector<std::optional<std::size_t>> inputs(variable.strict);
    std::size_t count = 0;
    for (std::size_t i = 0; i < variable.strict; ++i) {
      if (!varies_in(*variable.operands[i], area)) continue;
      inputs[i] = notes(*variable.operands[i]).pass;
      if (passes[*inputs[i]].columns.size() > 1) return;
      ++count;
    }
    if (count == pass.inputs.size() && variable.strict == variable.operands.size())
      pass.shortcut_inputs = std::move(inputs);
  }

  Engine& engine_;
  const Recipe& recipe_;
  std::vector<Variable*> order_;
  std::vector<Notes> notes_;
  /// One for each region.
  std::vector<Area> areas_;
  std::vector<std::unique_ptr<Region>> regions_;
  std::vector<Variable*> waiting_;
  /// By pool: what is linear in it, where that is worth taking together.
  std::map<const Variable*, std::vector<Variable*>> linear_runs_;
};

}  // namespace

std::vector<std::unique_ptr<Region>> plan(Engine& engine, const Recipe& recipe) {
  return Planner(engine, recipe).run();
}

}  // namespace adjutant::odds
