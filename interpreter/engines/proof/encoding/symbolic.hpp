#pragma once

// A symbol is to all situations what a Value is to one. Each function here mirrors its namesake in
// values/value.hpp.

#include <memory>
#include <vector>

#include "analysis/graph/graph.hpp"
#include "engines/proof/solving/terms.hpp"

namespace adjutant::proof {

struct Status {
  /// Means nothing where there is a fault.
  Term unknown = no;
  Term fault = no;
  /// Which fault it is: see cause_of().
  Term cause = zero;

  bool is_clear() const { return unknown == no && fault == no; }
};

struct Part;

struct Symbolic {
  Status status;
  /// A scalar's number, or how many items a list or pool has. It is anything where the status is not clear.
  Term value = zero;
  std::shared_ptr<const std::vector<Part>> held;

  const std::vector<Part>& parts() const;
  /// Of a record.
  const Symbolic& field(std::size_t place) const;
};

/// A field, or a run of equal items. A list's runs are in order, and a pool's are not.
struct Part {
  Symbolic item;
  Term count = one;
};

inline Symbolic scalar(Term value) {
  return {{}, value};
}
inline Symbolic lacking(Status status) {
  return {status};
}
Symbolic record_of(const std::vector<Symbolic>& fields);
/// `size` is the sum of the counts.
Symbolic items_of(std::vector<Part> parts, Term size);
/// What is not known in it is unknown.
Symbolic symbol_of(Terms& terms, const Value& value, const Type& type);

/// Numbers the faults by rule and code. One that blames its caller has no rule, and is negative.
Number cause_of(const Rule* rule, Code code);
Bounds any_cause(const Graph& graph);
/// A fault of `rule` wherever `when` is true.
Status fault_in(Terms& terms, const Rule& rule, Code code, Term when);
/// Whether the status is that fault.
Term is_fault(Terms& terms, const Status& status, const Number& cause);
/// 0 without a fault, and else a number that depends only on its code, in any version of the rules.
Term fault_code(Terms& terms, const Status& status);
/// With the faults that blame their caller made `caller`'s own.
Status returned_to(Terms& terms, const Rule& caller, Status status);

Term is_known(Terms& terms, const Status& status);
Term is_unknown(Terms& terms, const Status& status);
Term is_yes(Terms& terms, const Symbolic& truth);
Term is_no(Terms& terms, const Symbolic& truth);
/// It is yes, or hangs on what is not known.
Term may_be_yes(Terms& terms, const Symbolic& truth);

/// `status` where `condition` is true, and clear elsewhere.
Status only_if(Terms& terms, Term condition, const Status& status);
/// As in arithmetic: a fault beats an unknown, and the first fault stays.
Status obstacle(Terms& terms, const std::vector<Status>& statuses);
/// `first`, or `second` where that is clear.
Status then(Terms& terms, const Status& first, const Status& second);
Symbolic then(Terms& terms, const Status& first, Symbolic second);
/// Of its items, but not of theirs.
Status status_of_items(Terms& terms, const Symbolic& symbol);
/// Of the symbol and all inside it.
Status settled(Terms& terms, const Symbolic& symbol);

Symbolic choose(Terms& terms, Term condition, const Symbolic& a, const Symbolic& b);
Symbolic negated(Terms& terms, Symbolic truth);
/// `or` of the operands if `decisive`, else `and`.
Symbolic connected(Terms& terms, const std::vector<Symbolic>& operands, bool decisive);

/// An answer that counts where its guard is true.
struct Offer {
  Term guard = no;
  Symbolic symbol;
};
/// The first that counts; anything if none does.
Symbolic first_of(Terms& terms, const std::vector<Offer>& offers);

/// Whether any term in it is: see TermData::is_loose.
bool is_loose(const Terms& terms, const Symbolic& symbol);
/// Terms that between them tell all about the symbol, and are 0 where they tell nothing.
TermList leaves_of(Terms& terms, const Symbolic& symbol);
/// Whether the terms are equal place by place.
Term are_equal(Terms& terms, const TermList& a, const TermList& b);
/// Appends what the symbol is made of, so that equal lists mean the very same symbol.
void spell(const Symbolic& symbol, TermList& spelling);

}  // namespace adjutant::proof
