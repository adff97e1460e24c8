#include "engines/proof/encoding/symbolic.hpp"

#include <algorithm>
#include <unordered_set>

namespace adjutant::proof {
namespace {

constexpr std::int64_t causes_per_rule = 8;

bool is_never_known(const Status& status) {
  return status.unknown == yes || status.fault == yes;
}

Term choose_cause(Terms& terms, Term condition, const Status& a, const Status& b) {
  if (a.fault == no || b.fault == no) return a.fault == no ? b.cause : a.cause;
  return terms.choice(condition, a.cause, b.cause);
}

/// Whether some branch of the term is that number, whatever leads there.
bool may_be(const Terms& terms, Term cause, const Number& wanted) {
  std::unordered_set<Term> seen;
  for (TermList waiting{cause}; !waiting.empty();) {
    const Term term = waiting.back();
    waiting.pop_back();
    const Bounds& bounds = terms.bounds(term);
    if (wanted < *bounds.low || wanted > *bounds.high || !seen.insert(term).second) continue;
    if (!terms.is(term, Form::choice)) return true;
    waiting.insert(waiting.end(), terms[term].operands.begin() + 1, terms[term].operands.end());
  }
  return false;
}

void add_leaves(Terms& terms, const Symbolic& symbol, Term is_there, TermList& leaves) {
  leaves.push_back(fault_code(terms, only_if(terms, is_there, symbol.status)));
  leaves.push_back(terms.both(is_there, is_unknown(terms, symbol.status)));
  const Term tells = terms.both(is_there, is_known(terms, symbol.status));
  leaves.push_back(terms.choice(tells, symbol.value, zero));
  for (const Part& part : symbol.parts()) {
    leaves.push_back(terms.choice(tells, part.count, zero));
    add_leaves(terms, part.item, terms.both(tells, terms.is_positive(part.count)), leaves);
  }
}

}  // namespace

const std::vector<Part>& Symbolic::parts() const {
  static const std::vector<Part> none;
  return held ? *held : none;
}

const Symbolic& Symbolic::field(std::size_t place) const {
  // Only a record that is never known has no fields.
  static const Symbolic unknown = lacking({.unknown = yes});
  return place < parts().size() ? parts()[place].item : unknown;
}

Symbolic record_of(const std::vector<Symbolic>& fields) {
  std::vector<Part> parts;
  parts.reserve(fields.size());
  for (const Symbolic& field : fields) parts.push_back({field});
  return items_of(std::move(parts), zero);
}

Symbolic items_of(std::vector<Part> parts, Term size) {
  std::erase_if(parts, [](const Part& part) { return part.count == zero; });
  return {{}, size, std::make_shared<const std::vector<Part>>(std::move(parts))};
}

Symbolic symbol_of(Terms& terms, const Value& value, const Type& type) {
  if (value.is_scalar()) return scalar(terms.constant(value.number()));
  if (!value.has_items()) return lacking({.unknown = yes});
  const std::vector<Value>& items = value.items();
  std::vector<Part> parts;
  if (type.is(Shape::record)) {
    for (std::size_t i = 0; i < items.size(); ++i)
      parts.push_back({symbol_of(terms, items[i], type.record->fields[i].type)});
    return items_of(std::move(parts), zero);
  }
  for (std::size_t first = 0, last = 0; first < items.size(); first = last) {
    while (last < items.size() && items[last] == items[first]) ++last;
    parts.push_back({symbol_of(terms, items[first], *type.item), terms.constant(last - first)});
  }
  return items_of(std::move(parts), terms.constant(items.size()));
}

Number cause_of(const Rule* rule, Code code) {
  const std::int64_t place = static_cast<std::int64_t>(code) - static_cast<std::int64_t>(Code::gap);
  return (rule != nullptr ? static_cast<std::int64_t>(rule->declared().id) + 1 : -1) * causes_per_rule +
         place;
}

Bounds any_cause(const Graph& graph) {
  return {cause_of(nullptr, Code::gap), cause_of(graph.rules.back().get(), Code::division)};
}

Status fault_in(Terms& terms, const Rule& rule, Code code, Term when) {
  if (when == no) return {};
  return {no, when, terms.constant(cause_of(rule.in_library ? nullptr : &rule, code))};
}

Term is_fault(Terms& terms, const Status& status, const Number& cause) {
  if (status.fault == no || !may_be(terms, status.cause, cause)) return no;
  return terms.both(status.fault, terms.among(status.cause, KeySet::only(cause)));
}

Term fault_code(Terms& terms, const Status& status) {
  if (status.fault == no) return zero;
  return terms.choice(status.fault, terms.plus(terms.remainder(status.cause, causes_per_rule), 1), zero);
}

Status returned_to(Terms& terms, const Rule& caller, Status status) {
  if (status.fault == no || caller.in_library || terms.bounds(status.cause).is_at_least(0)) return status;
  const Term cause = status.cause;
  status.cause = terms.greatest(cause, zero);
  for (const Code code : {Code::gap, Code::overlap, Code::conflict, Code::range, Code::division}) {
    const Term is_this = is_fault(terms, {no, yes, cause}, cause_of(nullptr, code));
    status.cause = terms.choice(is_this, terms.constant(cause_of(&caller, code)), status.cause);
  }
  return status;
}

Term is_known(Terms& terms, const Status& status) {
  return terms.both(terms.negation(status.fault), terms.negation(status.unknown));
}

Term is_unknown(Terms& terms, const Status& status) {
  return terms.unless(status.unknown, status.fault);
}

Term is_yes(Terms& terms, const Symbolic& truth) {
  return terms.both(is_known(terms, truth.status), truth.value);
}

Term is_no(Terms& terms, const Symbolic& truth) {
  return terms.unless(is_known(terms, truth.status), truth.value);
}

Term may_be_yes(Terms& terms, const Symbolic& truth) {
  return terms.unless(terms.either(truth.status.unknown, truth.value), truth.status.fault);
}

Status only_if(Terms& terms, Term condition, const Status& status) {
  return {terms.both(condition, status.unknown), terms.both(condition, status.fault), status.cause};
}

Status obstacle(Terms& terms, const std::vector<Status>& statuses) {
  TermList unknowns;
  TermList faults;
  Status later;
  for (auto status = statuses.rbegin(); status != statuses.rend(); ++status) {
    if (status->unknown != no) unknowns.push_back(status->unknown);
    if (status->fault == no) continue;
    faults.push_back(status->fault);
    later = {no, yes, choose_cause(terms, status->fault, *status, later)};
  }
  return {terms.any(std::move(unknowns)), terms.any(std::move(faults)), later.cause};
}

Status then(Terms& terms, const Status& first, const Status& second) {
  if (first.is_clear() || second.is_clear()) return first.is_clear() ? second : first;
  return {terms.either(first.unknown, second.unknown),
          terms.either(first.fault, terms.unless(second.fault, first.unknown)),
          choose_cause(terms, first.fault, first, second)};
}

Symbolic then(Terms& terms, const Status& first, Symbolic second) {
  second.status = then(terms, first, second.status);
  return second;
}

Status status_of_items(Terms& terms, const Symbolic& symbol) {
  std::vector<Status> statuses;
  for (const Part& part : symbol.parts()) {
    if (!part.item.status.is_clear())
      statuses.push_back(only_if(terms, terms.is_positive(part.count), part.item.status));
  }
  return obstacle(terms, statuses);
}

Status settled(Terms& terms, const Symbolic& symbol) {
  std::vector<Status> statuses;
  for (const Part& part : symbol.parts()) {
    const Status inner = settled(terms, part.item);
    if (!inner.is_clear()) statuses.push_back(only_if(terms, terms.is_positive(part.count), inner));
  }
  return statuses.empty() ? symbol.status : then(terms, symbol.status, obstacle(terms, statuses));
}

Symbolic choose(Terms& terms, Term condition, const Symbolic& a, const Symbolic& b) {
  if (condition == yes || condition == no) return condition == yes ? a : b;
  const Status status{terms.choice(condition, a.status.unknown, b.status.unknown),
                      terms.choice(condition, a.status.fault, b.status.fault),
                      choose_cause(terms, condition, a.status, b.status)};
  if (is_never_known(a.status)) return {status, b.value, b.held};
  if (is_never_known(b.status)) return {status, a.value, a.held};
  const Term value = terms.choice(condition, a.value, b.value);
  if (a.held == b.held) return {status, value, a.held};
  std::vector<Part> parts(std::max(a.parts().size(), b.parts().size()));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Part* left = i < a.parts().size() ? &a.parts()[i] : nullptr;
    const Part* right = i < b.parts().size() ? &b.parts()[i] : nullptr;
    parts[i].item = left == nullptr    ? right->item
                    : right == nullptr ? left->item
                                       : choose(terms, condition, left->item, right->item);
    parts[i].count =
        terms.choice(condition, left != nullptr ? left->count : zero, right != nullptr ? right->count : zero);
  }
  return {status, value, std::make_shared<const std::vector<Part>>(std::move(parts))};
}

