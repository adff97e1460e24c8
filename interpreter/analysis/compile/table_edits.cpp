#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/compile/cells.hpp"
#include "analysis/compile/selection.hpp"
#include "analysis/layers/guards.hpp"
#include "analysis/layers/timeline.hpp"
#include "analysis/layers/working.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "grammar/rows.hpp"

namespace adjutant {
namespace {

using syntax::Amendment;
using Verb = Amendment::Verb;
using State = DraftCell::State;

/// The keys that an edit has set, and last the fields of a record.
struct Footprint {
  const Amendment* edit;
  KeyBox keys;
  /// For lines added to a shifted axis: the printed line that they follow, counted from 1.
  std::optional<std::size_t> follows;
  /// The keys as written.
  syntax::Cell named;
};

/// Two sets for each key: its values, and then whether they are values (0), `else` (1) or either.
void extend(KeyBox& box, const KeyCell& key) {
  box.push_back(key.threshold ? KeySet::only(*key.threshold) : key.admits);
  box.push_back(is_any(key) ? KeySet::all() : KeySet::only(key.is_else ? 1 : 0));
}

std::string rows_text(const Amendment& edit) {
  std::string text;
  for (const syntax::Row& row : *edit.rows) text += working_of(row);
  return text;
}

bool builds_on_previous(const Amendment& edit) {
  if (!edit.rows) return holds_previous(edit.to);
  return edit.verb == Verb::change && folded(rows_text(edit)).find("previous") != std::string::npos;
}

bool are_identical(const Footprint& a, const Footprint& b) {
  const Amendment& x = *a.edit;
  const Amendment& y = *b.edit;
  if (x.verb != y.verb || !apply_alike(x, y) || builds_on_previous(x) || builds_on_previous(y)) return false;
  return x.verb != Verb::add || (x.is_across == y.is_across && a.follows == b.follows && a.keys == b.keys);
}

class Editor {
public:
  explicit Editor(Grid& grid) : grid_(grid), stack_(grid.body.symbols.stack()) {}

  void apply(const Amendment& edit) {
    spend(edit);
    if (edit.verb == Verb::add) return add(edit);
    edit.rows ? rewrite(edit) : alter(edit);
  }

  /// Its new rows have cells for columns that its own layer is yet to add.
  bool is_early(const Amendment& edit) const {
    if (edit.verb != Verb::add || edit.is_across || edit.rows->empty() || !grid_.written.across) return false;
    return edit.rows->front().cells.size() >
           grid_.axes[0].keys.size() + printed_lines(1, edit, true, false).size();
  }

  void finish() const {
    if (conflicts_.empty()) return;
    const Conflict& conflict = conflicts_.front();
    refuse(layer_conflict(
        stack_, conflict.first->span, conflict.second->span,
        fmt::format("{} of `{}`", conflict.is_of_place ? "add at the same place" : "amend the same keys",
                    name())));
  }

private:
  struct Conflict {
    const Amendment* first;
    const Amendment* second;
    /// What no later layer has set again.
    std::vector<KeyBox> keys;
    bool is_of_place;
  };

  const std::string& name() const { return grid_.body.rule().name; }

  void spend(const Amendment& edit) {
    work_ += grid_.lines[0].size() + grid_.lines[1].size() + footprints_.size();
    if (work_ > limits::work / 10)
      refuse(Code::limit, edit.span, "This table is amended more often than its size allows.",
             "Replace it whole.");
  }

  std::size_t axis_of(const Amendment& edit) const {
    if (edit.is_across && grid_.axes[1].keys.empty())
      refuse(Code::type, edit.target[0].span,
             fmt::format("`{}` has no `across`, so it has no columns.", name()));
    if (!edit.is_across && edit.verb == Verb::add && grid_.axes[0].keys.empty()) {
      refuse(Code::type, edit.target[0].span,
             fmt::format("`{}` has no `by`, so it has just one row.", name()),
             fmt::format("A new column is added with `add {} across {{ | key | result | }}`.", name()));
    }
    return edit.is_across ? 1 : 0;
  }

  bool is_same_layer(const Amendment& a, const Amendment& b) const {
    return stack_.layer_of(a.span) == stack_.layer_of(b.span);
  }
  bool sees(const Amendment& edit, const Conflict& conflict) const {
    return stack_.sees(edit.span, conflict.first->span) && stack_.sees(edit.span, conflict.second->span);
  }

