// Finds a roster's captions among a sheet's rows, and takes the wanted columns from the rows beneath.

#include <fmt/format.h>

#include <algorithm>

#include "analysis/layers/chart.hpp"
#include "analysis/layers/markdown.hpp"
#include "analysis/layers/roster_edit.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "grammar/rows.hpp"

namespace adjutant {
namespace {

/// A column that is looked for.
struct SoughtColumn {
  /// Null for one that names the members.
  const syntax::Slot* field = nullptr;
  const syntax::Name* caption = nullptr;
  /// Best first.
  std::vector<std::string> keys;
  std::optional<std::size_t> place;
};

std::string as_member_name(std::string_view cell) {
  cell = unemphasised(cell);
  const std::string typed = plain(cell);
  const bool is_quoted = typed.size() > 2 && typed.front() == '"' && typed.find('"', 1) == typed.size() - 1;
  std::string name(is_quoted ? trimmed(std::string_view(typed).substr(1, typed.size() - 2)) : cell);
  if (name != typed) name = replace_all(name, "\u00A0", " ");
  return single_spaced(std::move(name));
}

class RosterReader {
public:
  RosterReader(RosterEdit& edit, const syntax::Declaration& roster, const std::vector<syntax::Slot>& fields)
      : edit_(edit), name_(roster.name.text), needs_all_(edit.verb == RosterEdit::Verb::add) {
    for (const syntax::Name& caption : roster.sheet->by)
      sought_.push_back({nullptr, &caption, {caption_key(caption.text)}});
    for (const syntax::Slot& field : fields) {
      const syntax::Name& caption = field.column ? *field.column : field.name;
      sought_.push_back({&field, &caption, {caption_key(caption.text)}});
    }
    // A field with a `column` is still found by each of its names, unless that is another's caption.
    for (SoughtColumn& column : sought_) {
      if (column.field == nullptr) continue;
      for (const syntax::Name& name : column.field->name.all()) {
        std::string key = caption_key(name.text);
        const auto has_it = [&](const SoughtColumn& other) { return other.keys.front() == key; };
        if (std::none_of(sought_.begin(), sought_.end(), has_it)) column.keys.push_back(std::move(key));
      }
    }
  }

  void read(const syntax::Sheet& sheet, const std::vector<syntax::Row>& typed) {
    ChartRows read;
    if (sheet.file) {
      read = read_from_captions(*sheet.file, sheet.under, [&](const syntax::Row& row) { return match(row); });
    } else if (!typed.empty() && match(typed.front())) {
      read.rows = typed;
    }
    if (read.rows.empty()) refuse_captions(sheet.from ? sheet.from->span : edit_.span);
    std::erase_if(read.rows,
                  [&](const syntax::Row& row) { return read.separator == '|' && is_markdown_rule(row); });
    edit_.separator = read.separator;
    is_typed_ = !sheet.file;
    captions_ = read.rows.front();
    settle_columns(read.rows);
    if (read.rows.size() * (1 + edit_.fields.size()) > limits::table_cells ||
        read.rows.size() > limits::items) {
      refuse(Code::limit, captions_.span,
             fmt::format("A roster may have at most {} members and {} cells.", limits::items,
                         limits::table_cells));
    }
    edit_.rows.reserve(read.rows.size());
    edit_.members.reserve(read.rows.size());
    for (auto row = read.rows.begin() + 1; row != read.rows.end(); ++row) take(*row);
    if (edit_.rows.empty()) refuse(Code::type, captions_.span, "These captions have no rows under them.");
  }

private:
  /// Says whether the row holds the captions, and remembers the one that comes closest.
  bool match(const syntax::Row& row) {
    std::vector<std::string> keys;
    keys.reserve(row.cells.size());
    for (const syntax::Cell& cell : row.cells) keys.push_back(caption_key(cell.text));
    std::size_t found = 0;
    bool lacks_one = false;
    bool has_field = false;
    for (SoughtColumn& column : sought_) {
      const auto key = std::find_first_of(column.keys.begin(), column.keys.end(), keys.begin(), keys.end());
      column.place.reset();
      if (key != column.keys.end()) column.place = std::find(keys.begin(), keys.end(), *key) - keys.begin();
      found += column.place ? 1 : 0;
      lacks_one = lacks_one || (!column.place && (needs_all_ || column.field == nullptr));
      has_field = has_field || (column.place && column.field != nullptr);
    }
    const auto filled = static_cast<std::size_t>(
        std::count_if(keys.begin(), keys.end(), [](const std::string& key) { return !key.empty(); }));
    if (const std::pair closeness(found, filled); closeness > closeness_) {
      closeness_ = closeness;
      captions_ = row;
    }
    const bool is_title =
        filled < 2 && !keys.front().empty() && (sought_.size() != 1 || sought_[0].field != nullptr);
    return !lacks_one && !is_title && (has_field || needs_all_);
  }

