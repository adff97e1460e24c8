// The readings of one pool are not independent, so one Handful gives their joint odds. Two things stand in
// the way. A Handful sorts its dice only once: where the rules do more, a pool is cut, which is to say listed
// and then taken as given. And one reading may need another, as `count(d in pool where d = max(pool))` does:
// then they are taken in stages, each with the odds that are left by the stages before it.

#include "engines/odds/fuse.hpp"

#include <map>
#include <numeric>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "engines/odds/handful.hpp"

namespace adjutant::odds {
namespace {

/// The joint odds of some readings, as numbered rows, given the row of the stage before.
class Stage {
public:
  Stage(Engine& engine, const std::vector<Reading>& readings, std::shared_ptr<const Stage> before)
      : engine_(engine),
        handful_(engine, readings),
        before_(std::move(before)),
        rows_(readings.size()),
        joint_(handful_.operands().size()) {}

  const Terms& operands() const { return handful_.operands(); }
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

bool sorts(const Term& term) {
  return term.is(Form::keep) || (term.is(Form::reading) && term.fold == Fold::largest_set);
}

bool throws_for_each(const Term& term) {
  return term.is(Form::each) && term.body != nullptr && term.body->throws();
}

bool is_kept_or_drawn(const Term& term) {
  return term.is(Form::each) ? is_kept_or_drawn(*term.operands[0])
                             : term.is(Form::keep) || term.is(Form::draw);
}

/// What `term` sorts, before any dice are kept or dropped.
Term* base_of(const Term& term) {
  Term* base = term.operands[0];
  while (base->is(Form::keep)) base = base->operands[0];
  return base;
}

class Fuser {
public:
  Fuser(Builder& builder, const Program& program) : builder_(builder), program_(program) {}

  void run() {
    do {
      find_pools();
    } while (cut_what_is_listed() || cut_what_is_tangled());
    std::vector<std::uint32_t> levels(order_.size());
    for (const Term* term : order_) {
      std::uint32_t& level = levels[term->position];
      for (const Term* operand : term->operands) {
        if (is_live(*operand)) level = std::max(level, levels[operand->position]);
      }
      if (term->is(Form::reading)) ++level;
    }
    for (const auto& pool : pools_) {
      std::map<std::uint32_t, Terms> stages;
      for (Term* term : pool.second) {
        if (term->is(Form::reading)) stages[levels[term->position]].push_back(term);
      }
      fuse(stages);
    }
  }

private:
  bool is_live(const Term& term) const {
    return term.position < order_.size() && order_[term.position] == &term;
  }

  void find_pools() {
    order_ = terms_beneath(builder_.engine, program_, program_.outputs());
    builder_.engine.spend(order_.size(), 5);
    readers_.assign(order_.size(), {});
    std::vector<std::uint32_t> leaders(order_.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::uint32_t i) {
      while (leaders[i] != i) i = leaders[i] = leaders[leaders[i]];
      return i;
    };
    for (Term* term : order_) {
      for (const Term* operand : term->operands) {
        if (!operand->is_sketch()) continue;
        readers_[operand->position].push_back(term);
        leaders[leader_of(term->position)] = leader_of(operand->position);
      }
    }
    pools_.clear();
    for (Term* term : order_) {
      if (term->is_sketch() || term->is(Form::reading)) pools_[leader_of(term->position)].push_back(term);
    }
  }

  /// Says whether anything changed.
  bool cut(Term& sketch) {
    Term* listed = builder_.solid(&sketch);
    bool has_changed = false;
    for (Term* reader : readers_[sketch.position]) {
      if (reader == listed->operands[0]) continue;
      std::replace(reader->operands.begin(), reader->operands.end(), &sketch, listed);
      has_changed = true;
    }
    return has_changed;
  }

  /// Once a pool is listed anyway, the rest is read off the list.
  bool cut_what_is_listed() {
    bool has_changed = false;
    for (Term* term : order_) {
      if (term->is_sketch() && term->solid != nullptr && is_live(*term->solid))
        has_changed = cut(*term) || has_changed;
    }
    return has_changed;
  }

