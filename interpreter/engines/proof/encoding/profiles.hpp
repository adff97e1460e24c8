#pragma once

#include <optional>
#include <unordered_map>

#include "engines/proof/encoding/decisions.hpp"

namespace adjutant::proof {

class BodyEncoder;
struct SymbolicFrame;

/// Whether it is a table with just a row for each member of a kind, in order, as a field of a roster is.
bool is_by_member(const Rule& rule);

/// Such a table. It costs by its distinct cells, and not by its members.
class Profiles {
public:
  Profiles(BodyEncoder& body, const Rule& field);

  Symbolic encode(BodyEncoder& body, SymbolicFrame& frame, TableTerms& told);

private:
  /// Cells that are written alike, and are not plain values.
  struct Group {
    const Cell* cell = nullptr;
    std::uint64_t fingerprint = 0;
    KeySet members;
  };
  struct ForKey {
    std::optional<Symbolic> plain;
    /// One for each group.
    TermList is_in_group;
  };

  const ForKey& for_key(Terms& terms, const Rule& field, Term key);

  /// By member; null for one that is in a group.
  std::vector<const Value*> plain_;
  std::vector<Group> groups_;
  std::unordered_map<Term, ForKey> by_key_;
};

}  // namespace adjutant::proof
