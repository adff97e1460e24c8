#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/compile/cells.hpp"
#include "analysis/layers/chart.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "render/sheet/card.hpp"
#include "render/words/typeset.hpp"
#include "service/amending/edits.hpp"
#include "service/amending/naming.hpp"
#include "service/typing/typed.hpp"
#include "service/typing/was.hpp"

namespace adjutant::amending {
namespace {

/// Between brackets a comma parts two keys, so a key of several values may have to be said in several goes.
std::vector<std::string> sayings_of(const KeyCell& key, const Type& type, bool is_only_key) {
  if (key.is_else) return {"else"};
  if (key.threshold || key.admits.is_all()) return {key.text};
  const bool can_stay = key.text.find_first_of(is_only_key ? "]" : ",]") == std::string::npos;
  if (can_stay && (key.text.find(',') == std::string::npos || !type.is(Shape::number))) return {key.text};
  if (is_only_key) return {to_text(key.admits, type)};
  std::vector<std::string> sayings;
  const KeySet keys = key.admits.tidied_for(type);
  for (const Interval& run : keys.intervals()) {
    const std::string text = to_text(KeySet({run}), type);
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() > 1 && type.is_ordered()) {
      sayings.push_back(fmt::format("{}..{}", trimmed(parts.front()), trimmed(parts.back())));
      continue;
    }
    for (const std::string_view part : parts) sayings.emplace_back(trimmed(part));
  }
  return sayings;
}

/// What stands between the brackets of the amendments that together reach a cell, or a whole row.
std::vector<std::string> selectors_of(const Table& table, std::size_t row,
                                      std::optional<std::size_t> column) {
  const bool is_only_key = table.rows.keys.size() + table.columns.keys.size() == 1;
  std::vector<std::string> selectors{""};
  const auto extend = [&](const Axis& axis, std::size_t line) {
    for (std::size_t i = 0; i < axis.keys.size(); ++i) {
      std::vector<std::string> longer;
      for (const std::string& start : selectors) {
        for (const std::string& saying :
             sayings_of(axis.lines[line].keys[i], axis.keys[i].node->type, is_only_key))
          longer.push_back(start.empty() ? saying : fmt::format("{}, {}", start, saying));
      }
      selectors = std::move(longer);
    }
  };
  extend(table.rows, row);
  if (column) extend(table.columns, *column);
  return selectors;
}

std::size_t line_with(const std::vector<report::ChartLine>& lines, const std::string& id) {
  const auto found =
      std::find_if(lines.begin(), lines.end(), [&](const report::ChartLine& line) { return line.id == id; });
  if (found == lines.end()) refuse_gone();
  return static_cast<std::size_t>(found - lines.begin());
}

bool has_field_columns(const Rule& table) {
  return table.type.record && table.table->columns.keys.empty();
}

/// The place in a written row of each field of a table of records. Empty if one cell holds them all.
std::vector<std::size_t> field_places(const Rule& table) {
  if (!has_field_columns(table)) return {};
  for (const syntax::Row& row : table.written->table->rows) {
    std::vector<std::size_t> places;
    for (const Field& field : table.type.record->fields) {
      for (std::size_t i = table.table->rows.keys.size(); i < row.cells.size(); ++i) {
        if (caption_key(row.cells[i].text) == caption_key(field.name)) places.push_back(i);
      }
    }
    if (places.size() == table.type.record->fields.size()) return places;
  }
  return {};
}

class ChartEditor {
public:
  ChartEditor(Draft& draft, const Entry& entry, const Act& act)
      : draft_(draft),
        entry_(entry),
        act_(act),
        rule_(draft.rule(entry)),
        table_(*rule_.table),
        chart_(chart_in(draft.game(), entry)) {}

  void run() {
    if (act_.verb == "add-row") return add_row();
    if (act_.verb == "paste") return paste();
    if (act_.verb == "strike") return strike(line_with(chart_.rows, act_.row));
    if (act_.verb == "restore" && act_.column.empty()) return put_row_back();
    const Spot spot = spot_at(act_.row, act_.column);
    if (act_.verb == "set") {
      draft_.label = fmt::format("{}: {}", name(), typing::one_line(act_.value));
      return set(spot, signed_like_others(act_.value));
    }
    const syntax::Amendment* own = own_edit(spot).second;
    if (own == nullptr) refuse(Code::usage, {}, "Your rules have not changed this cell.");
    draft_.label = fmt::format("{}: {}", name(), act_.verb == "reason" ? "reason" : "put back");
    if (act_.verb == "reason") return draft_.describe(own->span, act_.words);
    require_alone(spot, *own);
    draft_.erase(own->span);
  }

private:
  struct Spot {
    std::size_t row = 0;
    std::size_t column = 0;
    std::optional<std::size_t> field;
  };

