// The readings of one pool are not independent, so one Handful gives their joint odds. Two things stand in
// the way. A Handful sorts its dice only once: where the rules do more, a pool is cut, which is to say listed
// and then taken as given. And one reading may need another, as `count(d in pool where d = max(pool))` does:
// then they are taken in stages, each with the odds that are left by the stages before it.

#include "engines/odds/pools/fuse.hpp"

#include <map>
#include <numeric>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "base/source/limits.hpp"
#include "engines/odds/pools/handful.hpp"
#include "engines/odds/pools/reading_chain.hpp"

namespace adjutant::odds {
namespace {

/// So many readings of a sorted pool are given one at a time.
constexpr std::size_t fewest_chained = 4;
constexpr std::size_t most_chained = 200;

void note_linearity(Variable& thrown, const Handful& handful) {
  static const Range counts{0, limits::items};
  if (!handful.only_adds_up_dice()) return;
  thrown.linearity = Linearity::throws;
  thrown.linear_within = &counts;
}

/// The joint odds of some readings, as numbered rows, given the row of the stage before.
class Stage {
public:
  Stage(Engine& engine, const std::vector<PoolReading>& readings, std::shared_ptr<const Stage> before)
      : engine_(engine),
        handful_(engine, readings),
        before_(std::move(before)),
        rows_(readings.size()),
        joint_(handful_.operands().size()) {}

  const Handful& handful() const { return handful_; }
  const Atom* row(Atom number) const { return rows_.row(static_cast<std::size_t>(number)); }

  /// The last operand is the row of the stage before, if there is one.
  DistributionPtr odds(Operands& values) {
    for (std::size_t i = 0; i < joint_.key().size(); ++i) joint_.key()[i] = values[i];
    const DistributionPtr joint = joint_.get(engine_, [&] { return handful_.odds(); });
    const Atom* given = before_ ? before_->row(values[values.size() - 1]) : nullptr;
    const std::size_t given_width = before_ ? before_->rows_.width() : 0;
    engine_.spend(joint->size(), before_ ? 1 : 8);
    const std::size_t known_rows = rows_.size();
    auto odds = std::make_shared<Distribution>(engine_, 1);
    odds->total = 0;
    for (std::size_t i = 0; i < joint->size(); ++i) {
      if (!std::equal(given, given + given_width, joint->row(i))) continue;
      odds->cells.push_back(static_cast<Atom>(rows_.place_of(joint->row(i))));
      odds->total += odds->weights.emplace_back(joint->weights[i]).whole();
    }
    engine_.keep((rows_.size() - known_rows) * bytes_of_row(rows_.width(), 0));
    if (odds->size() > 0) return finished(engine_, std::move(odds));
    if (!engine_.is_approximate())
      engine_.refuse_because("one reading of a pool depends on the order of dice that are not known");
    // Floating point has left out what was given as too unlikely to matter, so any row will do.
    return certainly(engine_, static_cast<Atom>(rows_.place_of(joint->row(0))));
  }

private:
  Engine& engine_;
  Handful handful_;
  std::shared_ptr<const Stage> before_;
  RowIndex rows_;
  Memo<DistributionPtr> joint_;
};

bool sorts(const Variable& variable) {
  return variable.is(Form::keep) || (variable.is(Form::reading) && variable.fold == Fold::largest_set);
}

bool throws_for_each(const Variable& variable) {
  return variable.is(Form::each) && variable.body != nullptr && variable.body->throws();
}

bool is_kept_or_drawn(const Variable& variable) {
  return variable.is(Form::each) ? is_kept_or_drawn(*variable.operands[0])
                                 : variable.is(Form::keep) || variable.is(Form::draw);
}

/// What `variable` sorts, before any dice are kept or dropped.
Variable* base_of(const Variable& variable) {
  Variable* base = variable.operands[0];
  while (base->is(Form::keep)) base = base->operands[0];
  return base;
}

class Fuser {
public:
  Fuser(Builder& builder, const Recipe& recipe) : builder_(builder), recipe_(recipe) {}

