// The only file that sees Z3. A term with a grain goes over as a whole number, the term times its grain, so
// that rounding is whole division. Products and quotients stay linear where one side has few enough values
// to be spelled out in binary.

#include "engines/proof/solver.hpp"

#include <z3++.h>

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_set>

#include "engines/proof/limits.hpp"

namespace adjutant::proof {
namespace {

/// A term this small is opened wherever it is met.
constexpr std::uint32_t small_term = 12;
/// Z3 recurses along a formula, so a deeper one gets a name.
constexpr unsigned deepest_formula = 40;
constexpr std::int64_t most_spelled_out = std::int64_t{1} << 24;

constexpr std::uint64_t work_per_term = 400;
constexpr std::uint64_t work_per_check = 10'000;
constexpr std::uint64_t work_per_step = 12;

Number parse_fraction(std::string_view text) {
  if (text.front() == '-') return -parse_fraction(text.substr(1));
  const std::size_t line = text.find('/');
  if (line == std::string_view::npos) return Integer::parse(text);
  return {Integer::parse(text.substr(0, line)), Integer::parse(text.substr(line + 1))};
}

}  // namespace

class Solver::Session {
public:
  explicit Session(const Terms& terms) : terms_(terms), solver_(context_, z3::solver::simple()) {}

  void clear() {
    if (formulas_.empty()) return;
    model_.reset();
    formulas_.clear();
    closed.clear();
    variables.clear();
    solver_ = z3::solver(context_, z3::solver::simple());
    share_ = 0;
  }

  std::size_t open(const TermList& roots, std::size_t count) {
    TermList opened = nearest_unopened(roots, count);
    std::sort(opened.begin(), opened.end());
    for (const Term term : opened) define(term);
    return opened.size();
  }

  void require(Term term) { solver_.add(truth(term)); }

  Answer check(Term goal, double share) {
    if (share != share_) limit_to(share_ = share);
    z3::expr_vector assumed(context_);
    assumed.push_back(fresh(context_.bool_sort()));
    solver_.add(z3::implies(assumed[0], truth(goal)));
    const z3::check_result result = solver_.check(assumed);
    if (result == z3::sat) model_ = solver_.get_model();
    return result == z3::sat ? Answer::found : result == z3::unsat ? Answer::none : Answer::undecided;
  }

  std::optional<Number> value(Term term) const {
    const z3::expr found = model_->eval(formulas_.at(term).expr, true);
    if (found.is_bool()) return found.is_true() ? 1 : 0;
    std::string text;
    if (found.is_algebraic() || !found.is_numeral(text)) return std::nullopt;
    return parse_fraction(text) / std::max<std::int64_t>(1, grain(term));
  }

  /// The steps taken since it was last asked.
  std::uint64_t take_steps() {
    const z3::stats stats = solver_.statistics();
    for (unsigned i = 0; i < stats.size(); ++i) {
      if (stats.key(i) != "rlimit count" || !stats.is_uint(i)) continue;
      const unsigned before = std::exchange(steps_, stats.uint_value(i));
      return steps_ - before;
    }
    return 0;
  }

  TermList variables;
  std::set<Term> closed;

private:
  struct Formula {
    z3::expr expr;
    unsigned depth = 0;
  };

  void limit_to(double share) {
    const auto capped = [](double amount) { return static_cast<unsigned>(std::clamp(amount, 1.0, 4e9)); };
    z3::params limits(context_);
    limits.set("rlimit", capped(most::solver_steps * share));
    limits.set("timeout", capped(most::solver_seconds * 1000 * std::max(share, 0.25)));
    limits.set("max_memory", capped(most::solver_megabytes * std::max(share, 1.0)));
    limits.set("ctrl_c", false);
    solver_.set(limits);
  }

  bool is_unopened(Term term) const {
    return !terms_[term].operands.empty() && (!formulas_.contains(term) || closed.contains(term));
  }

  TermList nearest_unopened(const TermList& roots, std::size_t count) const {
    TermList found;
    std::unordered_set<Term> seen;
    const auto meet = [&](Term term) {
      if (is_unopened(term) && seen.insert(term).second) found.push_back(term);
    };
    for (const Term root : roots) meet(root);
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (const Term operand : terms_[found[i]].operands) {
        if (found.size() < count || terms_[operand].size <= small_term) meet(operand);
      }
    }
    return found;
  }

  void define(Term term) {
    Formula made{translated(term)};
    for (const Term operand : terms_[term].operands)
      made.depth = std::max(made.depth, formula(operand).depth + 1);
    if (terms_.bounds(term).is_truth() && !made.expr.is_bool()) made.expr = made.expr == 1;
    if (made.depth > deepest_formula) formula(term);
    if (closed.erase(term) > 0) {
      solver_.add(formula(term).expr == made.expr);
    } else {
      formulas_.emplace(term, std::move(made));
    }
  }