  [[noreturn]] void refuse_captions(Span named_at) {
    if (captions_.cells.empty())
      refuse(Code::type, named_at, fmt::format("There are no rows here for `{}`.", name_));
    match(syntax::Row(captions_));
    std::vector<std::string> spare;
    for (std::size_t i = 0; i < captions_.cells.size(); ++i) {
      const auto is_here = [&](const SoughtColumn& column) { return column.place == i; };
      if (!captions_.cells[i].text.empty() && std::none_of(sought_.begin(), sought_.end(), is_here))
        spare.push_back(captions_.cells[i].text);
    }
    std::vector<const SoughtColumn*> lacking;
    for (const SoughtColumn& column : sought_) {
      if (!column.place && (needs_all_ || column.field == nullptr)) lacking.push_back(&column);
    }
    std::vector<std::string> captions;
    if (lacking.empty()) {
      for (const SoughtColumn& column : sought_) {
        if (column.field != nullptr) captions.push_back(fmt::format("`{}`", column.caption->text));
      }
      refuse(Code::type, captions_.span, fmt::format("No column here is a field of `{}`.", name_),
             fmt::format("The first column names the members. Over each of the others, write one of {}.",
                         listed(captions, "or")));
    }
    for (const SoughtColumn* column : lacking) captions.push_back(fmt::format("`{}`", column->caption->text));
    const SoughtColumn& first = *lacking.front();
    const std::string guess = nearest(first.caption->text, spare);
    std::string hint = guess.empty() ? "" : fmt::format("Is it `{}`? ", guess);
    hint += first.field == nullptr ? "After `by` stands the caption of the column that names the members."
            : edit_.written != nullptr && edit_.written->rows
                ? "New rows need a column for every field, though its cells may be blank where there is a "
                  "default."
                : fmt::format("Add the column, or name its caption after the field's type: `column \"{}\"`.",
                              guess.empty() ? "…" : guess);
    refuse(Diagnostic(Code::type, fmt::format("`{}` needs a column for {}, but the captions have none.",
                                              name_, listed(captions)))
               .at(captions_.span, "I took these for the captions")
               .also(first.caption->span, "it is asked for here")
               .with_hint(std::move(hint)));
  }

  void settle_columns(const std::vector<syntax::Row>& rows) {
    const std::vector<syntax::Cell>& captions = captions_.cells;
    for (const SoughtColumn& column : sought_) {
      if (!column.place) continue;
      const syntax::Cell& own = captions[*column.place];
      for (std::size_t i = *column.place + 1; i < captions.size(); ++i) {
        if (caption_key(captions[i].text) != caption_key(own.text)) continue;
        refuse(Diagnostic(Code::type, fmt::format("Two columns have the caption `{}`.", own.text))
                   .at(captions[i].span)
                   .also(own.span, "the other is here")
                   .with_hint("Give the one that is not meant another caption."));
      }
      (column.field != nullptr ? field_columns_ : name_columns_).push_back(*column.place);
      if (column.field != nullptr) edit_.fields.push_back(column.field->name.first_key());
      if (column.field != nullptr && !column.field->usual) ++fields_without_default_;
    }
    if (!name_columns_.empty()) return;
    const auto known = std::find_if(captions.begin(), captions.end(), [&](const syntax::Cell& cell) {
      return !edit_.name_caption.empty() && caption_key(cell.text) == edit_.name_caption;
    });
    // A sheet need not start in the corner.
    std::size_t first = captions.size() - 1;
    for (const syntax::Row& row : rows) {
      for (std::size_t i = 0; i < std::min(first, row.cells.size()); ++i)
        first = row.cells[i].text.empty() ? first : i;
    }
    name_columns_ = {known != captions.end() ? static_cast<std::size_t>(known - captions.begin()) : first};
    edit_.name_caption = caption_key(captions[name_columns_[0]].text);
  }

