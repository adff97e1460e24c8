#pragma once

// A first look at a spreadsheet's text or a Markdown table: what its columns hold, and what it could be to
// the rules. These are only guesses. Someone confirms one, and the compiler then reads the file for itself.

#include <optional>
#include <string>
#include <vector>

#include "analysis/game/game.hpp"
#include "render/report/json.hpp"
#include "service/amending/act.hpp"

namespace adjutant::amending {

/// What a run of cells holds.
struct Guess {
  /// A type's own name, `names` or `list` for a new kind, `kind:NAME` or `list:NAME` for one that the rules
  /// have, or `none`. The likeliest comes first.
  std::vector<std::string> readings;
  bool has_blanks = false;
  /// Each once, as first met: all that is not a number; all the cells; and the items of those as lists.
  std::vector<std::string> words;
  std::vector<std::string> names;
  std::vector<std::string> items;
};

struct Proposal {
  /// As Act::sort.
  std::string sort;
  /// Of what is declared, or of the roster that is amended.
  std::string name;
  struct Part {
    std::string caption;
    std::string name;
    Guess guess;
  };
  /// A roster's fields. A table's results, its row keys, and any column keys.
  std::vector<Part> parts;
  /// The captions over a roster's names, unless they are in the first column.
  std::vector<std::string> by;
};

class Survey {
public:
  /// Throws a Refusal if the file holds no grid.
  Survey(const Game& game, const Files& files, const std::string& path);

  /// The likeliest first.
  std::vector<Proposal> proposals() const;
  /// web/workbench/import/survey.ts describes it.
  report::Json json() const;
  /// The file's text with one cell typed afresh.
  std::string mended(std::size_t row, std::size_t column, const std::string& typed) const;

private:
  using Cells = std::vector<const syntax::Cell*>;

  Cells column(std::size_t place, std::size_t first_row) const;
  bool is_date(const syntax::Cell& cell) const;
  Guess guess_values(const Cells& cells) const;
  Guess guess_keys(const Cells& cells) const;
  std::optional<std::string> kind_holding(const std::vector<std::string>& names) const;
  Proposal as_roster() const;
  Proposal as_table() const;
  std::optional<Proposal> as_update(const Entry& roster) const;

  const Game& game_;
  SourcePtr file_;
  std::string name_;
  /// From the captions on, all of one length.
  std::vector<syntax::Row> rows_;
  char separator_ = ',';
};

}  // namespace adjutant::amending
