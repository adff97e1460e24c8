#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "engines/proof/solving/terms.hpp"

namespace adjutant::proof {

/// Terms in SMT-LIB, written out only as far as they are opened. One that is met and not opened is a name for
/// any value within its bounds.
class Script {
public:
  explicit Script(const Terms& terms) : terms_(terms) {}

  /// Says what the terms are made of, nearest first, up to about `count` in all. Returns how many.
  std::size_t open(const TermList& roots, std::size_t count);
  void require(Term truth);
  /// A new name that, if assumed, makes the term true.
  std::string switch_for(Term truth);
  void clear();

  /// The commands so far. They only grow.
  const std::string& text() const { return text_; }
  /// It multiplies two numbers that each have very many values.
  bool is_nonlinear() const { return is_nonlinear_; }
  const TermList& variables() const { return variables_; }
  const std::set<Term>& closed() const { return closed_; }
  /// Of a term that it has met. A term with a grain goes over as a whole number: itself times its grain.
  const std::string& name_of(Term term) const { return written_.at(term).expression.text; }

private:
  enum class Sort : std::uint8_t { truth, whole, real };
  struct Expression {
    std::string text;
    Sort sort = Sort::truth;
  };
  struct Written {
    Expression expression;
    unsigned depth = 0;
  };

  TermList nearest_unopened(const TermList& roots, std::size_t count) const;
  void define(Term term);
  const Written& written(Term term);
  const std::string& truth(Term term) { return written(term).expression.text; }
  Expression declare(Sort sort);
  Expression name(const Expression& expression);
  void insist(const std::string& truth);
  std::int64_t grain(Term term) const { return terms_.bounds(term).grain; }

  std::string number(Term term, std::int64_t scale, const Number& factor = 1);
  std::string among(Term subject, const KeySet& keys);
  std::string times(Term term, const Expression& other);
  std::string product(Term a, Term b, std::int64_t scale);
  std::string quotient(Term term, Term a, Term b);
  std::string floor(Term term);
  std::string looked_up(Term term);
  Expression translated(Term term);

  const Terms& terms_;
  std::string text_;
  std::unordered_map<Term, Written> written_;
  TermList variables_;
  std::set<Term> closed_;
  std::size_t names_ = 0;
  bool is_nonlinear_ = false;
};

}  // namespace adjutant::proof