  void run() {
    do {
      find_pools();
    } while (cut_what_is_listed() || cut_what_is_tangled());
    std::vector<std::uint32_t> levels(order_.size());
    for (const Variable* variable : order_) {
      std::uint32_t& level = levels[variable->position];
      for (const Variable* operand : variable->operands) {
        if (is_live(*operand)) level = std::max(level, levels[operand->position]);
      }
      if (variable->is(Form::reading)) ++level;
    }
    for (const auto& pool : pools_) {
      std::map<std::uint32_t, Variables> stages;
      for (Variable* variable : pool.second) {
        if (variable->is(Form::reading)) stages[levels[variable->position]].push_back(variable);
      }
      fuse(stages);
    }
  }

private:
  bool is_live(const Variable& variable) const {
    return variable.position < order_.size() && order_[variable.position] == &variable;
  }

  void find_pools() {
    order_ = variables_beneath(builder_.engine, recipe_, recipe_.outputs());
    builder_.engine.spend(order_.size(), 5);
    readers_.assign(order_.size(), {});
    std::vector<std::uint32_t> leaders(order_.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::uint32_t i) {
      while (leaders[i] != i) i = leaders[i] = leaders[leaders[i]];
      return i;
    };
    for (Variable* variable : order_) {
      for (const Variable* operand : variable->operands) {
        if (!operand->is_sketch()) continue;
        readers_[operand->position].push_back(variable);
        leaders[leader_of(variable->position)] = leader_of(operand->position);
      }
    }
    pools_.clear();
    for (Variable* variable : order_) {
      if (variable->is_sketch() || variable->is(Form::reading))
        pools_[leader_of(variable->position)].push_back(variable);
    }
  }

  /// Says whether anything changed.
  bool cut(Variable& sketch) {
    Variable* listed = builder_.solid(&sketch);
    bool has_changed = false;
    for (Variable* reader : readers_[sketch.position]) {
      if (reader == listed->operands[0]) continue;
      std::replace(reader->operands.begin(), reader->operands.end(), &sketch, listed);
      has_changed = true;
    }
    return has_changed;
  }

  /// Once a pool is listed anyway, the rest is read off the list.
  bool cut_what_is_listed() {
    bool has_changed = false;
    for (Variable* variable : order_) {
      if (variable->is_sketch() && variable->solid != nullptr && is_live(*variable->solid))
        has_changed = cut(*variable) || has_changed;
    }
    return has_changed;
  }

  bool cut_what_is_tangled() {
    bool has_changed = false;
    for (const auto& pool : pools_) {
      if (Variable* tangle = tangle_in(pool.second)) has_changed = cut(*tangle) || has_changed;
    }
    return has_changed;
  }

  /// Where to cut a pool that is not as a Handful needs it; null if it is.
  Variable* tangle_in(const Variables& pool) const {
    Variable* base = nullptr;
    bool finds_sets = false;
    for (Variable* variable : pool) {
      if (throws_for_each(*variable) && is_kept_or_drawn(*variable)) return variable->operands[0];
      if (!sorts(*variable)) continue;
      if (base == nullptr) base = base_of(*variable);
      if (base_of(*variable) != base && base_of(*variable)->is_sketch()) return base_of(*variable);
      finds_sets = finds_sets || variable->is(Form::reading);
    }
    if (base == nullptr || !base->is_sketch()) return nullptr;
    std::vector<bool> leads_to_base(order_.size());
    if (!mark_ways_to(*base, leads_to_base)) return base;
    // Equal dice make a set only if nothing else tells them apart.
    const auto tells_apart = [&](const Variable* variable) {
      return leads_to_base[variable->position] ? variable != base && readers_[variable->position].size() > 1
                                               : throws_for_each(*variable);
    };
    return finds_sets && ranges::any_of(pool, tells_apart) ? base : nullptr;
  }

