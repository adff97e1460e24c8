#pragma once

// The one document model. A result is built into a Page once, with no thought of its format, and a writer
// then makes that text, Markdown or HTML.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "render/document/text.hpp"

namespace adjutant::report {

/// What one layer, or one revision, did to a part of a page.
struct Mark {
  enum class Sort : std::uint8_t { added, changed, removed };
  Sort sort = Sort::changed;
  /// The layer's letter. Empty where only two versions are compared.
  std::string letter;
  /// "new", "was −2". Without any, it only shades what bears it.
  Text words;
};
using Marks = std::vector<Mark>;

std::string_view to_text(Mark::Sort sort);
/// Whether the last of them removes what bears them.
bool is_struck(const Marks& marks);

struct Gap {};

struct Paragraph {
  enum class Style : std::uint8_t {
    plain,
    /// Never wrapped, so that it can be copied.
    line,
    /// What a card is for, or how it is read.
    lead,
    formula,
    note,
    footnote,
  };
  Style style = Style::plain;
  /// `body` follows it, and wraps clear of it.
  Text head;
  Text body;
  /// If there is one, this starts the lines that run over. A head that is wider has a line to itself.
  Text margin;
  Marks marks;
  std::string id;
};

/// Lines of a rule file.
struct Quotation {
  Text head;
  std::vector<Text> lines;
};

struct GridCell {
  Text text;
  Marks marks;
  /// Set to the right, as numbers are.
  bool is_figure = false;
  /// From 0 to 1, the length of its bar; in a heat map, from -1 to 1, its shade.
  std::optional<double> share;
};

struct GridRow {
  std::vector<GridCell> cells;
  Marks marks;
  /// How many groups it is inside.
  std::size_t depth = 0;
  std::string id;
  std::vector<Paragraph> notes;
};

struct Grid {
  enum class Style : std::uint8_t {
    /// Aligned, without rules. The last column wraps, or holds a bar.
    columns,
    chart,
    /// A chart whose last two columns are before and after.
    sides,
    /// A chart whose cells are shaded.
    heat,
    /// A number, when it applies, and an amount.
    clauses,
  };
  Style style = Style::chart;
  std::vector<GridRow> rows;
  /// The first row names the columns.
  bool has_captions = false;
  /// So many columns at the left name the rows.
  std::size_t keys = 1;
  /// What the other columns' captions are values of.
  Text across;
  std::size_t indent = 0;

  GridRow& add(const std::vector<Text>& cells);
};

struct Part;
struct Section;
using Row = std::vector<Text>;

class Page {
public:
  const std::vector<Part>& parts() const { return parts_; }
  std::vector<Part>& parts() { return parts_; }
  bool empty() const;

  void add(Paragraph paragraph);
  void add(Quotation quotation);
  void add(Grid grid);
  /// One with neither content nor a summary is left out, unless it is a card.
  void add(Section section);
  void add(Page more);

  void line(const Text& text) { add(Paragraph{.style = Paragraph::Style::line, .body = text}); }
  /// On a terminal, one empty line between what has been written and what follows.
  void gap();
  void paragraph(const Text& text, std::size_t indent = 0) { hanging(spaces(indent), text); }
  void hanging(const Text& head, const Text& body) { add(Paragraph{.head = head, .body = body}); }
  void columns(const std::vector<Row>& rows, std::size_t indent = 0);
  void grid(const std::vector<Row>& rows, bool has_captions, std::size_t indent = 0);

private:
  std::vector<Part> parts_;
};

/// A heading and what stands under it.
struct Section {
  enum class Style : std::uint8_t {
    chapter,
    /// One rule or ruling, kept together.
    card,
    /// A card that is a line or two, and needs no box. Its title runs into its summary.
    brief,
    /// Contents or an index: short lines in narrow columns.
    list,
  };
  Style style = Style::chapter;
  Text title;
  /// A cite, or a count of what it holds.
  Text summary;
  Marks marks;
  std::string id;
  /// A terminal gets only its title and summary, and a browser opens it when asked.
  bool is_folded = false;
  Page content;
};

struct Part {
  std::variant<Gap, Paragraph, Quotation, Grid, Section> item;
};

/// What stands over a page that is a file of its own.
struct Masthead {
  /// What sort of page it is.
  std::string kicker;
  std::string title;
  Text summary;
  std::vector<Text> legend;
  /// On paper, each chapter's title is repeated on each sheet that it runs on to.
  bool has_running_heads = false;
};

struct Look {
  bool colour = false;
  std::size_t width = 100;
};

/// It never ends with an empty line.
std::string as_text(const Page& page, const Look& look = {});
/// Nothing that an author wrote can act as markup, in any of these.
std::string as_markdown(const Text& text);
std::string as_markdown_code(std::string_view lines, std::string_view language = {});
std::string as_markdown(const Page& page, const Masthead& masthead);
/// One file with no script, which asks nothing of the network.
std::string as_html(const Page& page, const Masthead& masthead);

/// The widest cell of each column.
std::vector<std::size_t> column_widths(const std::vector<Row>& rows);
/// With each mark after it, for the formats that have no other way to show one.
Text with_marks(Text text, const Marks& marks);

}  // namespace adjutant::report
