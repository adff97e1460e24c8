#include "engines/proof/encoding/functions.hpp"

#include "base/source/limits.hpp"
#include "engines/proof/encoding/items.hpp"
#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {
namespace {

class Application {
public:
  Application(Terms& terms, const Rule& rule, const Node& node, const std::vector<Symbolic>& operands)
      : terms_(terms), rule_(rule), node_(node), operands_(operands) {}

  Symbolic result() {
    Status status = obstacle_to();
    if (node_.function == Function::divide || node_.function == Function::remainder) {
      const Term is_by_zero = terms_.both(is_known(terms_, operands_[1].status), terms_.equal(x(1), zero));
      status = obstacle(terms_, {status, fault_in(terms_, rule_, Code::division, is_by_zero)});
    }
    return then(terms_, status, of_known());
  }

private:
  Term x(std::size_t i) const { return operands_[i].value; }
  const Symbolic& items() const { return operands_[0]; }
  const Type& type(std::size_t i) const { return node_.operands[i]->type; }
  const Type& item_type() const { return type(0).item ? *type(0).item : type(0); }

  Status obstacle_to() {
    std::vector<Status> statuses;
    for (const Symbolic& operand : operands_) {
      switch (node_.function) {
        case Function::any:
        case Function::all:
        case Function::as_pool:
        case Function::as_list:
        case Function::item:
        case Function::join:
        case Function::repeat: statuses.push_back(operand.status); break;
        case Function::count:
          statuses.push_back(then(terms_, operand.status, status_of_items(terms_, operand)));
          break;
        default: statuses.push_back(settled(terms_, operand));
      }
    }
    return obstacle(terms_, statuses);
  }

  Symbolic unless_out_of_range(Term is_out, Symbolic result) {
    return then(terms_, fault_in(terms_, rule_, Code::range, is_out), std::move(result));
  }
  Symbolic of_something(Term value) { return unless_out_of_range(terms_.equal(x(0), zero), scalar(value)); }
  Term round_up(Term number) { return terms_.times(terms_.floor(terms_.times(number, -1)), -1); }

  Term remainder() {
    const Term rest = terms_.subtract(x(0), terms_.product(x(1), terms_.floor(terms_.quotient(x(0), x(1)))));
    const Bounds& divisor = terms_.bounds(x(1));
    if (!divisor.low || *divisor.low <= 0) return rest;
    Bounds known{Number(0), divisor.high};
    if (known.high && divisor.grain == 1 && terms_.bounds(x(0)).grain == 1) known.high = *known.high - 1;
    return terms_.narrowed(rest, known);
  }

  Symbolic connect(bool decisive) {
    std::vector<Symbolic> truths;
    for (const Part& part : items().parts())
      truths.push_back(
          choose(terms_, terms_.is_positive(part.count), part.item, scalar(decisive ? no : yes)));
    return connected(terms_, truths, decisive);
  }

  Symbolic nth() {
    const Term place = terms_.plus(x(1), -1);
    const Term is_out = terms_.either(terms_.less(place, zero), terms_.at_most(x(0), place));
    return unless_out_of_range(is_out, node_.function == Function::item
                                           ? item_at(terms_, in_order(0), place)
                                           : nth_highest(terms_, items(), place, item_type()));
  }

  Symbolic keep(bool from_top, bool drops) {
    const Symbolic count = checked_count(terms_, rule_, scalar(x(1)));
    const Symbolic pool = kept(terms_, items(), count.value, from_top, drops, item_type());
    return then(terms_, count.status,
                node_.type.is(Shape::list) ? ascending(terms_, pool, item_type()) : pool);
  }

  Symbolic in_order(std::size_t i) {
    return type(i).is(Shape::pool) ? ascending(terms_, operands_[i], *type(i).item)
                                   : Symbolic{{}, x(i), operands_[i].held};
  }

  Symbolic joined() {
    std::vector<Part> parts;
    for (std::size_t i = 0; i < 2; ++i) {
      const Symbolic half = node_.type.is(Shape::list) ? in_order(i) : operands_[i];
      parts.insert(parts.end(), half.parts().begin(), half.parts().end());
    }
    if (parts.size() > limits::items) throw TooLarge();
    return items_of(std::move(parts), terms_.add(x(0), x(1)));
  }