  bool cut_what_is_tangled() {
    bool has_changed = false;
    for (const auto& pool : pools_) {
      if (Term* tangle = tangle_in(pool.second)) has_changed = cut(*tangle) || has_changed;
    }
    return has_changed;
  }

  /// Where to cut a pool that is not as a Handful needs it; null if it is.
  Term* tangle_in(const Terms& pool) const {
    Term* base = nullptr;
    bool finds_sets = false;
    for (Term* term : pool) {
      if (throws_for_each(*term) && is_kept_or_drawn(*term)) return term->operands[0];
      if (!sorts(*term)) continue;
      if (base == nullptr) base = base_of(*term);
      if (base_of(*term) != base && base_of(*term)->is_sketch()) return base_of(*term);
      finds_sets = finds_sets || term->is(Form::reading);
    }
    if (base == nullptr || !base->is_sketch()) return nullptr;
    std::vector<bool> leads_to_base(order_.size());
    if (!mark_ways_to(*base, leads_to_base)) return base;
    // Equal dice make a set only if nothing else tells them apart.
    const auto tells_apart = [&](const Term* term) {
      return leads_to_base[term->position] ? term != base && readers_[term->position].size() > 1
                                           : throws_for_each(*term);
    };
    return finds_sets && ranges::any_of(pool, tells_apart) ? base : nullptr;
  }

  /// Says whether there is just one way from each of them.
  static bool mark_ways_to(const Term& sketch, std::vector<bool>& marks) {
    if (marks[sketch.position]) return false;
    marks[sketch.position] = true;
    return ranges::all_of(sketch.operands, [&](const Term* operand) {
      return !operand->is_sketch() || mark_ways_to(*operand, marks);
    });
  }

  static void become(Term& reading, Terms operands) {
    reading.form = Form::plain;
    reading.strict = static_cast<std::uint32_t>(operands.size());
    reading.operands = std::move(operands);
  }

  void fuse_alone(Term& reading) {
    const auto handful =
        std::make_shared<Handful>(builder_.engine, std::vector<Reading>{{reading.fold, reading.operands[0]}});
    become(reading, handful->operands());
    reading.throws = [handful](Operands& /*values*/) { return handful->odds(); };
    reading.shortcut = [handful](std::span<const DistributionPtr> odds) {
      return handful->odds_for_all(odds);
    };
  }

  void fuse(const std::map<std::uint32_t, Terms>& stages) {
    if (stages.size() == 1 && stages.begin()->second.size() == 1)
      return fuse_alone(*stages.begin()->second[0]);
    std::vector<Reading> readings;
    std::shared_ptr<Stage> stage;
    Term* joint = nullptr;
    for (const auto& level : stages) {
      const Terms& terms = level.second;
      std::size_t column = readings.size();
      for (const Term* term : terms) readings.push_back({term->fold, term->operands[0]});
      stage = std::make_shared<Stage>(builder_.engine, readings, stage);
      Terms operands = stage->operands();
      if (joint != nullptr) operands.push_back(joint);
      const Scoped inside(builder_.scope, terms[0]->scope);
      const Scoped at(builder_.engine.place, terms[0]->operands[0]->place);
      joint = builder_.thrown(std::move(operands), [stage](Operands& values) { return stage->odds(values); });
      for (Term* term : terms) {
        become(*term, {joint});
        term->compute = [stage, place = column++](Operands& values) { return stage->row(values[0])[place]; };
      }
    }
  }

  Builder& builder_;
  const Program& program_;
  Terms order_;
  /// Of each sketch, by position.
  std::vector<Terms> readers_;
  /// The sketches and readings that share dice, each after its operands.
  std::map<std::uint32_t, Terms> pools_;
};

}  // namespace

void fuse_pools(Builder& builder, const Program& program) {
  if (program.throws()) Fuser(builder, program).run();
}

}  // namespace adjutant::odds
