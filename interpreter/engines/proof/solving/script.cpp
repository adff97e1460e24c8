// Whole numbers stand for all that has a grain, so that rounding is whole division. Products and quotients
// stay linear where one side has few enough values to be spelled out in binary.

#include "engines/proof/solving/script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <unordered_set>

namespace adjutant::proof {
namespace {

using Texts = std::vector<std::string>;

/// A term this small is opened wherever it is met.
constexpr std::uint32_t small_term = 12;
/// Z3 recurses along a formula, so a deeper one gets a name.
constexpr unsigned deepest_formula = 40;
constexpr std::int64_t most_spelled_out = std::int64_t{1} << 24;
constexpr std::array<std::string_view, 3> sort_names{"Bool", "Int", "Real"};

std::string form(std::string_view head, const Texts& parts) {
  return fmt::format("({} {})", head, fmt::join(parts, " "));
}

std::string joined_by(std::string_view head, const Texts& parts, const char* if_none) {
  return parts.empty() ? if_none : parts.size() == 1 ? parts.front() : form(head, parts);
}

/// `number` times `scale`, which is whole; or the number itself, as a real, if `scale` is 0.
std::string numeral(const Number& number, std::int64_t scale) {
  if (number.sign() < 0) return form("-", {numeral(-number, scale)});
  if (scale != 0) return (number * scale).to_text();
  if (number.is_whole()) return number.to_text() + ".0";
  return form("/", {numeral(number.numerator(), 0), numeral(number.denominator(), 0)});
}

std::string within(const std::string& subject, std::int64_t scale, Interval run) {
  if (scale != 0) {
    if (run.low) run.low = *run.low * scale;
    if (run.high) run.high = *run.high * scale;
    const KeySet wholes = KeySet({run}).tidied_for(Type::whole());
    if (wholes.empty()) return "false";
    run = wholes.intervals().front();
  }
  const std::int64_t unit = scale != 0 ? 1 : 0;
  Texts ends;
  if (run.low) ends.push_back(form(run.includes_low ? ">=" : ">", {subject, numeral(*run.low, unit)}));
  if (run.high) ends.push_back(form(run.includes_high ? "<=" : "<", {subject, numeral(*run.high, unit)}));
  return joined_by("and", ends, "true");
}

}  // namespace

std::size_t Script::open(const TermList& roots, std::size_t count) {
  TermList opened = nearest_unopened(roots, count);
  std::sort(opened.begin(), opened.end());
  for (const Term term : opened) define(term);
  return opened.size();
}

void Script::require(Term truth) {
  insist(this->truth(truth));
}

std::string Script::switch_for(Term truth) {
  std::string name = declare(Sort::truth).text;
  insist(form("=>", {name, this->truth(truth)}));
  return name;
}

void Script::clear() {
  if (written_.empty()) return;
  text_.clear();
  written_ = {};
  variables_.clear();
  closed_.clear();
  names_ = 0;
  is_nonlinear_ = false;
}

TermList Script::nearest_unopened(const TermList& roots, std::size_t count) const {
  TermList found;
  std::unordered_set<Term> seen;
  const auto meet = [&](Term term) {
    const bool is_unopened =
        !terms_[term].operands.empty() && (!written_.contains(term) || closed_.contains(term));
    if (is_unopened && seen.insert(term).second) found.push_back(term);
  };
  for (const Term root : roots) meet(root);
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Term operand : terms_[found[i]].operands) {
      if (found.size() < count || terms_[operand].size <= small_term) meet(operand);
    }
  }
  return found;
}

void Script::define(Term term) {
  Expression made = translated(term);
  unsigned depth = 0;
  for (const Term operand : terms_[term].operands) depth = std::max(depth, written(operand).depth + 1);
  if (terms_.bounds(term).is_truth() && made.sort != Sort::truth) made = {form("=", {made.text, "1"})};
  if (depth > deepest_formula) written(term);
  if (closed_.erase(term) > 0) {
    insist(form("=", {name_of(term), made.text}));
  } else {
    written_.emplace(term, Written{name(made), depth});
  }
}

