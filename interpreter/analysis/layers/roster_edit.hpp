#pragma once

// A roster's members are settled with its layers. Its cells stay text until it is compiled, since only the
// fields' types can say how to read them.

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_set>
#include <vector>

#include "grammar/syntax.hpp"

namespace adjutant {

/// What a roster's own rows, or one amendment, say of some members.
struct RosterEdit {
  enum class Verb : std::uint8_t { add, change, remove };
  struct Row {
    syntax::Name member;
    /// One for each of `fields`, or none where the amendment says `to`.
    std::vector<syntax::Cell> cells;
    Span span;
  };

  Verb verb = Verb::add;
  /// Null for the roster's own rows.
  const syntax::Amendment* written = nullptr;
  /// In the rules, and so in its layer.
  Span span;
  /// Folded.
  std::vector<std::string> fields;
  /// Their defaults in the rules that it amends.
  std::vector<syntax::ExprPtr> defaults;
  std::vector<Row> rows;
  /// The folded names of those rows.
  std::unordered_set<std::string> members;
  /// What stands over the names.
  std::string name_caption;
  char separator = '|';
  /// If set, it counts only for these cells. The names are folded.
  std::function<bool(const std::string& member, const std::string& field)> reaches;
};

/// Fills in the edit from a sheet's file, or from `typed` rows. Under `change` it needs only one of `fields`.
/// Unless the roster has `by`, the names are under `name_caption` if there is one, or else in the first
/// column. Throws a Refusal.
void read_roster_rows(RosterEdit& edit, const syntax::Declaration& roster,
                      const std::vector<syntax::Slot>& fields, const syntax::Sheet& sheet,
                      const std::vector<syntax::Row>& typed);

/// Whether a cell holds nothing, or only a dash.
bool is_dash_or_blank(std::string_view cell);

}  // namespace adjutant
