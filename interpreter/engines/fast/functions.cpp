// The built-in functions, as graph/built_ins.cpp gives their meaning.

#include <algorithm>

#include "analysis/graph/built_ins.hpp"
#include "engines/fast/formula.hpp"

namespace adjutant::fast {
namespace {

/// Ranking sets each item against each other one.
constexpr std::size_t most_ranked = 32;

/// One `apply` node, none of whose operands is blank.
class Applying {
public:
  Applying(Wires& wires, const Node& node, std::span<const Formula> operands)
      : wires_(wires), math_(wires), node_(node), operands_(operands) {}

  Formula run() {
    require_operands();
    Formula result = of_known();
    result.status = wires_.either(result.status, math_.status());
    return result;
  }

private:
  Fraction x(std::size_t i) const { return operands_[i].number; }
  Wire whole(std::size_t i) const { return operands_[i].wire(); }
  const std::vector<Formula>& items() const { return operands_[0].items; }
  static Formula number(Fraction x) { return Formula::of(x); }
  static Formula truth(Wire wire) { return Formula::of(Fraction{wire}); }

  void require_operands() {
    const Function function = node_.function;
    const Needs needs = built_in_for(function).needs;
    const bool reads_items = needs == Needs::all || needs == Needs::all_fields;
    for (const Formula& operand : operands_) {
      if (needs == Needs::operands || (function == Function::sum && operand.is(Formula::Form::total))) {
        math_.add_status(operand.status);
      } else {
        math_.add_status(reads_items ? settled_status(wires_, operand) : status_as_dice(wires_, operand));
      }
    }
  }

  Wire count_of(const std::vector<Formula>& list) {
    std::vector<Addend> there;
    there.reserve(list.size());
    for (const Formula& item : list) there.push_back({item.is_there});
    return wires_.sum(std::move(there));
  }

  Formula counted() {
    for (const Formula& item : items())
      math_.add_status(wires_.select(item.is_there, item.status, Wire::zero));
    return number({count_of(items())});
  }

  Fraction summed() {
    if (operands_[0].is(Formula::Form::total)) return x(0);
    std::vector<Fraction> addends;
    for (const Formula& item : items()) addends.push_back(math_.select(item.is_there, item.number, {}));
    return math_.sum(addends);
  }

  Fraction extreme() {
    Fraction best = items().empty() ? Fraction{} : items()[0].number;
    Wire any = Wire::zero;
    for (const Formula& item : items()) {
      const Fraction better = node_.function == Function::min ? math_.least(best, item.number)
                                                              : math_.greatest(best, item.number);
      best = math_.select(item.is_there, math_.select(any, better, item.number), best);
      any = wires_.either(any, item.is_there);
    }
    math_.doubt_if(wires_.negation(any));
    return best;
  }

  /// For each item, how many of those that are there come before it.
  template <class ComesBefore>
  std::vector<Wire> ranks(const ComesBefore& comes_before) {
    std::vector<Wire> ranks(items().size(), Wire::zero);
    if (items().size() > most_ranked) {
      math_.add_status(unsure);
      return ranks;
    }
    for (std::size_t i = 0; i < items().size(); ++i) {
      std::vector<Addend> before;
      for (std::size_t j = 0; j < items().size(); ++j) {
        if (j != i) before.push_back({wires_.both(items()[j].is_there, comes_before(j, i))});
      }
      ranks[i] = wires_.sum(std::move(before));
    }
    return ranks;
  }

  std::vector<Wire> ranks_by_size(bool highest_first) {
    return ranks([&](std::size_t j, std::size_t i) {
      const Fraction low = items()[highest_first ? i : j].number;
      const Fraction high = items()[highest_first ? j : i].number;
      return j < i ? math_.at_most(low, high) : math_.less(low, high);
    });
  }

  Formula kept() {
    const Function function = node_.function;
    const bool keeps = function == Function::highest || function == Function::lowest;
    const auto places = ranks_by_size(function == Function::highest || function == Function::drop_highest);
    math_.doubt_if(wires_.less(whole(1), Wire::zero));
    std::vector<Formula> pool = items();
    for (std::size_t i = 0; i < pool.size(); ++i) {
      const Wire is_meant = wires_.less(places[i], whole(1));
      pool[i].is_there = wires_.both(pool[i].is_there, keeps ? is_meant : wires_.negation(is_meant));
    }
    return Formula::of(std::move(pool));
  }

  Formula nth() {
    if (items().empty()) return {};
    math_.doubt_if(wires_.either(wires_.less(whole(1), Wire::one), wires_.less(count_of(items()), whole(1))));
    Wire index = math_.subtract(x(1), {Wire::one}).numerator;
    const bool has_holes = std::any_of(items().begin(), items().end() - 1,
                                       [](const Formula& item) { return item.is_there != Wire::one; });
    if (node_.function == Function::nth_highest || has_holes) {
      const auto places =
          node_.function == Function::nth_highest
              ? ranks_by_size(true)
              : ranks([](std::size_t j, std::size_t i) { return j < i ? Wire::one : Wire::zero; });
      std::vector<Addend> found;
      for (std::size_t i = 0; i < places.size(); ++i) {
        found.push_back(
            {wires_.both(items()[i].is_there, wires_.equal(places[i], index)), static_cast<std::int64_t>(i)});
      }
      index = wires_.sum(std::move(found));
    }
    std::vector<const Formula*> options;
    for (const Formula& item : items()) options.push_back(&item);
    Formula picked = pick(wires_, index, options);
    picked.is_there = Wire::one;
    return picked;
  }

