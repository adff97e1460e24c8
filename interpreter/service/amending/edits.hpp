#pragma once

// Each act, by what it is done to. They write into a draft, and throw a Refusal or NeedsLayer.

#include <string>
#include <vector>

#include "service/amending/draft.hpp"
#include "service/core/storage.hpp"

namespace adjutant::amending {

/// A clause, or a declaration of one value.
void edit_clause(Draft& draft, const Entry& entry, const Act& act);
void edit_table(Draft& draft, const Entry& entry, const Act& act);
void edit_roster(Draft& draft, const Entry& entry, const Act& act);
void add_fact(Draft& draft, const Act& act);
/// Gives its name.
std::string add_example(Draft& draft, const Act& act);
void bring_in_sheet(Draft& draft, const Files& files, const Act& act);

/// A cell of a row that is yet to be added.
struct Blank {
  std::string caption;
  /// Null for a roster's names.
  const Type* type = nullptr;
  bool is_key = false;
  bool may_be_empty = false;
};
/// In the order in which they are written.
std::vector<Blank> blanks_of_table(const Rule& table);
std::vector<Blank> blanks_of_roster(const Game& game, const Entry& roster);

/// The cells of a block from a spreadsheet, by row.
using Block = std::vector<std::vector<std::string>>;
Block block_of(std::string_view pasted);
/// Refuses a block that runs past the act's rows and columns.
void require_room_for(const Block& block, const Act& act);
/// Between bars, with the columns aligned, each row on a line of its own.
std::string rows_text(const Block& rows);

}  // namespace adjutant::amending