  /// Says whether a layer beside this one has made the very same amendment.
  bool record(const Footprint& made, FunctionRef<bool(const Amendment&)> says_the_same_as) {
    const Amendment& edit = *made.edit;
    bool is_repeat = false;
    for (const Footprint& other : footprints_) {
      const bool adds = edit.verb == Verb::add || other.edit->verb == Verb::add;
      const auto shared = shared_by(made.keys, other.keys);
      if (shared && !adds && is_same_layer(edit, *other.edit)) {
        refuse(
            amended_twice(other.named.span, made.named.span, fmt::format("{}[{}]", name(), made.named.text)));
      }
      if (!stack_.are_siblings(edit.span, other.edit->span)) continue;
      const bool is_same_place =
          made.follows && made.follows == other.follows && edit.is_across == other.edit->is_across;
      if (are_identical(made, other) && says_the_same_as(*other.edit)) {
        is_repeat = true;
      } else if (is_same_place && !(edit.rows && rows_text(edit) == rows_text(*other.edit))) {
        conflicts_.push_back({other.edit, &edit, {made.keys}, true});
      } else if (shared && !only_cross(made, other) && !only_cross(other, made)) {
        conflicts_.push_back({other.edit, &edit, {*shared}, false});
      }
    }
    footprints_.push_back(made);
    return is_repeat;
  }

  /// A new row has nothing to say to a column that is added or removed whole, and the reverse.
  bool only_cross(const Footprint& added, const Footprint& other) const {
    if (added.edit->verb != Verb::add || other.edit->verb == Verb::change) return false;
    const auto columns = other.keys.begin() + static_cast<std::ptrdiff_t>(2 * grid_.axes[0].keys.size());
    const auto is_all = [](const KeySet& keys) { return keys.is_all(); };
    return added.edit->is_across ? std::all_of(columns, other.keys.end(), is_all)
                                 : std::all_of(other.keys.begin(), columns, is_all);
  }

  /// Says whether the keys were in conflict.
  bool settle(const Amendment& edit, const KeyBox& keys) {
    bool is_contested = false;
    for (Conflict& conflict : conflicts_) {
      if (!sees(edit, conflict)) continue;
      is_contested = is_contested || std::any_of(conflict.keys.begin(), conflict.keys.end(),
                                                 [&](const KeyBox& box) { return shared_by(box, keys); });
      const bool needs_removal = conflict.is_of_place || conflict.first->verb == Verb::remove ||
                                 conflict.second->verb == Verb::remove;
      if (!edit.was && !edit.guard && !builds_on_previous(edit) &&
          (edit.verb != Verb::change || !needs_removal))
        conflict.keys = outside(conflict.keys, keys);
    }
    std::erase_if(conflicts_, [](const Conflict& conflict) { return conflict.keys.empty(); });
    return is_contested;
  }

  KeyBox keys_set(const Selector& selector, const std::array<std::vector<std::size_t>, 2>& selected) const {
    KeyBox box;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      for (std::size_t key = 0; key < selector[axis].size(); ++key) {
        const bool names_whole_lines =
            grid_.axes[axis].shift != nullptr || grid_.axes[axis].keys[key].rounding != Rounding::none;
        KeyBox own;
        extend(own, selector[axis][key]);
        if (names_whole_lines && !is_any(selector[axis][key]) && !selected[axis].empty()) {
          own = {KeySet(), KeySet()};
          for (const std::size_t line : selected[axis]) {
            KeyBox next;
            extend(next, grid_.lines[axis][line].line.keys[key]);
            own = {own[0] | next[0], own[1] | next[1]};
          }
        }
        box.insert(box.end(), own.begin(), own.end());
      }
    }
    return box;
  }

  /// The one field of a record that the edit sets, if it names one.
  std::optional<std::uint32_t> field_of(const Amendment& edit) const {
    if (!edit.field_name) return std::nullopt;
    const syntax::Name& field = *edit.field_name;
    if (!grid_.type.record) {
      refuse(Code::type, field.span,
             fmt::format("The cells of `{}` are not records, so they have no fields.", name()),
             fmt::format("Leave out `.{}`.", field.text));
    }
    return static_cast<std::uint32_t>(grid_.body.symbols.require_field(grid_.type, field));
  }