  /// A term that is new here gets a name, and its bounds.
  const Formula& formula(Term term) {
    if (const auto known = formulas_.find(term); known != formulas_.end()) return known->second;
    const Bounds& bounds = terms_.bounds(term);
    if (terms_.is_constant(term)) {
      const z3::expr constant =
          bounds.is_truth() ? context_.bool_val(term == yes) : numeral(*bounds.low, bounds.grain);
      return formulas_.emplace(term, Formula{constant}).first->second;
    }
    const z3::expr name = fresh(bounds.is_truth()   ? context_.bool_sort()
                                : bounds.grain != 0 ? context_.int_sort()
                                                    : context_.real_sort());
    if (!bounds.is_truth()) solver_.add(within(name, bounds.grain, bounds.keys().intervals().front()));
    if (terms_.is(term, Form::variable)) {
      variables.push_back(term);
    } else {
      closed.insert(term);
    }
    return formulas_.emplace(term, Formula{name}).first->second;
  }

  z3::expr fresh(const z3::sort& sort) { return context_.constant(context_.int_symbol(++names_), sort); }
  std::int64_t grain(Term term) const { return terms_.bounds(term).grain; }

  /// `number` times `scale`, which is whole; or the number itself if `scale` is 0.
  z3::expr numeral(const Number& number, std::int64_t scale) {
    if (scale == 0) return context_.real_val(number.to_text().c_str());
    const Number scaled = number * scale;
    return scaled.as_word() ? context_.int_val(*scaled.as_word())
                            : context_.int_val(scaled.to_text().c_str());
  }

  z3::expr truth(Term term) { return formula(term).expr; }

  /// The term times `factor`, on the scale of numeral().
  z3::expr number(Term term, std::int64_t scale, const Number& factor = 1) {
    if (terms_.is_constant(term)) return numeral(terms_.number(term) * factor, scale);
    z3::expr expr = formula(term).expr;
    if (expr.is_bool()) return z3::ite(expr, numeral(factor, scale), numeral(0, scale));
    if (scale == 0 && expr.is_int()) expr = z3::to_real(expr);
    const Number each = factor / std::max<std::int64_t>(1, grain(term));
    return each * std::max<std::int64_t>(1, scale) == 1 ? expr : numeral(each, scale) * expr;
  }

  z3::expr within(const z3::expr& expr, std::int64_t scale, Interval run) {
    if (scale != 0) {
      if (run.low) run.low = *run.low * scale;
      if (run.high) run.high = *run.high * scale;
      const KeySet wholes = KeySet({run}).tidied_for(Type::whole());
      if (wholes.empty()) return context_.bool_val(false);
      run = wholes.intervals().front();
    }
    z3::expr_vector ends(context_);
    if (run.low) {
      const z3::expr low = numeral(*run.low, scale != 0 ? 1 : 0);
      ends.push_back(run.includes_low ? expr >= low : expr > low);
    }
    if (run.high) {
      const z3::expr high = numeral(*run.high, scale != 0 ? 1 : 0);
      ends.push_back(run.includes_high ? expr <= high : expr < high);
    }
    return z3::mk_and(ends);
  }

  z3::expr among(Term subject, const KeySet& keys) {
    const Bounds& bounds = terms_.bounds(subject);
    z3::expr_vector runs(context_);
    for (Interval run : keys.intervals()) {
      if (run.low && run.includes_low && bounds.is_at_least(*run.low)) run.low.reset();
      if (run.high && run.includes_high && bounds.is_at_most(*run.high)) run.high.reset();
      runs.push_back(within(number(subject, bounds.grain), bounds.grain, run));
    }
    return z3::mk_or(runs);
  }

  bool has_few_values(Term term) const {
    return terms_.bounds(term).count().value_or(INT64_MAX) <= most_spelled_out;
  }

  /// `other` times the term, where the term is on the scale of its own grain.
  z3::expr times(Term term, const z3::expr& other) {
    const std::int64_t sort = other.is_int() ? 1 : 0;
    const Bounds& bounds = terms_.bounds(term);
    if (!has_few_values(term)) {
      const z3::expr factor = number(term, bounds.grain);
      return (sort == 0 && factor.is_int() ? z3::to_real(factor) : factor) * other;
    }
    const Number low = (*bounds.low * bounds.grain).rounded_up();
    z3::expr spelled = numeral(low, 1);
    z3::expr result = numeral(low, sort) * other;
    for (std::int64_t weight = 1; weight < *bounds.count(); weight *= 2) {
      const z3::expr bit = fresh(context_.bool_sort());
      spelled = spelled + z3::ite(bit, numeral(weight, 1), numeral(0, 1));
      result = result + z3::ite(bit, numeral(weight, sort) * other, numeral(0, sort));
    }
    solver_.add(number(term, bounds.grain) == spelled);
    return result;
  }

