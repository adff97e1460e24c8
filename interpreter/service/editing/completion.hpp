#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "service/editing/session.hpp"

namespace adjutant::editing {

struct Suggestion {
  enum class Sort : std::uint8_t { keyword, fact, value, function, type, member, field, clause, local, file };
  Sort sort = Sort::value;
  std::string label;
  /// Its type, or what stands there now.
  std::string detail;
  std::string description;
  /// What is written after the label: `lead`, then `blank`, which the user is to type over, then `tail`.
  std::string lead;
  std::string blank;
  std::string tail;
};

using Suggestions = std::vector<Suggestion>;

Suggestion::Sort sort_of(const syntax::Declaration& declaration);

struct Completion {
  /// What is typed already, and gives way to the suggestion.
  Location typed;
  /// The likeliest first.
  Suggestions suggestions;
  /// There were too many to send, so these are only some that fit what is typed.
  bool is_partial = false;
};

Completion complete(const Spot& spot);

}  // namespace adjutant::editing
