#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>

#include "analysis/layers/chart.hpp"
#include "analysis/layers/event.hpp"
#include "analysis/layers/saved_rows.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "render/words/typeset.hpp"
#include "service/amending/edits.hpp"
#include "service/typing/typed.hpp"
#include "service/typing/was.hpp"

namespace adjutant::amending {
namespace {

/// More pasted cells than this are written as one block of rows, which has no place for `was`.
constexpr std::size_t most_pasted_singly = 12;

const std::string& caption_of(const syntax::Slot& field) {
  return field.column ? field.column->text : field.name.text;
}

/// Those of the columns that name the members.
std::vector<std::string> naming_captions(const Entry& roster) {
  std::vector<std::string> captions;
  for (const syntax::Name& caption : roster.declaration->sheet->by) captions.push_back(caption.text);
  const std::string& first = roster.roster_edits.front()->name_caption;
  if (captions.empty()) captions.push_back(first.empty() ? "name" : first);
  return captions;
}

class RosterEditor {
public:
  RosterEditor(Draft& draft, const Entry& entry, const Act& act)
      : draft_(draft), entry_(entry), roster_(*entry.declaration), act_(act) {
    for (std::size_t i = 0; i < roster_.members.size(); ++i) {
      for (const syntax::Name& name : roster_.members[i].all()) places_.emplace(name.key, i);
    }
    for (const auto& edit : entry.roster_edits) {
      if (!draft.owns(edit->span)) continue;
      for (const RosterEdit::Row& row : edit->rows) {
        const auto place = places_.find(row.member.key);
        own_[place != places_.end() ? roster_.members[place->second].key : row.member.key].push_back(
            {edit.get(), &row});
      }
    }
  }

  void run() {
    if (act_.verb == "add-row") return add_member();
    if (act_.verb == "paste") return paste();
    if (act_.verb == "strike") return strike(member_named(act_.row));
    if (act_.verb == "restore" && act_.column.empty()) return put_member_back();
    const std::size_t member = member_named(act_.row);
    const std::size_t field = field_for(act_.column);
    const std::string name =
        report::spaced(fmt::format("{}, {}", roster_.members[member].text, roster_.fields[field].name.text));
    if (act_.verb == "set") {
      draft_.label = fmt::format("{}: {}", name, typing::one_line(act_.value));
      set(member, field, act_.value);
      return write_changes();
    }
    const Own own = own_cell(member, field);
    if (own.edit == nullptr || own.edit->verb != RosterEdit::Verb::change)
      refuse(Code::usage, {}, "Your rules have not changed this cell.");
    draft_.label = fmt::format("{}: {}", name, act_.verb == "reason" ? "reason" : "put back");
    act_.verb == "reason" ? draft_.describe(own.edit->written->span, act_.words) : take_back(own);
  }

private:
  /// Where the layer speaks of a member.
  struct Own {
    const RosterEdit* edit = nullptr;
    const RosterEdit::Row* row = nullptr;
    /// Null where the amendment says `to`.
    const syntax::Cell* cell = nullptr;
  };

  struct Wanted {
    std::size_t member;
    std::size_t field;
    std::string typed;
  };

  std::optional<std::size_t> find_member(const std::string& name) const {
    const auto found = places_.find(folded(plain(name)));
    if (found != places_.end()) return found->second;
    return roster_.fields.empty() ? std::nullopt
                                  : typing::member_typed(name, *column(0).parameters.front().type.kind);
  }

  std::size_t member_named(const std::string& name) const {
    if (const auto place = find_member(name)) return *place;
    refuse(Code::name, {}, fmt::format("`{}` has no `{}`, so nothing was changed.", roster_.name.text, name));
  }

  std::optional<std::size_t> find_field(const std::string& caption) const {
    for (const bool by_name : {true, false}) {
      for (std::size_t i = 0; i < roster_.fields.size(); ++i) {
        const syntax::Slot& field = roster_.fields[i];
        if (caption_key(by_name ? field.name.text : caption_of(field)) == caption_key(caption)) return i;
      }
    }
    return std::nullopt;
  }

  std::size_t field_for(const std::string& name) const {
    if (const auto place = find_field(name)) return *place;
    refuse_gone();
  }