Symbolic negated(Terms& terms, Symbolic truth) {
  truth.value = terms.negation(truth.value);
  return truth;
}

Symbolic connected(Terms& terms, const std::vector<Symbolic>& operands, bool decisive) {
  TermList values;
  bool is_clear = true;
  for (const Symbolic& operand : operands) {
    values.push_back(operand.value);
    is_clear = is_clear && operand.status.is_clear();
  }
  const Term value = decisive ? terms.any(std::move(values)) : terms.all(std::move(values));
  if (is_clear) return scalar(value);
  TermList deciders;
  TermList unknowns;
  std::vector<Status> faults;
  for (const Symbolic& operand : operands) {
    deciders.push_back(decisive ? is_yes(terms, operand) : is_no(terms, operand));
    unknowns.push_back(is_unknown(terms, operand.status));
    faults.push_back({no, operand.status.fault, operand.status.cause});
  }
  const Status unknown{terms.any(std::move(unknowns))};
  const Term is_open = terms.negation(terms.any(std::move(deciders)));
  return {only_if(terms, is_open, then(terms, unknown, obstacle(terms, faults))), value};
}

Symbolic first_of(Terms& terms, const std::vector<Offer>& offers) {
  std::optional<Symbolic> later;
  for (auto offer = offers.rbegin(); offer != offers.rend(); ++offer) {
    if (offer->guard != no)
      later = later ? choose(terms, offer->guard, offer->symbol, *later) : offer->symbol;
  }
  return later.value_or(lacking({.unknown = yes}));
}