  Symbolic repeated() {
    const Symbolic count = checked_count(terms_, rule_, scalar(x(0)));
    return then(terms_, count.status, items_of({{{{}, x(1), operands_[1].held}, count.value}}, count.value));
  }

  Term equality() {
    return are_equal(terms_, operands_[0], operands_[1], type(type(0).is(Shape::any) ? 1 : 0));
  }

  Term contains() {
    TermList matches;
    for (const Part& part : items().parts())
      matches.push_back(
          terms_.both(terms_.is_positive(part.count), are_equal(terms_, part.item, operands_[1], type(1))));
    return terms_.any(std::move(matches));
  }

  Symbolic of_known() {
    Terms& t = terms_;
    switch (node_.function) {
      case Function::negate: return scalar(t.times(x(0), -1));
      case Function::add: return scalar(t.add(x(0), x(1)));
      case Function::subtract: return scalar(t.subtract(x(0), x(1)));
      case Function::multiply: return scalar(t.product(x(0), x(1)));
      case Function::divide: return scalar(t.quotient(x(0), x(1)));
      case Function::remainder: return scalar(remainder());
      case Function::absolute: return scalar(t.narrowed(t.greatest(x(0), t.times(x(0), -1)), {Number(0)}));
      case Function::round_up: return scalar(round_up(x(0)));
      case Function::round_down: return scalar(t.floor(x(0)));
      case Function::round: return scalar(t.floor(t.plus(x(0), {1, 2})));
      case Function::clamp: return unless_out_of_range(t.less(x(2), x(1)), scalar(t.clamp(x(0), x(1), x(2))));
      case Function::logical_not: return scalar(t.negation(x(0)));
      case Function::less: return scalar(t.less(x(0), x(1)));
      case Function::at_most: return scalar(t.at_most(x(0), x(1)));
      case Function::greater: return scalar(t.less(x(1), x(0)));
      case Function::at_least: return scalar(t.at_most(x(1), x(0)));
      case Function::between: {
        const Term is_above = t.at_most(x(1), x(0));
        return scalar(t.both(is_above, t.at_most(x(0), x(2))));
      }
      case Function::rank: return scalar(t.plus(x(0), 1));
      case Function::step: {
        const Term last = t.constant(node_.type.kind->members.size() - 1);
        return scalar(t.clamp(t.add(x(0), x(1)), zero, last));
      }
      case Function::equal: return scalar(equality());
      case Function::not_equal: return scalar(t.negation(equality()));
      case Function::count: return scalar(x(0));
      case Function::sum: return scalar(sum_of(t, items()));
      case Function::average: return of_something(t.quotient(sum_of(t, items()), x(0)));
      case Function::min: return of_something(extreme_of(t, items(), false));
      case Function::max: return of_something(extreme_of(t, items(), true));
      case Function::any: return connect(true);
      case Function::all: return connect(false);
      case Function::largest_set: return scalar(largest_set(t, items(), item_type()));
      case Function::as_pool: return {{}, x(0), items().held};
      case Function::as_list: return in_order(0);
      case Function::item:
      case Function::nth_highest: return nth();
      case Function::highest: return keep(true, false);
      case Function::lowest: return keep(false, false);
      case Function::drop_highest: return keep(true, true);
      case Function::drop_lowest: return keep(false, true);
      case Function::contains: return scalar(contains());
      case Function::join: return joined();
      case Function::whole_range: return whole_range(t, x(0), x(1));
      case Function::repeat: return repeated();
    }
    return {};
  }

  Terms& terms_;
  const Rule& rule_;
  const Node& node_;
  const std::vector<Symbolic>& operands_;
};

}  // namespace

Symbolic encode_function(Terms& terms, const Rule& rule, const Node& node,
                         const std::vector<Symbolic>& operands) {
  return Application(terms, rule, node, operands).result();
}

Symbolic checked_count(Terms& terms, const Rule& rule, const Symbolic& count) {
  const Status is_negative = fault_in(terms, rule, Code::range, terms.less(count.value, zero));
  return {then(terms, count.status, is_negative), terms.greatest(count.value, zero)};
}

}  // namespace adjutant::proof
