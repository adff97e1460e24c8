#pragma once

// How the clauses of a block set one another aside.

#include <vector>

#include "analysis/compile/body.hpp"

namespace adjutant {

/// A clause or a waiver. One that an `if` group has given other clauses to name is drafted once for each
/// case.
struct DraftClause {
  Clause clause;
  /// What it overrides or waives.
  const std::vector<syntax::Path>* named = nullptr;
  /// The case that it is for: conditions of `if` groups, each with what it comes to.
  std::vector<std::pair<syntax::ExprPtr, bool>> guards;
  /// The drafts that override or waive it.
  std::vector<std::size_t> named_by;

  bool is_waiver() const { return clause.written->is_waiver(); }
};

/// What an id names: a clause, or all of a group.
struct DraftRun {
  /// From the outermost group in.
  std::vector<const syntax::Name*> path;
  std::size_t first = 0;
  std::size_t end = 0;
  bool is_fallback = false;
};

/// Fills in each `named_by`. Throws a Refusal for a name that is missing, or for a ring.
void link_exceptions(const Body& body, const Entry& entry, std::vector<DraftClause>& drafts,
                     const std::vector<DraftRun>& runs);

/// Compiles the conditions, with the waivers written into them, and moves the drafts into the block.
void settle_exceptions(Body& body, std::vector<DraftClause> drafts, Block& block);

}  // namespace adjutant