  const Rule& column(std::size_t field) const {
    return draft_.game().graph().field(roster_, roster_.fields[field]);
  }

  const std::vector<Own>& own_rows(const std::string& key) const {
    static const std::vector<Own> none;
    const auto found = own_.find(key);
    return found != own_.end() ? found->second : none;
  }

  Own own_cell(std::size_t member, std::size_t field) const {
    Own last;
    for (const Own& own : own_rows(roster_.members[member].key)) {
      const std::vector<std::string>& fields = own.edit->fields;
      const auto at = std::find_if(fields.begin(), fields.end(), [&](const std::string& key) {
        return roster_.fields[field].name.answers_to(key);
      });
      if (at == fields.end()) continue;
      const syntax::Cell* cell =
          own.row->cells.empty() ? nullptr : &own.row->cells[static_cast<std::size_t>(at - fields.begin())];
      if (cell == nullptr || !cell->text.empty() || own.edit->verb == RosterEdit::Verb::add)
        last = {own.edit, own.row, cell};
    }
    return last;
  }

  static void require_alone(const Own& own) {
    const syntax::Amendment* written = own.edit->written;
    if (written != nullptr && written->guard)
      refuse_by_hand(written->span, "One of your optional rules sets this.");
    if (own.cell == nullptr && own.edit->rows.size() > 1)
      refuse_by_hand(own.edit->span, "One line of your rules sets this for several at once.");
  }

  void take_back(const Own& own) {
    require_alone(own);
    if (own.cell == nullptr) return draft_.erase(own.edit->written->span);
    draft_.put(cell_splice(own.cell->span, "", own.edit->separator));
  }

  void set(std::size_t member, std::size_t field, const std::string& typed) {
    const Game& game = draft_.game();
    const Type& type = column(field).type;
    const Cell& cell = column(field).table->cells[member];
    if (typing::cells_agree(game, typed, typing::typed_in(cell, type), type)) return;
    const Own own = own_cell(member, field);
    if (own.edit == nullptr) {
      if (draft_.owns(roster_.members[member].span)) throw NeedsLayer();
      return wanted_.push_back({member, field, typed});
    }
    require_alone(own);
    const syntax::Amendment* written = own.edit->written;
    if (own.edit->verb == RosterEdit::Verb::change && cell.before) {
      const std::string old = written->was ? std::string(written->was->span.text()) : cell.before->text;
      if (typing::cells_agree(game, typed, old, type)) return take_back(own);
    }
    if (own.cell == nullptr) return draft_.put({written->to->span, typing::cell_from(game, typed, type)});
    // A row that was saved short has no place for its last cells.
    const Span place = own.cell->span;
    const bool is_left_off =
        own.cell->text.empty() && place.begin == own.row->span.end &&
        std::count_if(own.row->cells.begin(), own.row->cells.end(),
                      [&](const syntax::Cell& other) { return other.span.end == place.end; }) > 1;
    if (is_left_off) refuse_by_hand(place, "This row was saved without its last cells.");
    draft_.put(cell_splice(place, typing::one_line(typed), own.edit->separator));
  }

  void write_changes() {
    const std::vector<std::string> naming = naming_captions(entry_);
    if (wanted_.size() > most_pasted_singly && naming.size() == 1) return write_block(naming.front());
    std::vector<std::string> lines;
    for (const Wanted& wanted : wanted_) {
      const Type& type = column(wanted.field).type;
      const Cell& old = column(wanted.field).table->cells[wanted.member];
      lines.push_back(fmt::format("change {}[{}].{} to {}{}", roster_.name.text,
                                  quoted_if_needed(roster_.members[wanted.member].text),
                                  roster_.fields[wanted.field].name.text,
                                  typing::cell_from(draft_.game(), wanted.typed, type),
                                  draft_.was(typing::was_of(draft_.game(), old, type))));
    }
    if (!lines.empty()) draft_.append(fmt::format("{}", fmt::join(lines, "\n")));
  }

