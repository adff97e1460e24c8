// A block is decided in two passes. The first takes each clause's condition as yes, no or open, and
// answers if no open clause could matter by itself. Open clauses may also cancel out, as when one
// overrides another of the same amount, so the second tries each way that a few open conditions could fall.

#include "engines/eval/block.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/graph/functions.hpp"
#include "base/values/writing.hpp"

namespace adjutant {
namespace {

using State = ClauseTrace::State;

/// The most unknown conditions whose every combination is tried.
constexpr std::size_t most_tried = 8;

class BlockDecision {
public:
  BlockDecision(const Rule& rule, EvaluatePart evaluate)
      : rule_(rule), block_(*rule.block), evaluate_(evaluate), amounts_(block_.clauses.size() + 1) {
    holds_.reserve(block_.clauses.size());
    for (const Clause& clause : block_.clauses) {
      holds_.push_back(clause.condition != nullptr ? evaluate(*clause.condition) : Value::of(true));
    }
  }

  Value decide(BlockTrace* trace) {
    Value value = combine();
    if (trace != nullptr) record(*trace);
    if (!value.is_unknown()) return value;
    return same_either_way().value_or(value);
  }

private:
  /// The clause that counts for each group, where one stands.
  using Leaders = std::vector<std::optional<std::size_t>>;

  std::size_t size() const { return block_.clauses.size(); }
  /// The fallback comes after the others.
  const Clause& clause(std::size_t i) const { return i < size() ? block_.clauses[i] : *block_.fallback; }

  const Value& amount(std::size_t i) {
    if (!amounts_[i]) amounts_[i] = evaluate_(*clause(i).amount);
    return *amounts_[i];
  }

  Value standing(std::size_t i) const {
    if (holds_[i].is_no() || clause(i).overridden_by.empty()) return holds_[i];
    Connective stands(false);
    stands.add(holds_[i]);
    for (const std::size_t other : clause(i).overridden_by) {
      if (stands.add(negated(holds_[other]))) break;
    }
    return stands.value();
  }

  Value combine() {
    stands_.clear();
    stands_.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) {
      stands_.push_back(standing(i));
      if (stands_.back().is_fault()) return stands_.back();
    }
    return block_.combine == Block::Combine::agree ? agreed() : totalled();
  }

  Value agreed() {
    std::vector<std::size_t> sure;
    for (std::size_t i = 0; i < size(); ++i) {
      if (stands_[i].is_yes()) sure.push_back(i);
    }
    if (sure.empty()) return agreed_among_open();

    Obstacle obstacle;
    std::optional<std::size_t> first;
    std::optional<std::size_t> rival;
    for (const std::size_t i : sure) {
      if (!obstacle.pass_all_of(amount(i))) continue;
      if (!first) first = i;
      if (!rival && amount(i) != amount(*first)) rival = i;
    }
    if (rival && !obstacle.value().is_fault()) return conflict(*first, *rival);
    bool is_alone = sure.size() == 1;
    for (std::size_t i = 0; i < size(); ++i) {
      if (!stands_[i].is_unknown() || (first && is_same(i, *first))) continue;
      obstacle.pass(stands_[i]);
      is_alone = false;
    }
    // With nothing to compare it to, a record may keep its unknown fields.
    return obstacle && !is_alone ? obstacle.value() : amount(sure.front());
  }

  bool is_same(std::size_t a, std::size_t b) {
    return settled(amount(a)).is_known() && amount(a) == amount(b);
  }

  /// No clause is sure to stand.
  Value agreed_among_open() {
    std::vector<std::size_t> possible;
    Obstacle open;
    for (std::size_t i = 0; i < size(); ++i) {
      if (!open.pass(stands_[i])) possible.push_back(i);
    }
    // Overrides form no ring, so where any clause holds, some clause stands.
    if (std::none_of(holds_.begin(), holds_.end(), [](const Value& holds) { return holds.is_yes(); })) {
      if (!block_.fallback) return open ? open.value() : gap();
      possible.push_back(size());
    }
    const auto agrees = [&](std::size_t i) { return is_same(i, possible.front()); };
    return !open || std::all_of(possible.begin(), possible.end(), agrees) ? amount(possible.front())
                                                                          : open.value();
  }

  Value totalled() {
    Obstacle obstacle;
    for (std::size_t i = 0; i < size(); ++i) {
      if (stands_[i].is_yes()) obstacle.pass(amount(i));
    }
    leaders_ = group_leaders();
    for (std::size_t i = 0; i < size(); ++i) {
      if (stands_[i].is_unknown() && could_matter(i)) obstacle.pass(stands_[i]);
    }
    if (obstacle) return obstacle.value();
    Number total = neutral();
    for (std::size_t i = 0; i < size(); ++i) {
      if (!stands_[i].is_yes() || outdone_by(i)) continue;
      const Number& next = amount(i).number();
      total = checked_size(block_.combine == Block::Combine::sum ? total + next : total * next,
                           rule_.origin.span);
    }
    return total;
  }

  Number neutral() const { return block_.combine == Block::Combine::sum ? 0 : 1; }

  bool beats(std::size_t group, std::size_t a, std::size_t b) {
    return block_.groups[group].takes_lowest ? amount(a) < amount(b) : amount(a) > amount(b);
  }

