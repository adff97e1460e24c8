#pragma once

// The rules as amended, declaration by declaration: what `show` prints.

#include <string>
#include <string_view>
#include <vector>

#include "render/report/provenance.hpp"

namespace adjutant::report {

/// A declaration's heading, or one of its clauses, fields, members or lines.
struct ListedLine {
  /// What an amendment would call it; empty for a line that has no id.
  std::string id;
  std::string text;
  std::string description;
  std::string cite;
  Credit credit;
  Span span;
  /// 0 for a heading, 1 for its parts, and more inside a group.
  std::size_t depth = 0;
};

struct ListedCell {
  std::string text;
  bool is_key = false;
  /// Only where another layer than the table's own set it.
  Credit credit;
};

/// A table as it would now be printed. The first row holds the captions and any column keys.
using ListedGrid = std::vector<std::vector<ListedCell>>;

struct ListedDeclaration {
  const Entry* entry = nullptr;
  bool is_removed = false;
  /// Its heading first.
  std::vector<ListedLine> lines;
  ListedGrid grid;
  /// Filled in only for a name that was asked for.
  std::vector<const Revision*> history;
};

/// It points into its game.
struct Listing {
  const Game* game = nullptr;
  /// It is of one name, and has that name's history.
  bool is_of_a_name = false;
  std::vector<ListedDeclaration> declarations;
};

/// "declared", "changed", "removed"…
std::string_view verb_of(const Revision& revision);

/// Every declaration but those of the library modules that the rules use.
Listing list_rules(const Game& game);
/// One of the game's own entries, removed or not, without its history. The game may have errors.
ListedDeclaration list_entry(const Game& game, const Entry& entry);
/// The declarations that `id` is, or is part of, even if removed. Throws a Refusal if there are none.
Listing list_name(const Game& game, std::string_view id);

void write_listing(Page& page, const Listing& listing);
Json line_json(const ListedLine& line);
Json listing_json(const Listing& listing);

}  // namespace adjutant::report