  void write_block(const std::string& naming) {
    std::map<std::size_t, std::size_t> columns;
    for (const Wanted& wanted : wanted_) columns.emplace(wanted.field, 0);
    Block rows{{naming}};
    for (auto& [field, place] : columns) {
      place = rows[0].size();
      rows[0].push_back(caption_of(roster_.fields[field]));
    }
    std::map<std::size_t, std::size_t> lines;
    for (const Wanted& wanted : wanted_) {
      const auto [line, is_new] = lines.try_emplace(wanted.member, rows.size());
      if (is_new) rows.emplace_back(columns.size() + 1).front() = roster_.members[wanted.member].text;
      rows[line->second][columns.at(wanted.field)] = wanted.typed;
    }
    draft_.append(fmt::format("change {} {{\n{}}}", roster_.name.text, rows_text(rows)));
  }

  /// Rows that start with names go to those members, and columns under captions to those fields. All else
  /// goes where it falls.
  void paste() {
    Block block = block_of(act_.value);
    Act room = act_;
    const std::vector<std::string> first = block.front();
    const auto names_field = [&](const std::string& caption) { return find_field(caption).has_value(); };
    const bool has_captions = block.size() > 1 && first.size() > 1 && !find_member(first[0]) &&
                              std::any_of(first.begin() + 1, first.end(), names_field) && !block[1].empty() &&
                              find_member(block[1][0]);
    if (has_captions) {
      room.columns = first;
      room.columns.front().clear();
      block.erase(block.begin());
    }
    const bool has_names = !room.columns.empty() && room.columns.front().empty();
    if (has_names) room.rows.resize(block.size());
    require_room_for(block, room);

    std::set<std::size_t> seen;
    std::set<std::string> passed_over;
    for (std::size_t r = 0; r < block.size(); ++r) {
      if (block[r].empty()) continue;
      const std::size_t member = member_named(has_names ? block[r][0] : room.rows[r]);
      if (!seen.insert(member).second)
        refuse(Code::name, {},
               fmt::format("What you pasted names `{}` twice.", roster_.members[member].text));
      for (std::size_t c = has_names ? 1 : 0; c < block[r].size(); ++c) {
        const auto field = find_field(room.columns[c]);
        if (!field) passed_over.insert(room.columns[c]);
        if (field && !block[r][c].empty()) set(member, *field, block[r][c]);
      }
    }
    write_changes();
    draft_.label =
        fmt::format("{}: {} pasted", report::type_words(roster_.name.text), counted(seen.size(), "row"));
    if (!passed_over.empty())
      draft_.label += fmt::format(", without {}", listed({passed_over.begin(), passed_over.end()}));
  }

  void erase_row(const Own& own) {
    const syntax::Amendment* written = own.edit->written;
    if (written != nullptr && own.edit->rows.size() == 1) return draft_.erase(written->span);
    if (own.row->cells.empty())
      refuse_by_hand(own.edit->span, "One line of your rules names this with others.");
    const SourceFile& file = *own.row->span.file;
    if (folded(file.path()).ends_with(".rules")) return draft_.erase(own.row->span);
    const std::size_t end = std::min(file.text().find('\n', own.row->span.end), file.text().size() - 1);
    draft_.put({Span::of(file, file.line_start(own.row->span.position().line), end + 1), ""});
  }

  void strike(std::size_t member) {
    const syntax::Name& name = roster_.members[member];
    draft_.label = fmt::format("{}: struck out", report::spaced(name.text));
    bool is_own = false;
    for (const Own& own : own_rows(name.key)) {
      is_own = is_own || own.edit->verb == RosterEdit::Verb::add;
      erase_row(own);
    }
    if (!is_own) draft_.append(fmt::format("remove {}[{}]", roster_.name.text, quoted_if_needed(name.text)));
  }

  void put_member_back() {
    const syntax::Declaration* old = draft_.beneath(entry_);
    const syntax::Name* member = old != nullptr ? part_of(*old, {folded(plain(act_.row))}).member : nullptr;
    for (const syntax::Name& name : member != nullptr ? member->all() : std::span<const syntax::Name>()) {
      draft_.label = fmt::format("{}: put back", report::spaced(member->text));
      for (const Own& own : own_rows(name.key)) {
        if (own.edit->verb == RosterEdit::Verb::remove) return erase_row(own);
      }
    }
    refuse(Code::usage, {}, "Your rules have not struck this out.");
  }