  Leaders group_leaders() {
    Leaders leaders(block_.groups.size());
    const auto offer = [&](std::optional<std::size_t> group, std::size_t i) {
      if (group && (!leaders[*group] || beats(*group, i, *leaders[*group]))) leaders[*group] = i;
    };
    for (std::size_t i = 0; i < size(); ++i) {
      if (stands_[i].is_yes() && amount(i).is_known()) offer(clause(i).group, i);
    }
    for (std::size_t group = leaders.size(); group-- > 0;) {
      if (leaders[group]) offer(block_.groups[group].parent, *leaders[group]);
    }
    return leaders;
  }

  std::optional<std::size_t> outdone_by(std::size_t i) const {
    for (auto group = clause(i).group; group && *group < leaders_.size();
         group = block_.groups[*group].parent) {
      if (leaders_[*group] != i) return leaders_[*group];
    }
    return std::nullopt;
  }

  bool could_matter(std::size_t i) {
    if (!amount(i).is_known()) return true;
    for (auto group = clause(i).group; group; group = block_.groups[*group].parent) {
      if (leaders_[*group]) return beats(*group, i, *leaders_[*group]);
    }
    return amount(i).number() != neutral();
  }

  std::optional<Value> same_either_way() {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < size(); ++i) {
      if (holds_[i].is_unknown()) open.push_back(i);
    }
    if (open.empty() || open.size() > most_tried) return std::nullopt;
    std::optional<Value> answer;
    for (std::size_t choice = 0; choice < std::size_t{1} << open.size(); ++choice) {
      for (std::size_t bit = 0; bit < open.size(); ++bit)
        holds_[open[bit]] = Value::of(((choice >> bit) & 1U) != 0);
      Value value = settled(combine());
      if (!value.is_known() || (answer && *answer != value)) return std::nullopt;
      answer = std::move(value);
    }
    return answer;
  }

  Value gap() const {
    return fault_in(rule_, Diagnostic(Code::gap, fmt::format("No clause of `{}` applies.", rule_.name))
                               .at(rule_.origin.span)
                               .with_hint("Add a clause for this case, or one that says `otherwise`."));
  }

  Value conflict(std::size_t a, std::size_t b) {
    // The later layer brought the conflict, so its author should look first.
    if (clause(a).origin.layer > clause(b).origin.layer) std::swap(a, b);
    const auto says = [&](std::size_t i) {
      const std::string& cite = clause(i).origin.cite;
      const std::string what = rule_.role != Role::action
                                   ? "gives " + to_text(amount(i), rule_.type, Style::for_people)
                               : amount(i).is_yes() ? "allows it"
                                                    : "forbids it";
      return fmt::format("`{}`{} {}", clause(i).id, cite.empty() ? "" : fmt::format(" ({})", cite), what);
    };
    return fault_in(
        rule_, Diagnostic(Code::conflict, fmt::format("Two clauses of `{}` disagree: {}, and {}.", rule_.name,
                                                      says(a), says(b)))
                   .at(clause(b).origin.span, says(b))
                   .also(clause(a).origin.span, says(a))
                   .with_hint(fmt::format(
                       "Say which wins: end `{0}` with `overrides {1}`, or `{1}` with `overrides {0}`.",
                       clause(b).id, clause(a).id)));
  }

  void record(BlockTrace& trace) const {
    trace.clauses.assign(size(), {});
    for (std::size_t i = 0; i < size(); ++i) {
      ClauseTrace& told = trace.clauses[i];
      const Value stands = standing(i);
      told.amount = amounts_[i];
      if (!stands.is_known()) {
        told.state = State::open;
      } else if (stands.is_yes()) {
        const auto leader = told.amount && told.amount->is_known() ? outdone_by(i) : std::nullopt;
        told.state = leader ? State::outdone : State::counted;
        if (leader) told.by.push_back(*leader);
      } else if (holds_[i].is_yes()) {
        told.state = State::overridden;
        const auto& others = clause(i).overridden_by;
        std::copy_if(others.begin(), others.end(), std::back_inserter(told.by),
                     [&](std::size_t other) { return holds_[other].is_yes(); });
      }
    }
    trace.used_fallback = block_.fallback && std::all_of(holds_.begin(), holds_.end(),
                                                         [](const Value& holds) { return holds.is_no(); });
  }

  const Rule& rule_;
  const Block& block_;
  EvaluatePart evaluate_;
  std::vector<Value> holds_;
  std::vector<Value> stands_;
  std::vector<std::optional<Value>> amounts_;
  Leaders leaders_;
};

}  // namespace

Value decide_block(const Rule& rule, EvaluatePart evaluate, BlockTrace* trace) {
  return BlockDecision(rule, evaluate).decide(trace);
}

void trace_waivers(const Block& block, EvaluatePart evaluate, BlockTrace& trace) {
  for (std::size_t i = 0; i < trace.clauses.size(); ++i) {
    const Clause& clause = block.clauses[i];
    ClauseTrace& told = trace.clauses[i];
    if (clause.waived_by.empty() || told.state != State::does_not_hold) continue;
    const std::vector<const Node*>& parts = clause.condition->operands;
    // Dice of its own cannot be thrown again to see how they fell.
    if (parts.size() != clause.waived_by.size() + 1 || (!parts[0]->throws && evaluate(*parts[0]).is_no()))
      continue;
    for (std::size_t k = 0; k < clause.waived_by.size() && told.by.empty(); ++k) {
      if (evaluate(*parts[k + 1]).is_no()) told.by.push_back(clause.waived_by[k]);
    }
    if (!told.by.empty()) told.state = State::waived;
  }
}

}  // namespace adjutant