  /// The edit's `to` or `was`.
  DraftCell read(const Amendment& edit, const syntax::Expr& expr) const {
    const auto field = field_of(edit);
    return field ? grid_.reader().read(as_cell(expr), grid_.type.record->fields[*field].type, '|')
                 : grid_.read_single(as_cell(expr), '|');
  }

  struct Claimed {
    std::array<std::vector<std::size_t>, 2> lines;
    /// Two layers beneath this one disagree on these keys.
    bool is_contested = false;
  };

  /// Finds the cells that the keys name, and marks them as this edit's.
  Claimed claim(const Amendment& edit, const Selector& selector, const syntax::Cell& named) {
    Claimed claimed{{select_lines(grid_, 0, selector[0], edit), select_lines(grid_, 1, selector[1], edit)}};
    KeyBox keys = keys_set(selector, claimed.lines);
    const auto field = field_of(edit);
    keys.push_back(field ? KeySet::only(*field) : KeySet::all());
    claimed.is_contested = settle(edit, keys);
    record({&edit, keys, std::nullopt, named}, [&](const Amendment& other) {
      if (edit.rows || other.rows) return edit.rows && other.rows && rows_text(edit) == rows_text(other);
      return !edit.to || (field == field_of(other) && agree(read(edit, *edit.to), read(other, *other.to)));
    });
    if ((claimed.lines[0].empty() || claimed.lines[1].empty()) && !claimed.is_contested)
      refuse_no_cell(edit, named);
    work_ += claimed.lines[0].size() * claimed.lines[1].size();
    return claimed;
  }

  void alter(const Amendment& edit) {
    const Selector selector = read_selector(grid_, *edit.keys);
    const Claimed claimed = claim(edit, selector, *edit.keys);
    for (std::size_t axis = 0; axis < 2 && edit.verb == Verb::remove; ++axis) {
      if (!std::all_of(selector[1 - axis].begin(), selector[1 - axis].end(), is_any)) continue;
      for (const std::size_t line : claimed.lines[axis]) grid_.lines[axis][line].removed_by = &edit;
      return;
    }
    const DraftCell to = edit.to ? read(edit, *edit.to) : DraftCell{.state = State::removed};
    const std::optional<DraftCell> was =
        edit.was && !claimed.is_contested ? std::optional(read(edit, *edit.was)) : std::nullopt;
    for (const std::size_t row : claimed.lines[0]) {
      for (const std::size_t column : claimed.lines[1]) set(grid_.cells[row][column], to, was, edit);
    }
  }

  /// `change NAME { rows }`: each row's keys say what it sets, and its cells follow the printed columns.
  void rewrite(const Amendment& edit) {
    const std::size_t axis = axis_of(edit);
    const std::size_t key_count = grid_.axes[axis].keys.size();
    const std::size_t width = std::max<std::size_t>(grid_.fields.size(), 1);
    for (const syntax::Row& row : *edit.rows) {
      if (is_markdown_rule(row)) continue;
      spend(edit);
      const std::vector<std::size_t> crossed = crossed_lines(edit, row, axis, width);
      const std::span cells(row.cells);
      const Claimed claimed =
          claim(edit, select_by_cells(grid_, axis, cells.first(key_count)), cells.front());
      for (std::size_t i = 0; i < crossed.size(); ++i) {
        const DraftCell to = grid_.read_result(cells.subspan(key_count + i * width, width), '|');
        for (const std::size_t other : claimed.lines[1 - axis]) {
          if (grid_.lines[1 - axis][other].line.printed != crossed[i]) continue;
          for (const std::size_t line : claimed.lines[axis])
            set(grid_.cell(axis, line, other), to, std::nullopt, edit);
        }
      }
    }
  }

  [[noreturn]] void refuse_no_cell(const Amendment& edit, const syntax::Cell& named) const {
    refuse(Diagnostic(Code::name, fmt::format("`{}` has no cell for `{}` in the rules that this file amends.",
                                              name(), named.text))
               .at(named.span)
               .also(grid_.body.rule().origin.span, "the table is here")
               .with_hint(edit.verb == Verb::change
                              ? fmt::format("A new row is added with `add {} {{ | … | … | }}`.", name())
                              : ""));
  }