  /// Says whether there is just one way from each of them.
  static bool mark_ways_to(const Variable& sketch, std::vector<bool>& marks) {
    if (marks[sketch.position]) return false;
    marks[sketch.position] = true;
    return ranges::all_of(sketch.operands, [&](const Variable* operand) {
      return !operand->is_sketch() || mark_ways_to(*operand, marks);
    });
  }

  static void become(Variable& reading, Variables operands) {
    reading.form = Form::plain;
    reading.strict = static_cast<std::uint32_t>(operands.size());
    reading.operands = std::move(operands);
  }

  void fuse_alone(Variable& reading) {
    const auto handful = std::make_shared<Handful>(
        builder_.engine, std::vector<PoolReading>{{reading.fold, reading.operands[0]}});
    become(reading, handful->operands());
    note_linearity(reading, *handful);
    reading.throws = [handful](Operands& /*values*/) { return handful->odds(); };
    reading.shortcut = [handful](std::span<const DistributionPtr> odds) {
      return handful->odds_for_all(odds);
    };
  }

  /// Says whether the readings are such as gain by it.
  bool fuse_in_chain(const Variables& variables) {
    if (variables.size() < fewest_chained || variables.size() > most_chained) return false;
    std::vector<PoolReading> readings;
    for (const Variable* variable : variables) readings.push_back({variable->fold, variable->operands[0]});
    const auto handful = std::make_shared<Handful>(builder_.engine, readings);
    if (!handful->sorts()) return false;
    const auto chain = std::make_shared<ReadingChain>(builder_.engine);
    const Scoped inside(builder_.scope, variables[0]->scope);
    const Scoped at(builder_.engine.place, variables[0]->operands[0]->place);
    Variable* link = nullptr;
    for (Variable* variable : variables) {
      const bool is_first = link == nullptr;
      link = is_first ? builder_.thrown(
                            handful->operands(),
                            [handful, chain](Operands& /*values*/) { return chain->first(*handful->odds()); })
                      : builder_.thrown({link}, [chain](Operands& last) { return chain->after(last[0]); });
      link->is_link = !is_first;
      become(*variable, {link});
      variable->compute = [chain](Operands& values) { return chain->value(values[0]); };
    }
    return true;
  }

  void fuse(const std::map<std::uint32_t, Variables>& stages) {
    if (stages.size() == 1 && stages.begin()->second.size() == 1)
      return fuse_alone(*stages.begin()->second[0]);
    if (stages.size() == 1 && fuse_in_chain(stages.begin()->second)) return;
    std::vector<PoolReading> readings;
    std::shared_ptr<Stage> stage;
    Variable* joint = nullptr;
    for (const auto& level : stages) {
      const Variables& variables = level.second;
      std::size_t column = readings.size();
      for (const Variable* variable : variables) readings.push_back({variable->fold, variable->operands[0]});
      stage = std::make_shared<Stage>(builder_.engine, readings, stage);
      Variables operands = stage->handful().operands();
      if (joint != nullptr) operands.push_back(joint);
      const Scoped inside(builder_.scope, variables[0]->scope);
      const Scoped at(builder_.engine.place, variables[0]->operands[0]->place);
      joint = builder_.thrown(std::move(operands), [stage](Operands& values) { return stage->odds(values); });
      if (stages.size() == 1) note_linearity(*joint, stage->handful());
      for (Variable* variable : variables) {
        become(*variable, {joint});
        variable->linearity = Linearity::projection;
        variable->compute = [stage, place = column++](Operands& values) {
          return stage->row(values[0])[place];
        };
      }
    }
  }

  Builder& builder_;
  const Recipe& recipe_;
  Variables order_;
  /// Of each sketch, by position.
  std::vector<Variables> readers_;
  /// The sketches and readings that share dice, each after its operands.
  std::map<std::uint32_t, Variables> pools_;
};

}  // namespace

void fuse_pools(Builder& builder, const Recipe& recipe) {
  if (recipe.throws()) Fuser(builder, recipe).run();
}

}  // namespace adjutant::odds