  static report::Chart chart_in(const Game& game, const Entry& entry) {
    return report::card_of(report::Vocabulary(game), entry).chart.value_or(report::Chart());
  }

  std::string name() const { return report::spaced(rule_.name); }

  Spot spot_at(const std::string& row, const std::string& column) const {
    const std::size_t across = line_with(chart_.columns, column);
    if (has_field_columns(rule_)) return {line_with(chart_.rows, row), 0, across};
    return {line_with(chart_.rows, row), across, std::nullopt};
  }

  const Type& type_at(const Spot& spot) const {
    return spot.field ? rule_.type.record->fields[*spot.field].type : rule_.type;
  }

  /// The version of the cell that the layer set, with the amendment. Amendments to other fields lie over it.
  std::pair<const Cell*, const syntax::Amendment*> own_edit(const Spot& spot) const {
    for (const Cell* cell = &table_.cell(spot.row, spot.column);
         cell != nullptr && cell->set_by != nullptr && draft_.owns(cell->set_by->span);
         cell = cell->before.get()) {
      const auto& named = cell->set_by->field_name;
      if (!named || !spot.field || rule_.type.record->find(named->text) == spot.field)
        return {cell, cell->set_by};
    }
    return {};
  }

  void require_alone(const Spot& spot, const syntax::Amendment& own) const {
    if (own.guard) refuse_by_hand(own.span, "One of your optional rules sets this.");
    std::size_t reached = 0;
    for (const Cell& top : table_.cells) {
      for (const Cell* cell = &top; cell != nullptr; cell = cell->before.get())
        reached += cell->set_by == &own ? 1 : 0;
    }
    // Where rows overlap, the keys of one cell reach another too.
    const std::vector<std::string> selectors = selectors_of(table_, spot.row, spot.column);
    const bool names_it =
        own.keys && std::find(selectors.begin(), selectors.end(), own.keys->text) != selectors.end();
    if ((reached > 1 && !names_it) || (spot.field && !own.field_name))
      refuse_by_hand(own.span, "One line of your rules sets this together with other cells.");
  }

  /// The typed row that holds a place.
  std::pair<const syntax::Row*, const syntax::Amendment*> typed_row(Span place) const {
    const auto among = [&](const std::vector<syntax::Row>& rows) -> const syntax::Row* {
      const auto found = std::find_if(rows.begin(), rows.end(), [&](const syntax::Row& row) {
        return row.span.holds({place.file, place.begin, place.begin});
      });
      return found != rows.end() ? &*found : nullptr;
    };
    for (const syntax::Amendment* edit : entry_.table_edits) {
      if (edit->rows && among(*edit->rows) != nullptr) return {among(*edit->rows), edit};
    }
    return {among(rule_.written->table->rows), nullptr};
  }

  void set_in_place(const Spot& spot, const Cell& cell, const std::string& typed) {
    const auto [row, edit] = typed_row(cell.origin.span);
    const std::vector<std::size_t> places = field_places(rule_);
    const auto shares_it = [&](const Cell& other) { return other.origin.span == cell.origin.span; };
    if (row == nullptr || (spot.field && places.empty()) || (edit != nullptr && edit->guard) ||
        std::count_if(table_.cells.begin(), table_.cells.end(), shares_it) > 1)
      refuse_by_hand(cell.origin.span, "One cell of your rules sets this together with others.");
    const Span place = spot.field ? row->cells.at(places[*spot.field]).span : cell.origin.span;
    draft_.put(
        cell_splice(place, typing::one_line(typed), edit != nullptr ? '|' : rule_.written->table->separator));
  }

