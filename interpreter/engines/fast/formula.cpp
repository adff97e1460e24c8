#include "engines/fast/formula.hpp"

#include <algorithm>

namespace adjutant::fast {

using Form = Formula::Form;

Formula formula_of(Wires& wires, const Value& value) {
  if (!value.is_known()) return Formula::blank(value.is_unknown() ? unknown : unsure);
  if (value.has_items()) {
    if (value.items().size() > most_places) return {};
    std::vector<Formula> items;
    for (const Value& item : value.items()) items.push_back(formula_of(wires, item));
    return Formula::of(std::move(items));
  }
  Arithmetic math(wires);
  const Fraction number = math.constant(value.number());
  return {value.is_total() ? Form::total : Form::scalar, math.status(), number};
}

Wire status_as_dice(Wires& wires, const Formula& formula) {
  return formula.is(Form::total) ? wires.either(formula.status, unknown) : formula.status;
}

Wire settled_status(Wires& wires, const Formula& formula) {
  wires.spend(formula.items.size());
  Wire inside = Wire::zero;
  for (const Formula& item : formula.items)
    inside = wires.either(inside, wires.select(item.is_there, settled_status(wires, item), Wire::zero));
  return wires.either(status_as_dice(wires, formula), inside);
}

Formula pick(Wires& wires, Wire index, std::span<const Formula* const> options) {
  const auto is_formed = [](const Formula* option) { return !option->is(Form::blank); };
  const auto formed = std::find_if(options.begin(), options.end(), is_formed);
  const Formula& model = formed != options.end() ? **formed : *options[0];
  const Formula absent{.status = Wire::zero, .is_there = Wire::zero};

  std::vector<Wire> statuses;
  std::vector<Wire> presences;
  std::vector<Fraction> numbers;
  std::size_t places = 0;
  for (const Formula* option : options) {
    const bool is_alike = option->form == model.form;
    statuses.push_back(is_alike || !is_formed(option) ? option->status : unsure);
    presences.push_back(option->is_there);
    numbers.push_back(is_alike ? option->number : model.number);
    places = std::max(places, option->items.size());
  }
  Arithmetic math(wires);
  Formula picked{.form = model.form, .number = math.pick(index, std::move(numbers))};
  picked.status = wires.either(wires.pick(index, statuses), math.status());
  picked.is_there = wires.pick(index, presences);
  for (std::size_t place = 0; place < places; ++place) {
    std::vector<const Formula*> items;
    for (const Formula* option : options) {
      const Formula& holder = is_formed(option) ? *option : model;
      items.push_back(place < holder.items.size() ? &holder.items[place] : &absent);
    }
    picked.items.push_back(pick(wires, index, items));
  }
  return picked;
}

Formula select(Wires& wires, Wire condition, const Formula& then, const Formula& otherwise) {
  if (wires.value_of(condition)) return condition == Wire::zero ? otherwise : then;
  const Formula* const options[] = {&otherwise, &then};
  return pick(wires, condition, options);
}

Wire same(Arithmetic& math, const Formula& a, const Formula& b, const Type& type) {
  if (!a.is(Form::items) || !b.is(Form::items)) return math.equal(a.number, b.number);
  const auto is_plain = [](const Formula& list) {
    return std::all_of(list.items.begin(), list.items.end(),
                       [](const Formula& item) { return item.is_there == Wire::one; });
  };
  if (type.is(Shape::pool) || type.is(Shape::any) || !is_plain(a) || !is_plain(b)) {
    math.add_status(unsure);
    return Wire::zero;
  }
  if (a.items.size() != b.items.size()) return Wire::zero;
  Wire all = Wire::one;
  for (std::size_t i = 0; i < a.items.size(); ++i) {
    const Type& inner = type.record ? type.record->fields[i].type : *type.item;
    all = math.wires.both(all, same(math, a.items[i], b.items[i], inner));
  }
  return all;
}

Formula connect(Wires& wires, std::span<const Formula> truths, bool decisive) {
  Wire decided = Wire::zero;
  Wire open = Wire::zero;
  for (const Formula& truth : truths) {
    const Wire decides = decisive ? truth.wire() : wires.negation(truth.wire());
    const Wire counts = wires.both(truth.is_there, wires.is_zero(truth.status));
    decided = wires.either(decided, wires.both(counts, decides));
    open = wires.either(open, wires.select(truth.is_there, truth.status, Wire::zero));
  }
  return Formula::of(Fraction{decisive ? decided : wires.negation(decided)},
                     wires.select(decided, Wire::zero, open));
}

Formula fit_to(Wires& wires, const Type& type, Formula formula) {
  Arithmetic math(wires);
  if (formula.is(Form::scalar) && type.range) formula.number = math.within(*type.range, formula.number);
  if (type.has_items()) {
    std::vector<Addend> count;
    for (Formula& item : formula.items) {
      count.push_back({item.is_there});
      item = fit_to(wires, *type.item, std::move(item));
      // An item that does not fit is a fault of the whole list.
      math.doubt_if(wires.select(item.is_there, wires.both(item.status, unsure), Wire::zero));
    }
    if (type.bound) math.doubt_if(wires.less(wires.constant(*type.bound), wires.sum(std::move(count))));
  }
  formula.status = wires.either(formula.status, math.status());
  return formula;
}

}  // namespace adjutant::fast
