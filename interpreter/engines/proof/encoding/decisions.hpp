#pragma once

// Blocks and tables for all situations at once, as eval/block.cpp and eval/lookup.cpp have them for one.

#include "engines/proof/encoding/symbolic.hpp"

namespace adjutant::proof {

using EncodePart = FunctionRef<Symbolic(const Node&)>;

/// One of each for each of Block::clauses.
struct BlockTerms {
  std::vector<Symbolic> holds;
  std::vector<Symbolic> stands;
  std::vector<Symbolic> amounts;
};

/// Two lines that can match the same keys.
struct LinePair {
  std::size_t first = 0;
  std::size_t second = 0;
  /// Both are found, and all their cells agree.
  Term repeats = no;
};

/// A table by member has only its key.
struct AxisTerms {
  std::vector<Symbolic> keys;
  /// For each line: it is found, or a shift leads there, or that hangs on what is not known.
  TermList may_reach;
  /// The keys are known, and find no line.
  Term misses = no;
  std::vector<LinePair> pairs;
};

struct TableTerms {
  AxisTerms rows;
  AxisTerms columns;
};

Symbolic encode_block(Terms& terms, const Rule& rule, EncodePart encode, BlockTerms& told);
Symbolic encode_table(Terms& terms, const Rule& rule, EncodePart encode, TableTerms& told);

/// What comes of offers that must agree.
struct Agreement {
  Symbolic first;
  /// The first that is wholly known, if `has_known`.
  Symbolic first_known;
  Term has_known = no;
  /// Of all that count, settled.
  Status status;
  Term are_several = no;
  /// Two are known and differ, and none is a fault.
  Term clashes = no;
};

Agreement agreement_of(Terms& terms, const std::vector<Offer>& offers, const Type& type);

}  // namespace adjutant::proof