  Formula largest_set() {
    if (items().empty()) return number({});
    const Type& type = *node_.operands[0]->type.item;
    const auto twins =
        ranks([&](std::size_t j, std::size_t i) { return same(math_, items()[j], items()[i], type); });
    Wire largest = Wire::zero;
    for (std::size_t i = 0; i < twins.size(); ++i) {
      const Wire set = wires_.sum({{twins[i]}}, 1);
      largest = wires_.greatest(largest, wires_.select(items()[i].is_there, set, Wire::zero));
    }
    return number({largest});
  }

  Formula contained() {
    Wire found = Wire::zero;
    for (const Formula& item : items()) {
      const Wire is_it = same(math_, item, operands_[1], node_.operands[1]->type);
      found = wires_.either(found, wires_.both(item.is_there, is_it));
    }
    return truth(found);
  }

  Formula joined() {
    std::vector<Formula> all = items();
    all.insert(all.end(), operands_[1].items.begin(), operands_[1].items.end());
    return all.size() <= most_places ? Formula::of(std::move(all)) : Formula{};
  }

  /// The first `count` of `item_at(0)`, `item_at(1)`… A count that may be large gets a few places.
  template <class ItemAt>
  Formula first(Wire count, const ItemAt& item_at) {
    constexpr std::int64_t few = 24;
    const std::int64_t most = wires_[count].high;
    const std::int64_t places = most <= static_cast<std::int64_t>(most_places) ? most : few;
    math_.doubt_if(wires_.less(wires_.constant(places), count));
    std::vector<Formula> list;
    for (std::int64_t i = 0; i < places; ++i) {
      list.push_back(item_at(i));
      wires_.spend(list.back().items.size());
      list.back().is_there = wires_.less(wires_.constant(i), count);
    }
    return Formula::of(std::move(list));
  }

  Formula of_known() {
    switch (node_.function) {
      case Function::negate: return number(math_.negated(x(0)));
      case Function::add: return number(math_.sum({x(0), x(1)}));
      case Function::subtract: return number(math_.subtract(x(0), x(1)));
      case Function::multiply: return number(math_.multiply(x(0), x(1)));
      case Function::divide: return number(math_.divide(x(0), x(1)));
      case Function::remainder:
        return number(
            math_.subtract(x(0), math_.multiply(x(1), math_.rounded_down(math_.divide(x(0), x(1))))));
      case Function::absolute:
        return number({wires_.greatest(wires_.greatest(whole(0), math_.negated(x(0)).numerator), Wire::zero),
                       x(0).denominator});
      case Function::round_up: return number(math_.rounded_up(x(0)));
      case Function::round_down: return number(math_.rounded_down(x(0)));
      case Function::round: return number(math_.rounded_down(math_.sum({x(0), {Wire::one, Wire::two}})));
      case Function::clamp:
        math_.doubt_if(math_.less(x(2), x(1)));
        return number(math_.least(math_.greatest(x(0), x(1)), x(2)));
      case Function::logical_not: return truth(wires_.negation(whole(0)));
      case Function::less: return truth(math_.less(x(0), x(1)));
      case Function::at_most: return truth(math_.at_most(x(0), x(1)));
      case Function::greater: return truth(math_.less(x(1), x(0)));
      case Function::at_least: return truth(math_.at_most(x(1), x(0)));
      case Function::between: return truth(wires_.both(math_.at_most(x(1), x(0)), math_.at_most(x(0), x(2))));
      case Function::rank: return number(math_.sum({x(0), {Wire::one}}));
      case Function::step: {
        const auto last = static_cast<std::int64_t>(node_.type.kind->members.size()) - 1;
        return number({wires_.clamp(math_.sum({x(0), x(1)}).numerator, 0, last)});
      }
      case Function::equal: return truth(same(math_, operands_[0], operands_[1], node_.operands[0]->type));
      case Function::not_equal:
        return truth(wires_.negation(same(math_, operands_[0], operands_[1], node_.operands[0]->type)));
      case Function::count: return counted();
      case Function::sum: return number(summed());
      case Function::average: return number(math_.divide(summed(), {count_of(items())}));
      case Function::min:
      case Function::max: return number(extreme());
      case Function::any: return connect(wires_, items(), true);
      case Function::all: return connect(wires_, items(), false);
      case Function::largest_set: return largest_set();
      case Function::as_pool: return Formula::of(items());
      // It would have to be put in order.
      case Function::as_list: return {};
      case Function::item:
      case Function::nth_highest: return nth();
      case Function::highest:
      case Function::lowest:
      case Function::drop_highest:
      case Function::drop_lowest: return kept();
      case Function::contains: return contained();
      case Function::join: return joined();
      case Function::whole_range:
        return first(math_.sum({x(1), math_.negated(x(0)), {Wire::one}}).numerator, [&](std::int64_t i) {
          return number(math_.sum({x(0), {wires_.constant(i)}}));
        });
      case Function::repeat:
        math_.doubt_if(wires_.less(whole(0), Wire::zero));
        return first(whole(0), [&](std::int64_t /*place*/) { return operands_[1]; });
    }
    return {};
  }

  Wires& wires_;
  Arithmetic math_;
  const Node& node_;
  std::span<const Formula> operands_;
};

}  // namespace

Formula apply_to(Wires& wires, const Node& node, std::span<const Formula> operands) {
  const auto is_blank = [](const Formula& operand) { return operand.is(Formula::Form::blank); };
  if (std::none_of(operands.begin(), operands.end(), is_blank)) return Applying(wires, node, operands).run();
  const bool divides = built_in_for(node.function).faults == Faults::if_second_is_zero;
  Wire status = divides ? unsure : Wire::zero;
  for (const Formula& operand : operands) status = wires.either(status, settled_status(wires, operand));
  return Formula::blank(status);
}

}  // namespace adjutant::fast
