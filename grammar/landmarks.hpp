#pragma once

// What only the tree knows about a file's text: which words are names, where each clause starts, and which
// runs are not made of tokens. All by offset.

#include <cstddef>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "grammar/syntax.hpp"

namespace adjutant::syntax {

struct Landmarks {
  /// A row, the keys of an amendment or a finding's code, as it is to be written.
  struct Run {
    std::size_t end = 0;
    std::string text;
  };

  explicit Landmarks(const File& file);

  std::unordered_set<std::size_t> names;
  /// Of declarations, amendments, clauses, fields and rows.
  std::unordered_set<std::size_t> starts;
  /// Of what follows `given`, `let` and the like, or the comma of a `given`.
  std::unordered_set<std::size_t> statements;
  std::unordered_map<std::size_t, Run> runs;
  std::vector<bool> in_type;
  /// In an expression that is read as a cell, where `1-1/2` is not `1 - 1/2`.
  std::vector<bool> in_cell;
};

}  // namespace adjutant::syntax