  z3::expr product(Term a, Term b, std::int64_t scale) {
    if (terms_.bounds(b).count().value_or(INT64_MAX) < terms_.bounds(a).count().value_or(INT64_MAX))
      std::swap(a, b);
    if (scale != 0) return times(a, number(b, grain(b)));
    return times(a, number(b, 0, Number(1) / std::max<std::int64_t>(1, grain(a))));
  }

  z3::expr quotient(Term term, Term a, Term b) {
    z3::expr result = fresh(context_.real_sort());
    const z3::expr undone = times(b, result) == number(a, 0, std::max<std::int64_t>(1, grain(b)));
    solver_.add(z3::ite(number(b, grain(b)) == 0, result == 0, undone));
    solver_.add(within(result, 0, terms_.bounds(term).keys().intervals().front()));
    return result;
  }

  z3::expr floor(Term term) {
    if (grain(term) != 0) return number(term, grain(term)) / numeral(grain(term), 1);
    z3::expr result = fresh(context_.int_sort());
    solver_.add(z3::to_real(result) <= number(term, 0) && number(term, 0) < z3::to_real(result) + 1);
    return result;
  }

  z3::expr translated(Term term) {
    const TermData& data = terms_[term];
    const TermList& operands = data.operands;
    const std::int64_t scale = grain(term);
    const auto x = [&](std::size_t i) { return number(operands[i], scale); };
    z3::expr_vector parts(context_);
    switch (data.form) {
      case Form::constant:
      case Form::variable: return formula(term).expr;
      case Form::among: return among(operands[0], data.keys);
      case Form::negation: return !truth(operands[0]);
      case Form::all:
      case Form::any:
        for (const Term operand : operands) parts.push_back(truth(operand));
        return data.form == Form::all ? z3::mk_and(parts) : z3::mk_or(parts);
      case Form::choice:
        if (!terms_.bounds(term).is_truth()) return z3::ite(truth(operands[0]), x(1), x(2));
        return z3::ite(truth(operands[0]), truth(operands[1]), truth(operands[2]));
      case Form::product: return product(operands[0], operands[1], scale);
      case Form::quotient: return quotient(term, operands[0], operands[1]);
      case Form::floor: return floor(operands[0]);
      case Form::least: return z3::ite(x(0) <= x(1), x(0), x(1));
      case Form::greatest: return z3::ite(x(0) >= x(1), x(0), x(1));
      case Form::narrowed: solver_.add(within(x(0), scale, data.keys.intervals().front())); return x(0);
      case Form::capped: {
        const std::int64_t shared = common_grain(scale, grain(operands[1]));
        solver_.add(number(operands[0], shared) <= number(operands[1], shared));
        return x(0);
      }
      case Form::sum: break;
    }
    for (std::size_t i = 0; i < operands.size(); ++i)
      parts.push_back(number(operands[i], scale, data.numbers[i]));
    parts.push_back(numeral(data.numbers.back(), scale));
    return z3::sum(parts);
  }

  const Terms& terms_;
  z3::context context_;
  z3::solver solver_;
  std::optional<z3::model> model_;
  std::unordered_map<Term, Formula> formulas_;
  int names_ = 0;
  unsigned steps_ = 0;
  double share_ = 0;
};

Solver::Solver(const Terms& terms) : terms_(terms) {}
Solver::~Solver() = default;

// Starting Z3 takes longer than most whole checks, so it waits for the first question.
Solver::Session& Solver::session() {
  if (!session_) session_ = std::make_unique<Session>(terms_);
  return *session_;
}

void Solver::open(const TermList& terms, std::size_t count) {
  work_ += work_per_term * session().open(terms, count);
}

void Solver::require(Term truth) {
  session().require(truth);
}

Answer Solver::check(Term goal, double share) {
  Answer answer = Answer::undecided;
  try {
    answer = session().check(goal, share);
  } catch (const z3::exception&) {
    // Z3 reports some spent limits by throwing.
    answer = Answer::undecided;
  }
  work_ += work_per_check + work_per_step * session().take_steps();
  return answer;
}

void Solver::clear() {
  if (session_) session_->clear();
}

const TermList& Solver::variables() const {
  return session_->variables;
}

TermList Solver::closed() const {
  return {session_->closed.begin(), session_->closed.end()};
}

std::optional<Number> Solver::value(Term term) const {
  return session_->value(term);
}

}  // namespace adjutant::proof