  void set(DraftCell& cell, DraftCell to, const std::optional<DraftCell>& was, const Amendment& edit) const {
    const Symbols& symbols = grid_.body.symbols;
    const auto field = field_of(edit);
    const auto id = [&] {
      return fmt::format("{}[{}]{}", name(), edit.keys->text, field ? '.' + edit.field_name->text : "");
    };
    const DraftCell& old = known_to(stack_, edit, cell, field);
    const Type& type = field ? grid_.type.record->fields[*field].type : grid_.type;
    const CellEdit change{edit, type, std::move(to), was ? &*was : nullptr, id};
    if (!field) return set_cell(cell, amended(symbols, change, old), edit);

    const syntax::Declaration& record = *symbols.declaration_of(grid_.type);
    if (!cell.expr || !old.expr || !change.to.expr) {
      refuse(Code::type, edit.span, "`n/a` is for a whole row, and one of its fields cannot be set apart.",
             fmt::format("Change all of `{}[{}]`.", name(), edit.keys->text));
    }
    DraftCell part{
        .state = State::value, .expr = field_said(old.expr, record, record.fields[*field]), .span = old.span};
    if (!part.expr) part.state = State::missing;
    if (part.expr) part.text = to_text(*part.expr);
    part = amended(symbols, change, part);
    set_cell(cell, with_field(cell, *field, *edit.field_name, part), edit);
  }

  DraftCell with_field(const DraftCell& cell, std::uint32_t field, const syntax::Name& named,
                       const DraftCell& part) const {
    syntax::Expr call = record_call(*grid_.type.record, part.span);
    const bool is_call =
        cell.expr->form == call.form && grid_.body.symbols.names_record(cell.expr->name, grid_.type);
    call.parts = is_call ? cell.expr->parts : std::vector{cell.expr};
    std::erase_if(call.parts, [&](const syntax::ExprPtr& other) {
      return other->form == syntax::Form::setting &&
             grid_.body.symbols.find_field(grid_.type, other->name) == field;
    });
    call.parts.push_back(field_setting(named, part.expr));
    DraftCell whole{.state = State::value,
                    .field_set = field,
                    .expr = make_expr(std::move(call)),
                    .field_texts = cell.field_texts};
    if (!whole.field_texts.empty()) whole.field_texts[field] = part.text;
    whole.text = to_text(*whole.expr);
    return whole;
  }

  /// The printed lines that an edit's cells follow, with or without what its own layer adds and removes.
  std::vector<std::size_t> printed_lines(std::size_t axis, const Amendment& edit, bool with_added,
                                         bool with_removed) const {
    std::vector<std::size_t> printed;
    for (const DraftLine& line : grid_.lines[axis]) {
      const bool is_own = line.added_by != nullptr && is_same_layer(edit, *line.added_by);
      const bool is_gone = line.removed_by != nullptr && is_same_layer(edit, *line.removed_by);
      const bool counts =
          is_own ? with_added : is_amended_by(grid_, line, edit) && (with_removed || !is_gone);
      if (counts && (printed.empty() || printed.back() != line.line.printed))
        printed.push_back(line.line.printed);
    }
    return printed;
  }

  std::size_t place_for(const Amendment& edit, std::size_t axis) {
    const std::vector<DraftLine>& lines = grid_.lines[axis];
    if (edit.side == Amendment::Side::last) return lines.size();
    const auto counts = [&](const DraftLine& line) {
      return is_amended_by(grid_, line, edit) ||
             (line.added_by != nullptr && is_same_layer(edit, *line.added_by));
    };
    const std::vector<std::size_t> found =
        find_lines(grid_, axis, read_selector(grid_, *edit.keys, axis)[axis], counts);
    if (found.empty()) refuse_no_cell(edit, *edit.keys);
    const bool is_after = edit.side == Amendment::Side::after;
    const std::size_t printed = lines[is_after ? found.back() : found.front()].line.printed;
    auto place = std::find_if(lines.begin(), lines.end(),
                              [&](const DraftLine& line) { return line.line.printed == printed; });
    // Several that go after one line stay in the order that they were added in.
    const auto stays_before = [&](const DraftLine& line) {
      return line.line.printed == printed || (line.added_by != nullptr && line.added_by->side == edit.side &&
                                              !is_amended_by(grid_, line, edit));
    };
    if (is_after) place = std::find_if_not(place, lines.end(), stays_before);
    return static_cast<std::size_t>(place - lines.begin());
  }

