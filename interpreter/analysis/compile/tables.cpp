#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/compile/declarations.hpp"
#include "analysis/compile/selection.hpp"
#include "base/values/writing.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using State = DraftCell::State;
using Reading = syntax::Key::Reading;

void compile_key(Body& body, const syntax::Key& key, bool may_shift, Axis& axis) {
  std::string text = to_text(*key.value);
  body.begin_part("key " + to_text(*key.value, syntax::Spelling::canonical));
  const Node* node = body.summed(body.compile(*key.value));
  if (!node->type.is_scalar()) {
    refuse(Code::type, node->span,
           fmt::format("A key is a number, a member of a kind, or yes/no, but this is {}.",
                       in_words(node->type)),
           node->type.is(Shape::any) ? "Declare its type, so that I can read the key cells." : "");
  }
  if (key.reading != Reading::exact) require_ordered(node->type, node->span);
  if (key.reading == Reading::as_odds)
    node = body.convert(node, Type::number(), "A key that is read as odds");
  const Rounding rounding = key.reading == Reading::exact        ? Rounding::none
                            : key.reading == Reading::rounded_up ? Rounding::up
                                                                 : Rounding::down;
  axis.keys.push_back({node, rounding, key.reading == Reading::as_odds, std::move(text)});
  if (!key.shift) return;
  if (!may_shift)
    refuse(Code::type, key.shift->span, "Rows can be shifted only where there is a single `by` key.");
  axis.shift = body.compile_as(*key.shift, Type::whole(), "A shift");
}

/// The `else` line that takes over all of a line's keys.
std::optional<std::size_t> else_behind(const std::vector<DraftLine>& lines, std::size_t line) {
  std::optional<std::size_t> best;
  const Line& own = lines[line].line;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line& other = lines[i].line;
    const bool has_else =
        std::any_of(other.keys.begin(), other.keys.end(), [](const KeyCell& key) { return key.is_else; });
    if (!has_else || lines[i].removed_by != nullptr || other.tier <= own.tier ||
        (best && lines[*best].line.tier <= other.tier))
      continue;
    if (outside({admitted_by(own.keys)}, admitted_by(other.keys)).empty()) best = i;
  }
  return best;
}

class CellCompiler {
public:
  explicit CellCompiler(Grid& grid) : grid_(grid), body_(grid.body) {}

  Cell compile(std::size_t row, std::size_t column) {
    const DraftCell& own = grid_.cells[row][column];
    const DraftCell& draft = standing_at(row, column);
    Cell cell = described(body_, own);
    cell.not_applicable = draft.state == State::not_applicable;
    cell.text = draft.text;
    cell.field_texts = draft.field_texts;
    if (!draft.expr) return cell;

    const Node*& node = compiled_[{draft.expr.get(), draft.id}];
    if (node == nullptr) {
      body_.begin_part(draft.id);
      node = body_.compile_as(*draft.expr, grid_.type, whose_);
    }
    cell.value = node;
    if (!grid_.fields.empty() && cell.field_texts.empty()) cell.field_texts = field_texts(*node);
    return cell;
  }

private:
  /// A removed cell falls to `else`, if there is one.
  const DraftCell& standing_at(std::size_t row, std::size_t column) const {
    const DraftCell& cell = grid_.cells[row][column];
    if (cell.state != State::removed) return cell;
    const auto else_row = else_behind(grid_.lines[0], row);
    const auto else_column = else_behind(grid_.lines[1], column);
    if (else_row && else_column) {
      refuse(Code::type, cell.span, "This cell could fall to the `else` row or to the `else` column.",
             "Use `change` to say what it becomes.");
    }
    return else_row || else_column ? standing_at(else_row.value_or(row), else_column.value_or(column)) : cell;
  }

  std::vector<std::string> field_texts(const Node& record) const {
    std::vector<std::string> texts;
    for (const Field& field : grid_.type.record->fields) {
      if (record.op == Op::constant) {
        texts.push_back(to_text(record.constant.items()[texts.size()], field.type, Style::for_people));
      } else {
        texts.emplace_back((record.op == Op::record ? *record.operands[texts.size()] : record).span.text());
      }
    }
    return texts;
  }

  Grid& grid_;
  Body& body_;
  const std::string whose_ = fmt::format("`{}`", body_.rule().name);
  std::map<std::pair<const syntax::Expr*, std::string>, const Node*> compiled_;
};

}  // namespace

const Node* compile_table(Body& body, const Entry& entry, const Type& declared) {
  const syntax::Table& written = *entry.declaration->table;
  Grid grid(body, written, declared);
  for (const syntax::Key& key : written.by) compile_key(body, key, written.by.size() == 1, grid.axes[0]);
  if (written.across) compile_key(body, *written.across, true, grid.axes[1]);
  if (written.split && (!declared.record || declared.record->fields.empty())) {
    refuse(Code::type, written.split->span,
           fmt::format("A cell is split into the fields of a record, but this table gives {}.",
                       in_words(declared)),
           "Declare a `record` with a field for each part, and make that the table's type.");
  }
  grid.read();
  grid.check_open_ends(false);
  amend_table(grid, entry.table_edits);
  grid.check_open_ends(true);

  std::array<std::vector<std::size_t>, 2> kept;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    grid.rank_lines(axis);
    grid.axes[axis].lines.reserve(grid.lines[axis].size());
    for (std::size_t i = 0; i < grid.lines[axis].size(); ++i) {
      if (grid.lines[axis][i].removed_by != nullptr) continue;
      kept[axis].push_back(i);
      grid.axes[axis].lines.push_back(grid.lines[axis][i].line);
    }
  }
  Table table{.rows = grid.axes[0], .columns = grid.axes[1], .captions = grid.captions};
  table.cells.reserve(kept[0].size() * kept[1].size());
  CellCompiler cells(grid);
  for (const std::size_t row : kept[0]) {
    for (const std::size_t column : kept[1]) table.cells.push_back(cells.compile(row, column));
  }
  body.rule().table = std::make_unique<const Table>(std::move(table));
  return body.make({.op = Op::table, .type = declared, .span = body.rule().origin.span});
}

}  // namespace adjutant
