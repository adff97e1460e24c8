#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant {

/// Keys of a table that have another result. An empty side has no cell there.
struct CellChange {
  /// A key cell for each `by` key, then for `across`.
  std::vector<std::string> keys;
  std::string before;
  std::string after;
  /// What those keys find in each version, as a place in Table::cells.
  std::optional<std::size_t> old_place;
  std::optional<std::size_t> new_place;
};

struct ClauseChange {
  enum class Sort : std::uint8_t { added, removed, changed, reworded, renamed };

  /// How one version has it. Where it does not, all is empty.
  struct Side {
    /// Its heading. For an added or removed block, table or record, its lines follow.
    std::string text;
    std::string description;
    std::string cite;
    Span span;
  };

  /// `melee.cover.wall`, `Formation.square`, `move_rate`.
  std::string id;
  /// Its id in the old version, where the last part of that is another name.
  std::string old_id;
  /// The name of the declaration that it is, or is part of.
  std::string declaration;
  bool is_type = false;
  Sort sort = Sort::changed;
  /// Only its name, description or cite differs.
  bool keeps_working = false;
  Side before;
  Side after;
  std::vector<CellChange> cells;
  /// The amendments that the new version has and the old lacks, oldest first, with their reasons and cites.
  std::vector<const Revision*> revisions;
};

std::string_view to_text(ClauseChange::Sort sort);

/// Every id that differs, in the order of the new version, with those removed beside their old neighbours.
/// What a `rename` pairs goes by its new name. The result points into both games.
std::vector<ClauseChange> diff_clauses(const Game& before, const Game& after);
/// Likewise for one declaration of two games that have the same names. No other need be compiled.
std::vector<ClauseChange> diff_declaration(const Game& before, const Game& after, const std::string& name,
                                           bool is_type);

}  // namespace adjutant