  std::optional<std::size_t> follows(const Amendment& edit, std::size_t axis, std::size_t place) const {
    if (grid_.axes[axis].shift == nullptr) return std::nullopt;
    while (place > 0 && !is_amended_by(grid_, grid_.lines[axis][place - 1], edit)) --place;
    return place == 0 ? 0 : grid_.lines[axis][place - 1].line.printed + 1;
  }

  std::vector<std::size_t> crossed_lines(const Amendment& edit, const syntax::Row& row, std::size_t axis,
                                         std::size_t width) const {
    const std::size_t key_count = grid_.axes[axis].keys.size();
    for (const bool with_removed : {false, true}) {
      for (const bool with_added : {edit.verb == Verb::add, false}) {
        std::vector<std::size_t> printed = printed_lines(1 - axis, edit, with_added, with_removed);
        if (row.cells.size() == key_count + printed.size() * width) return printed;
      }
    }
    refuse(Code::type, row.span,
           fmt::format("This has {}, but a {} of `{}` needs {} and {}.", counted(row.cells.size(), "cell"),
                       axis == 0 ? "row" : "column", name(), counted(key_count, "key"),
                       counted(printed_lines(1 - axis, edit, true, false).size() * width, "result")));
  }

  void add(const Amendment& edit) {
    const std::size_t axis = axis_of(edit);
    const std::size_t key_count = grid_.axes[axis].keys.size();
    const std::size_t width = std::max<std::size_t>(grid_.fields.size(), 1);
    std::size_t place = place_for(edit, axis);
    const std::optional<std::size_t> after = follows(edit, axis, place);

    for (const syntax::Row& row : *edit.rows) {
      if (is_markdown_rule(row)) continue;
      const std::vector<std::size_t> crossed = crossed_lines(edit, row, axis, width);
      const std::span cells(row.cells);
      DraftLine line = grid_.read_line(axis, cells.first(key_count), row.span, '|');
      line.added_by = &edit;
      line.line.origin = grid_.body.origin_of(row.span, edit.words);

      KeyBox keys(2 * grid_.axes[0].keys.size() * axis, KeySet::all());
      for (const KeyCell& key : line.line.keys) extend(keys, key);
      keys.resize(2 * (grid_.axes[0].keys.size() + grid_.axes[1].keys.size()) + 1, KeySet::all());
      settle(edit, keys);
      const auto has_this_row = [&](const Amendment& other) {
        return std::any_of(other.rows->begin(), other.rows->end(),
                           [&](const syntax::Row& own) { return working_of(own) == working_of(row); });
      };
      spend(edit);
      if (record({&edit, std::move(keys), after}, has_this_row)) continue;

      grid_.insert(axis, place, std::move(line), std::nullopt);
      for (std::size_t i = 0; i < crossed.size(); ++i) {
        DraftCell cell = grid_.read_result(cells.subspan(key_count + i * width, width), '|');
        cell.id = fmt::format("{} {}", working_of(row), i);
        for (std::size_t other = 0; other < grid_.lines[1 - axis].size(); ++other) {
          if (grid_.lines[1 - axis][other].line.printed == crossed[i]) grid_.cell(axis, place, other) = cell;
        }
      }
      ++place;
    }
  }

  Grid& grid_;
  const Stack& stack_;
  std::vector<Footprint> footprints_;
  std::vector<Conflict> conflicts_;
  std::size_t work_ = 0;
};

}  // namespace

void amend_table(Grid& grid, const std::vector<const Amendment*>& edits) {
  Editor editor(grid);
  std::map<std::size_t, std::vector<const Amendment*>> by_layer;
  for (const Amendment* edit : edits)
    by_layer[grid.body.symbols.stack().layer_of(edit->span)].push_back(edit);
  for (auto& layer : by_layer) {
    // Whatever the order of its lines, a layer alters what it found, then adds rows, then adds columns.
    const auto stage = [&](const Amendment* edit) {
      return edit->verb != Verb::add ? 0 : edit->is_across ? 2 : 1;
    };
    std::stable_sort(layer.second.begin(), layer.second.end(),
                     [&](auto* a, auto* b) { return stage(a) < stage(b); });
    std::vector<const Amendment*> put_off;
    for (const Amendment* edit : layer.second)
      editor.is_early(*edit) ? put_off.push_back(edit) : editor.apply(*edit);
    for (const Amendment* edit : put_off) editor.apply(*edit);
  }
  editor.finish();
}

}  // namespace adjutant