  void set(const Spot& spot, const std::string& typed) {
    const Game& game = draft_.game();
    const Type& type = type_at(spot);
    const Cell& cell = table_.cell(spot.row, spot.column);
    const std::string now = typing::typed_in(cell, rule_.type, spot.field);
    if (!now.empty() && typing::cells_agree(game, typed, now, type)) return;
    const auto [version, own] = own_edit(spot);
    if (own != nullptr ? own->rows.has_value() : cell.set_by == nullptr && draft_.owns(cell.origin.span))
      return set_in_place(spot, own != nullptr ? *version : cell, typed);
    if (draft_.owns(rule_.written->span)) throw NeedsLayer();

    const std::string to = typing::cell_from(game, typed, type);
    if (own != nullptr) {
      require_alone(spot, *own);
      const std::string old = own->was          ? std::string(own->was->span.text())
                              : version->before ? typing::typed_in(*version->before, rule_.type, spot.field)
                                                : "";
      if (!old.empty() && typing::cells_agree(game, typed, old, type)) return draft_.erase(own->span);
      return draft_.put({own->to->span, to});
    }
    const std::string was = draft_.was(typing::was_of(game, cell, rule_.type, spot.field));
    const std::string field = spot.field ? '.' + rule_.type.record->fields[*spot.field].name : "";
    std::vector<std::string> lines;
    for (const std::string& keys : selectors_of(table_, spot.row, spot.column))
      lines.push_back(fmt::format("change {}[{}]{} to {}{}", rule_.name, keys, field, to, was));
    draft_.append(fmt::format("{}", fmt::join(lines, "\n")));
  }

  /// A chart of modifiers prints its plus signs.
  std::string signed_like_others(const std::string& typed) const {
    const auto has_sign = [](const Cell& cell) { return cell.text.starts_with('+'); };
    const bool is_bare =
        !typed.empty() && typed[0] != '0' && typed.find_first_not_of("0123456789") == std::string::npos;
    return is_bare && std::any_of(table_.cells.begin(), table_.cells.end(), has_sign) ? '+' + typed : typed;
  }

  void paste() {
    const Block block = block_of(act_.value);
    require_room_for(block, act_);
    draft_.label = fmt::format("{}: pasted", name());
    for (std::size_t r = 0; r < block.size(); ++r) {
      for (std::size_t c = 0; c < block[r].size(); ++c) {
        if (!block[r][c].empty()) set(spot_at(act_.rows[r], act_.columns[c]), block[r][c]);
      }
    }
  }

  /// Said in full, since a lone member could be taken for a column's.
  static std::vector<std::string> removals_of(const Table& table, std::size_t row) {
    std::vector<std::string> selectors = selectors_of(table, row, std::nullopt);
    for (std::string& keys : selectors) keys += table.columns.keys.empty() ? "" : ", any";
    return selectors;
  }

  void strike(std::size_t row) {
    draft_.label = fmt::format("{}: row struck out", name());
    if (table_.rows.lines.size() == 1) refuse(Code::usage, {}, "A chart needs at least one row.");
    const Span origin = table_.rows.lines[row].origin.span;
    if (const auto [typed, edit] = typed_row(origin); typed != nullptr && draft_.owns(typed->span)) {
      if (edit == nullptr && rule_.written->table->from) throw NeedsLayer();
      return draft_.erase(edit != nullptr && edit->rows->size() == 1 ? edit->span : typed->span);
    }
    for (std::size_t column = 0; column < table_.columns.lines.size(); ++column) {
      const syntax::Amendment* own = table_.cell(row, column).set_by;
      if (own != nullptr && draft_.owns(own->span))
        refuse(Code::usage, {}, "You have changed cells in this row.", "Put them back first.");
    }
    std::vector<std::string> lines;
    for (const std::string& keys : removals_of(table_, row))
      lines.push_back(fmt::format("remove {}[{}]", rule_.name, keys));
    draft_.append(fmt::format("{}", fmt::join(lines, "\n")));
  }

  /// By the removals without which the row is there again.
  void put_row_back() {
    draft_.label = fmt::format("{}: row put back", name());
    Amendments removals;
    for (const syntax::Amendment* edit : entry_.table_edits) {
      if (edit->verb == syntax::Amendment::Verb::remove && draft_.owns(edit->span)) removals.push_back(edit);
    }
    if (removals.empty()) refuse(Code::usage, {}, "Your rules have not struck this row out.");
    const Draft before(draft_.game().without(removals), false);
    const Entry& entry = before.entry(act_);
    const std::vector<std::string> wanted =
        removals_of(*before.rule(entry).table, line_with(chart_in(before.game(), entry).rows, act_.row));
    const auto is_wanted = [&](const syntax::Amendment* edit) {
      return std::any_of(wanted.begin(), wanted.end(), [&](const std::string& keys) {
        return folded(keys) == folded(edit->keys->text) || folded(keys) == folded(edit->keys->text) + ", any";
      });
    };
    if (std::none_of(removals.begin(), removals.end(), is_wanted))
      refuse_by_hand(removals.front()->span,
                     "One line of your rules strikes this out together with other keys.");
    for (const syntax::Amendment* edit : removals) {
      if (is_wanted(edit)) draft_.erase(edit->span);
    }
  }