  void require_shape(syntax::Row& row) const {
    const std::size_t width = captions_.cells.size();
    const auto is_filled = [](const syntax::Cell& cell) { return !cell.text.empty(); };
    const bool overflows =
        row.cells.size() > width &&
        std::any_of(row.cells.begin() + static_cast<std::ptrdiff_t>(width), row.cells.end(), is_filled);
    if (overflows || (is_typed_ && row.cells.size() != width)) {
      refuse(Code::type, row.span,
             fmt::format("This row has {}, but there are {}.", counted(row.cells.size(), "cell"),
                         counted(width, "caption")),
             is_typed_ ? "" : "A cell that holds the separator must stand in double quotes.");
    }
    row.cells.resize(width, {"", {row.span.file, row.span.end, row.span.end}});
  }

  void take(syntax::Row& row) {
    require_shape(row);
    RosterEdit::Row taken{.member = {.span = row.cells[name_columns_[0]].span}, .span = row.span};
    for (const std::size_t column : name_columns_) {
      const std::string part = as_member_name(row.cells[column].text);
      if (!is_dash_or_blank(part)) taken.member.text += taken.member.text.empty() ? part : ' ' + part;
    }
    bool is_bare = true;
    bool repeats_captions = !field_columns_.empty();
    taken.cells.reserve(field_columns_.size());
    for (const std::size_t column : field_columns_) {
      const syntax::Cell& cell = taken.cells.emplace_back(row.cells[column]);
      is_bare = is_bare && cell.text.empty();
      repeats_captions = repeats_captions && !is_bare && cell.text == captions_.cells[column].text;
    }
    if (taken.member.text.empty() && is_bare) return;
    if (taken.member.text.empty())
      refuse(Code::name, taken.member.span, "This row has no name.",
             "Name it, or repeat what a merged cell stood for.");
    if (repeats_captions) refuse(Code::type, row.span, "The captions are repeated here.", "Delete this row.");
    if (is_bare && needs_all_ && fields_without_default_ > 1) {
      refuse(Code::type, taken.member.span, fmt::format("`{}` has a name, but no cells.", taken.member.text),
             "If it is a heading or a note, delete this row.");
    }
    taken.member.key = folded(plain(taken.member.text));
    if (!edit_.members.insert(taken.member.key).second) refuse_repeated(taken.member);
    edit_.rows.push_back(std::move(taken));
  }

  [[noreturn]] void refuse_repeated(const syntax::Name& name) const {
    const auto first = std::find_if(edit_.rows.begin(), edit_.rows.end(),
                                    [&](const RosterEdit::Row& row) { return row.member.key == name.key; });
    refuse(
        Diagnostic(Code::name, fmt::format("Two rows of `{}` have the name `{}`.", name_, name.text))
            .at(name.span, "named again here")
            .also(first->member.span, "first named here")
            .with_hint(
                edit_.written != nullptr && edit_.written->rows
                    ? "Keep one of them."
                    : fmt::format(
                          R"(Rename one, or say which columns name the members: `roster {} by "Name", "Faction"`.)",
                          name_)));
  }

  RosterEdit& edit_;
  const std::string& name_;
  bool needs_all_;
  bool is_typed_ = false;
  std::vector<SoughtColumn> sought_;
  /// The captions, or the row that is most like them so far.
  syntax::Row captions_;
  /// The captions that it holds, then the cells.
  std::pair<std::size_t, std::size_t> closeness_;
  std::vector<std::size_t> name_columns_;
  std::vector<std::size_t> field_columns_;
  std::size_t fields_without_default_ = 0;
};

}  // namespace

void read_roster_rows(RosterEdit& edit, const syntax::Declaration& roster,
                      const std::vector<syntax::Slot>& fields, const syntax::Sheet& sheet,
                      const std::vector<syntax::Row>& typed) {
  if (fields.empty() && roster.sheet->by.empty() && sheet.file) {
    refuse(
        Code::type, edit.span,
        fmt::format("`{}` has no fields, so I cannot tell which row holds its captions.", roster.name.text),
        R"(Give it a field, or say which column names the members: `by "Name"`.)");
  }
  RosterReader(edit, roster, fields).read(sheet, typed);
}

bool is_dash_or_blank(std::string_view cell) {
  if (!cell.empty() && cell.front() > '-' && cell.front() < '\x7F') return false;
  return plain(cell).find_first_not_of("- ") == std::string::npos;
}

}  // namespace adjutant
