#pragma once

// The one reader of text as spreadsheets save it. Charts, rosters and files of situations all go through it.

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source/diagnostic.hpp"
#include "base/source/function_ref.hpp"

namespace adjutant {

/// One row. A `"` quotes only at the start of a cell, and a quoted cell may hold line breaks.
struct SavedRow {
  enum class Flaw : std::uint8_t {
    none,
    /// The row then ends with its first line.
    never_closed,
    /// Words follow a closing quote, where it matters whether the quotes were meant as such.
    goes_on,
    too_long,
  };

  /// Reads the row that starts `text`, whose lines end in '\n'. The separator is a tab, `;`, `,` or `|`.
  /// The cells are good as long as the text is, until the next call.
  void read(std::string_view text, char separator);
  /// How many cells hold something that can be seen.
  std::size_t filled() const;
  /// Throws a Refusal if it has a flaw.
  void require_sound(Code code, Span place = {}) const;

  /// Without quotes or outer spaces.
  std::vector<std::string_view> cells;
  /// Where each cell stands in the text. It differs from the cell only where quotes are doubled.
  std::vector<std::string_view> places;
  /// All of it, without its line end.
  std::string_view typed;
  Flaw flaw = Flaw::none;
  /// The quotes that the flaw is in.
  std::string_view flawed;
  std::deque<std::string> undoubled;
};

/// Whether a cell holds nothing that can be seen.
bool is_blank(std::string_view cell);

/// The separator that a spreadsheet's opening line `sep=;` names, or 0 for any other line.
char declared_separator(std::string_view line);

/// Reads a sheet of any length, with any line ends, in constant memory. It asks for more only when it holds
/// no whole row, so a program at the other end of a pipe can wait for each answer.
class RowStream {
public:
  static constexpr std::size_t longest_row = 1'000'000;

  /// Adds more bytes to the end of the string, or says that there are none.
  using Supply = std::function<bool(std::string&)>;
  explicit RowStream(Supply supply) : supply_(std::move(supply)) {}

  /// The next line that is not blank, which is left unread. It is empty at the end.
  std::string_view peek_line();
  /// Moves to the next line that is not blank. Only `typed` and `flaw` of the row are set.
  bool next_line();

  /// Moves past `sep=` and titles to the row of captions, and settles the separator. A row of one cell is a
  /// title unless `is_wanted` takes it for a caption; if there are only titles, it ends on the first of them.
  /// Says no if there is nothing at all.
  bool find_captions(FunctionRef<bool(std::string_view)> is_wanted);
  /// Moves to the next row that is not blank.
  bool next_row();

  const SavedRow& row() const { return row_; }
  /// Where that row starts. Every line of the file counts, from 1.
  std::size_t line() const { return line_; }
  char separator() const { return separator_; }

private:
  std::string_view unread() const { return std::string_view(held_).substr(start_); }
  bool fetch();
  void look(char separator);
  void pass();

  Supply supply_;
  std::string held_;
  std::size_t start_ = 0;
  SavedRow row_;
  /// What the row points into, where that is not `held_`.
  std::string kept_;
  std::size_t line_ = 0;
  std::size_t next_line_ = 1;
  char separator_ = ',';
  bool follows_return_ = false;
  bool has_ended_ = false;
};

}  // namespace adjutant