/// A term that is new here gets a name, and its bounds.
const Script::Written& Script::written(Term term) {
  if (const auto known = written_.find(term); known != written_.end()) return known->second;
  const Bounds& bounds = terms_.bounds(term);
  const Sort sort = bounds.is_truth() ? Sort::truth : bounds.grain != 0 ? Sort::whole : Sort::real;
  Written& made = written_[term];
  if (terms_.is_constant(term)) {
    made = {{sort != Sort::truth ? numeral(*bounds.low, bounds.grain)
             : term == yes       ? "true"
                                 : "false",
             sort}};
    return made;
  }
  made = {declare(sort)};
  if (sort != Sort::truth) insist(within(name_of(term), bounds.grain, bounds.keys().intervals().front()));
  if (terms_.is(term, Form::variable)) {
    variables_.push_back(term);
  } else {
    closed_.insert(term);
  }
  return made;
}

Script::Expression Script::declare(Sort sort) {
  Expression made{fmt::format("t{}", ++names_), sort};
  text_ += fmt::format("(declare-const {} {})\n", made.text, sort_names[static_cast<std::size_t>(sort)]);
  return made;
}

Script::Expression Script::name(const Expression& expression) {
  if (expression.text.front() != '(') return expression;
  Expression made{fmt::format("t{}", ++names_), expression.sort};
  text_ += fmt::format("(define-fun {} () {} {})\n", made.text,
                       sort_names[static_cast<std::size_t>(made.sort)], expression.text);
  return made;
}

void Script::insist(const std::string& truth) {
  text_ += fmt::format("(assert {})\n", truth);
}

/// The term times `factor`, on the scale of numeral().
std::string Script::number(Term term, std::int64_t scale, const Number& factor) {
  if (terms_.is_constant(term)) return numeral(terms_.number(term) * factor, scale);
  const Expression& own = written(term).expression;
  if (own.sort == Sort::truth) return form("ite", {own.text, numeral(factor, scale), numeral(0, scale)});
  const std::string text = scale == 0 && own.sort == Sort::whole ? form("to_real", {own.text}) : own.text;
  const Number each = factor / std::max<std::int64_t>(1, grain(term));
  return each * std::max<std::int64_t>(1, scale) == 1 ? text : form("*", {numeral(each, scale), text});
}

std::string Script::among(Term subject, const KeySet& keys) {
  const Bounds& bounds = terms_.bounds(subject);
  const std::string text = number(subject, bounds.grain);
  Texts runs;
  for (Interval run : keys.intervals()) {
    if (run.low && run.includes_low && bounds.is_at_least(*run.low)) run.low.reset();
    if (run.high && run.includes_high && bounds.is_at_most(*run.high)) run.high.reset();
    runs.push_back(within(text, bounds.grain, run));
  }
  return joined_by("or", runs, "false");
}

/// `other` times the term, where the term is on the scale of its own grain.
std::string Script::times(Term term, const Expression& other) {
  const std::int64_t unit = other.sort == Sort::whole ? 1 : 0;
  const Bounds& bounds = terms_.bounds(term);
  const std::string own = number(term, bounds.grain);
  if (bounds.count().value_or(INT64_MAX) > most_spelled_out) {
    is_nonlinear_ = true;
    return form("*", {unit == 0 && bounds.grain != 0 ? form("to_real", {own}) : own, other.text});
  }
  const auto other_times = [&](const Number& factor) {
    return form("*", {numeral(factor, unit), other.text});
  };
  const Number low = (*bounds.low * bounds.grain).rounded_up();
  Texts spelled{numeral(low, 1)};
  Texts result{other_times(low)};
  for (std::int64_t weight = 1; weight < *bounds.count(); weight *= 2) {
    const std::string bit = declare(Sort::truth).text;
    spelled.push_back(form("ite", {bit, numeral(weight, 1), "0"}));
    result.push_back(form("ite", {bit, other_times(weight), numeral(0, unit)}));
  }
  insist(form("=", {own, joined_by("+", spelled, "")}));
  return joined_by("+", result, "");
}