  /// A key that is a new name becomes a member of its kind.
  void admit(const std::string& key, const TableKey& of) {
    const Type& type = of.node->type;
    if (!type.kind || key.find(',') != std::string::npos) return;
    try {
      const SourcePtr source = SourceFile::make("", key);
      read_key_cell(draft_.game().symbols(), {source->text(), Span::whole(*source)}, of);
      return;
    } catch (const Refusal&) {
      // So it is new.
    }
    const syntax::Declaration& kind = *draft_.entry({.rule = type.kind->name, .is_type = true}).declaration;
    if (kind.keyword != syntax::Keyword::kind) return;
    const std::string member = member_from(key);
    draft_.label += fmt::format(", with a new {}", report::type_words(kind.name.text));
    if (!draft_.owns(kind.span)) return draft_.append(fmt::format("add {}.{}", kind.name.text, member));
    const Span last = kind.members.back().span;
    draft_.put({{last.file, last.end, last.end}, fmt::format(" {} {}", kind.is_ordered ? '<' : '|', member)});
  }

  void add_row() {
    const std::vector<Blank> blanks = blanks_of_table(rule_);
    if (act_.cells.size() != blanks.size() || blanks.empty()) refuse_gone();
    draft_.label = fmt::format("{}: row added", name());
    std::vector<std::string> cells;
    for (std::size_t i = 0; i < blanks.size(); ++i) {
      cells.push_back(typing::one_line(act_.cells[i]));
      if (cells[i].empty() && !blanks[i].may_be_empty)
        refuse(Code::type, {}, fmt::format("Fill in `{}`.", blanks[i].caption),
               blanks[i].is_key ? "" : "Type `?` if it is not known.");
      if (cells[i].empty()) cells[i] = "-";
      if (blanks[i].is_key) admit(cells[i], table_.rows.keys[i]);
    }
    const std::string row = rows_text({cells});
    const std::size_t last = table_.rows.lines.size() - 1;
    const std::size_t above = act_.row.empty() ? last : line_with(chart_.rows, act_.row);
    if (draft_.owns(rule_.written->span)) {
      const syntax::Row* typed = typed_row(table_.rows.lines[above].origin.span).first;
      if (rule_.written->table->from || typed == nullptr) throw NeedsLayer();
      if (above == last) return draft_.insert_into(rule_.written->span, trimmed(row));
      const std::size_t next = typed->span.file->line_start(typed->span.position().line + 1);
      return draft_.put({Span::of(*typed->span.file, next, next), row});
    }
    const std::string beside =
        above == last ? "" : fmt::format(" after [{}]", selectors_of(table_, above, std::nullopt).back());
    draft_.append(fmt::format("add {}{} {{\n{}}}", rule_.name, beside, row));
  }

  Draft& draft_;
  const Entry& entry_;
  const Act& act_;
  const Rule& rule_;
  const Table& table_;
  report::Chart chart_;
};

}  // namespace

std::vector<Blank> blanks_of_table(const Rule& table) {
  const Table& grid = *table.table;
  std::vector<Blank> blanks;
  for (std::size_t i = 0; i < grid.rows.keys.size(); ++i) {
    const bool is_printed = i < grid.captions.size() && !grid.captions[i].empty();
    blanks.push_back(
        {is_printed ? report::spaced(grid.captions[i]) : report::path_words(grid.rows.keys[i].text),
         &grid.rows.keys[i].node->type, true});
  }
  if (blanks.empty()) return blanks;
  const bool has_dash = table.written->table->dash != nullptr;
  if (const std::vector<std::size_t> places = field_places(table); !places.empty()) {
    std::map<std::size_t, const Field*> in_order;
    for (std::size_t i = 0; i < places.size(); ++i)
      in_order.emplace(places[i], &table.type.record->fields[i]);
    for (const auto& [place, field] : in_order)
      blanks.push_back({report::spaced(field->name), &field->type, false, has_dash});
    return blanks;
  }
  // Columns that an amendment split still take one cell between them.
  const Line* before = nullptr;
  for (const Line& column : grid.columns.lines) {
    const std::string caption = column.keys.empty() ? "result" : report::key_words(column.keys[0].text);
    if (before != nullptr && before->printed == column.printed) {
      blanks.back().caption += ", " + caption;
    } else {
      blanks.push_back({caption, &table.type, false, has_dash});
    }
    before = &column;
  }
  return blanks;
}

void edit_table(Draft& draft, const Entry& entry, const Act& act) {
  ChartEditor(draft, entry, act).run();
}

}  // namespace adjutant::amending
