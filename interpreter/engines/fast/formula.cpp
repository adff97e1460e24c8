#include "engines/fast/formula.hpp"

#include <algorithm>

namespace adjutant::fast {

using Form = Formula::Form;

Formula formula_of(Terms& terms, const Value& value) {
  if (!value.is_known()) return Formula::blank(value.is_unknown() ? unknown : unsure);
  if (value.has_items()) {
    if (value.items().size() > most_places) return {};
    std::vector<Formula> items;
    for (const Value& item : value.items()) items.push_back(formula_of(terms, item));
    return Formula::of(std::move(items));
  }
  Arithmetic math(terms);
  const Fraction number = math.constant(value.number());
  return {value.is_total() ? Form::total : Form::scalar, math.status(), number};
}

Term status_as_dice(Terms& terms, const Formula& formula) {
  return formula.is(Form::total) ? terms.either(formula.status, unknown) : formula.status;
}

Term settled_status(Terms& terms, const Formula& formula) {
  terms.spend(formula.items.size());
  Term inside = Term::zero;
  for (const Formula& item : formula.items)
    inside = terms.either(inside, terms.select(item.is_there, settled_status(terms, item), Term::zero));
  return terms.either(status_as_dice(terms, formula), inside);
}

Formula pick(Terms& terms, Term index, std::span<const Formula* const> options) {
  const auto is_formed = [](const Formula* option) { return !option->is(Form::blank); };
  const auto formed = std::find_if(options.begin(), options.end(), is_formed);
  const Formula& model = formed != options.end() ? **formed : *options[0];
  const Formula absent{.status = Term::zero, .is_there = Term::zero};

  std::vector<Term> statuses;
  std::vector<Term> presences;
  std::vector<Fraction> numbers;
  std::size_t places = 0;
  for (const Formula* option : options) {
    const bool is_alike = option->form == model.form;
    statuses.push_back(is_alike || !is_formed(option) ? option->status : unsure);
    presences.push_back(option->is_there);
    numbers.push_back(is_alike ? option->number : model.number);
    places = std::max(places, option->items.size());
  }
  Arithmetic math(terms);
  Formula picked{.form = model.form, .number = math.pick(index, std::move(numbers))};
  picked.status = terms.either(terms.pick(index, statuses), math.status());
  picked.is_there = terms.pick(index, presences);
  for (std::size_t place = 0; place < places; ++place) {
    std::vector<const Formula*> items;
    for (const Formula* option : options) {
      const Formula& holder = is_formed(option) ? *option : model;
      items.push_back(place < holder.items.size() ? &holder.items[place] : &absent);
    }
    picked.items.push_back(pick(terms, index, items));
  }
  return picked;
}

Formula select(Terms& terms, Term condition, const Formula& then, const Formula& otherwise) {
  if (terms.value_of(condition)) return condition == Term::zero ? otherwise : then;
  const Formula* const options[] = {&otherwise, &then};
  return pick(terms, condition, options);
}

Term same(Arithmetic& math, const Formula& a, const Formula& b, const Type& type) {
  if (!a.is(Form::items) || !b.is(Form::items)) return math.equal(a.number, b.number);
  const auto is_plain = [](const Formula& list) {
    return std::all_of(list.items.begin(), list.items.end(),
                       [](const Formula& item) { return item.is_there == Term::one; });
  };
  if (type.is(Shape::pool) || type.is(Shape::any) || !is_plain(a) || !is_plain(b)) {
    math.add_status(unsure);
    return Term::zero;
  }
  if (a.items.size() != b.items.size()) return Term::zero;
  Term all = Term::one;
  for (std::size_t i = 0; i < a.items.size(); ++i) {
    const Type& inner = type.record ? type.record->fields[i].type : *type.item;
    all = math.terms.both(all, same(math, a.items[i], b.items[i], inner));
  }
  return all;
}

Formula connect(Terms& terms, std::span<const Formula> truths, bool decisive) {
  Term decided = Term::zero;
  Term open = Term::zero;
  for (const Formula& truth : truths) {
    const Term decides = decisive ? truth.term() : terms.negation(truth.term());
    const Term counts = terms.both(truth.is_there, terms.is_zero(truth.status));
    decided = terms.either(decided, terms.both(counts, decides));
    open = terms.either(open, terms.select(truth.is_there, truth.status, Term::zero));
  }
  return Formula::of(Fraction{decisive ? decided : terms.negation(decided)},
                     terms.select(decided, Term::zero, open));
}

Formula fit_to(Terms& terms, const Type& type, Formula formula) {
  Arithmetic math(terms);
  if (formula.is(Form::scalar) && type.range) formula.number = math.within(*type.range, formula.number);
  if (type.has_items()) {
    std::vector<Addend> count;
    for (Formula& item : formula.items) {
      count.push_back({item.is_there});
      item = fit_to(terms, *type.item, std::move(item));
      // An item that does not fit is a fault of the whole list.
      math.doubt_if(terms.select(item.is_there, terms.both(item.status, unsure), Term::zero));
    }
    if (type.bound) math.doubt_if(terms.less(terms.constant(*type.bound), terms.sum(std::move(count))));
  }
  formula.status = terms.either(formula.status, math.status());
  return formula;
}

}  // namespace adjutant::fast