std::string Script::product(Term a, Term b, std::int64_t scale) {
  if (terms_.bounds(b).count().value_or(INT64_MAX) < terms_.bounds(a).count().value_or(INT64_MAX))
    std::swap(a, b);
  if (scale != 0) return times(a, name({number(b, grain(b)), Sort::whole}));
  return times(a, name({number(b, 0, Number(1) / std::max<std::int64_t>(1, grain(a))), Sort::real}));
}

std::string Script::quotient(Term term, Term a, Term b) {
  const Expression result = declare(Sort::real);
  const std::string undone = form("=", {times(b, result), number(a, 0, std::max<std::int64_t>(1, grain(b)))});
  const std::string is_by_zero = form("=", {number(b, grain(b)), numeral(0, grain(b))});
  insist(form("ite", {is_by_zero, form("=", {result.text, "0.0"}), undone}));
  insist(within(result.text, 0, terms_.bounds(term).keys().intervals().front()));
  return result.text;
}

std::string Script::floor(Term term) {
  if (grain(term) != 0) return form("div", {number(term, grain(term)), numeral(grain(term), 1)});
  std::string result = declare(Sort::whole).text;
  const std::string real = form("to_real", {result});
  insist(form("<=", {real, number(term, 0)}));
  insist(form("<", {number(term, 0), form("+", {real, "1.0"})}));
  return result;
}

std::string Script::looked_up(Term term) {
  const std::int64_t scale = grain(term);
  std::string result = declare(scale != 0 ? Sort::whole : Sort::real).text;
  insist(within(result, scale, terms_.bounds(term).keys().intervals().front()));
  for (const auto& [value, places] : places_by_number(terms_[term].numbers))
    insist(form("=", {among(terms_[term].operands[0], places), form("=", {result, numeral(value, scale)})}));
  return result;
}

Script::Expression Script::translated(Term term) {
  const TermData& data = terms_[term];
  const TermList& operands = data.operands;
  const std::int64_t scale = grain(term);
  const Sort sort = scale != 0 ? Sort::whole : Sort::real;
  const auto x = [&](std::size_t i) { return number(operands[i], scale); };
  Texts parts;
  switch (data.form) {
    case Form::constant:
    case Form::variable: return written(term).expression;
    case Form::among: return {among(operands[0], data.keys)};
    case Form::negation: return {form("not", {truth(operands[0])})};
    case Form::all:
    case Form::any:
      for (const Term operand : operands) parts.push_back(truth(operand));
      return {form(data.form == Form::all ? "and" : "or", parts)};
    case Form::choice:
      if (!terms_.bounds(term).is_truth()) return {form("ite", {truth(operands[0]), x(1), x(2)}), sort};
      return {form("ite", {truth(operands[0]), truth(operands[1]), truth(operands[2])})};
    case Form::product: return {product(operands[0], operands[1], scale), sort};
    case Form::quotient: return {quotient(term, operands[0], operands[1]), sort};
    case Form::floor: return {floor(operands[0]), sort};
    case Form::least:
    case Form::greatest:
      return {form("ite", {form(data.form == Form::least ? "<=" : ">=", {x(0), x(1)}), x(0), x(1)}), sort};
    case Form::lookup: return {looked_up(term), sort};
    case Form::narrowed: insist(within(x(0), scale, data.keys.intervals().front())); return {x(0), sort};
    case Form::capped: {
      const std::int64_t shared = common_grain(scale, grain(operands[1]));
      insist(form("<=", {number(operands[0], shared), number(operands[1], shared)}));
      return {x(0), sort};
    }
    case Form::sum: break;
  }
  for (std::size_t i = 0; i < operands.size(); ++i)
    parts.push_back(number(operands[i], scale, data.numbers[i]));
  parts.push_back(numeral(data.numbers.back(), scale));
  return {form("+", parts), sort};
}

}  // namespace adjutant::proof
