#pragma once

#include "engines/proof/encoding/symbolic.hpp"

namespace adjutant::proof {

/// Makes the variable that has a key, with the value that it should have unless there is reason for another.
using MakeVariable = FunctionRef<Term(std::uint64_t key, const Bounds&, const std::optional<Number>& usual)>;

/// A symbol that can be any known value of the type. A list without a bound is the exception: it has up to
/// 64 items, of which all from the fifth on are equal.
Symbolic any_value(Terms& terms, const Type& type, std::uint64_t key, MakeVariable make,
                   const Value* usual = nullptr);
Symbolic any_value(Terms& terms, const Type& type, std::uint64_t key, const Value* usual = nullptr);

/// Whether values of the two types, each from its own version of the rules, can be written alike.
bool are_comparable(const Type& a, const Type& b);

/// Carries a value over to the type that another version of the rules has for it. Members and fields go by
/// name, and what has no counterpart becomes any value.
class Conversion {
public:
  /// Unless `minds_limits`, a number or list is taken whatever its size.
  Conversion(Terms& terms, bool minds_limits) : terms_(terms), minds_limits_(minds_limits) {}

  Symbolic convert(const Symbolic& symbol, const Type& from, const Type& to, std::uint64_t key,
                   Term is_there = yes);
  /// Whether all that was converted is a value of its new type.
  Term is_possible() { return terms_.all(conditions_); }

private:
  Term member(Term place, const Kind& from, const Kind& to, Term is_there);
  void require(Term is_there, Term truth) { conditions_.push_back(terms_.choice(is_there, truth, yes)); }

  Terms& terms_;
  bool minds_limits_;
  TermList conditions_;
};

}  // namespace adjutant::proof