bool is_loose(const Terms& terms, const Symbolic& symbol) {
  for (const Term term : {symbol.value, symbol.status.unknown, symbol.status.fault, symbol.status.cause}) {
    if (terms[term].is_loose) return true;
  }
  return std::any_of(symbol.parts().begin(), symbol.parts().end(), [&](const Part& part) {
    return terms[part.count].is_loose || is_loose(terms, part.item);
  });
}

TermList leaves_of(Terms& terms, const Symbolic& symbol) {
  TermList leaves;
  add_leaves(terms, symbol, yes, leaves);
  return leaves;
}

Term are_equal(Terms& terms, const TermList& a, const TermList& b) {
  if (a.size() != b.size()) return no;
  TermList equalities;
  for (std::size_t i = 0; i < a.size(); ++i) equalities.push_back(terms.equal(a[i], b[i]));
  return terms.all(std::move(equalities));
}

void spell(const Symbolic& symbol, TermList& spelling) {
  spelling.insert(spelling.end(), {symbol.status.unknown, symbol.status.fault, symbol.status.cause,
                                   symbol.value, static_cast<Term>(symbol.parts().size())});
  for (const Part& part : symbol.parts()) {
    spelling.push_back(part.count);
    spell(part.item, spelling);
  }
}

}  // namespace adjutant::proof