  /// Under the last of the roster's own rows, with each cell in its column.
  void add_in_place(const std::vector<std::string>& cells) {
    const RosterEdit& edit = *entry_.roster_edits.front();
    if (cells.size() != edit.fields.size() + 1 || roster_.sheet->by.size() > 1) throw NeedsLayer();
    const SourceFile& file = *edit.rows.back().span.file;
    for (auto row = edit.rows.rbegin(); row != edit.rows.rend(); ++row) {
      SavedRow saved;
      saved.read(std::string_view(file.text()).substr(file.line_start(row->span.position().line)),
                 edit.separator);
      const auto column_of = [&](Span cell) {
        const auto is_before = [&](std::string_view place) {
          return Span::over(file, place).end < cell.begin;
        };
        return static_cast<std::size_t>(std::count_if(saved.places.begin(), saved.places.end(), is_before));
      };
      std::map<std::size_t, std::string> by_column{{column_of(row->member.span), cells[0]}};
      for (std::size_t i = 0; i < row->cells.size(); ++i)
        by_column.emplace(column_of(row->cells[i].span), cells[i + 1]);
      if (by_column.size() < cells.size() || by_column.rbegin()->first >= saved.cells.size()) continue;

      std::vector<std::string> line(saved.cells.size());
      for (const auto& [place, text] : by_column)
        line[place] =
            edit.separator == '|' ? ' ' + cell_for(text, '|') + ' ' : cell_for(text, edit.separator);
      const std::string text = fmt::format("{}", fmt::join(line, std::string(1, edit.separator)));
      if (!roster_.sheet->from) return draft_.insert_into(roster_.span, text);
      const std::size_t end = std::min(file.text().find('\n', edit.rows.back().span.end), file.text().size());
      return draft_.put({Span::of(file, end, end), '\n' + text});
    }
    throw NeedsLayer();
  }

  void add_member() {
    const std::vector<Blank> blanks = blanks_of_roster(draft_.game(), entry_);
    if (act_.cells.size() != blanks.size()) refuse_gone();
    Block rows(2);
    for (std::size_t i = 0; i < blanks.size(); ++i) {
      const std::size_t names = blanks.size() - roster_.fields.size();
      rows[0].push_back(i < names ? blanks[i].caption : caption_of(roster_.fields[i - names]));
      rows[1].push_back(typing::one_line(act_.cells[i]));
      if (rows[1][i].empty() && !blanks[i].may_be_empty)
        refuse(Code::type, {}, fmt::format("Fill in `{}`.", blanks[i].caption),
               i < names ? "" : "Type `?` if it is not known.");
    }
    draft_.label = fmt::format("{}: added", rows[1][0]);
    if (draft_.owns(roster_.span)) return add_in_place(rows[1]);
    draft_.append(fmt::format("add {} {{\n{}}}", roster_.name.text, rows_text(rows)));
  }

  Draft& draft_;
  const Entry& entry_;
  const syntax::Declaration& roster_;
  const Act& act_;
  std::unordered_map<std::string, std::size_t> places_;
  std::unordered_map<std::string, std::vector<Own>> own_;
  std::vector<Wanted> wanted_;
};

}  // namespace

std::vector<Blank> blanks_of_roster(const Game& game, const Entry& roster) {
  const syntax::Declaration& declared = *roster.declaration;
  std::vector<Blank> blanks;
  for (const std::string& caption : naming_captions(roster)) {
    const auto is_it = [&](const syntax::Slot& field) {
      return caption_key(caption_of(field)) == caption_key(caption);
    };
    if (std::none_of(declared.fields.begin(), declared.fields.end(), is_it))
      blanks.push_back({caption, nullptr, true});
  }
  for (const syntax::Slot& field : declared.fields) {
    blanks.push_back({report::spaced(field.name.text), &game.graph().field(declared, field).type, false,
                      field.usual != nullptr});
  }
  return blanks;
}

void edit_roster(Draft& draft, const Entry& entry, const Act& act) {
  RosterEditor(draft, entry, act).run();
}

}  // namespace adjutant::amending
