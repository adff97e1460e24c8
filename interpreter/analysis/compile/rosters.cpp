// Each field of a roster becomes a table with one parameter, and a row for each member in the kind's order.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "analysis/compile/cells.hpp"
#include "analysis/compile/declarations.hpp"
#include "analysis/compile/roster_cells.hpp"
#include "analysis/layers/timeline.hpp"
#include "analysis/layers/working.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

class FieldCompiler {
public:
  FieldCompiler(Body& body, const Entry& roster, const syntax::Slot& field, const Type& type)
      : body_(body),
        stack_(body.symbols.stack()),
        roster_(roster),
        field_(field),
        type_(type),
        kind_(body.rule().parameters.front().type),
        reader_(body, field, type),
        cells_(kind_.kind->members.size()) {}

  Table run() {
    for (const auto& edit : roster_.roster_edits) apply(*edit);
    reader_.refuse_strangers();
    if (!conflicts_.empty()) {
      const auto& conflict = *conflicts_.begin();
      refuse(layer_conflict(stack_, conflict.second.first, conflict.second.second,
                            fmt::format("amend `{}`", id_of(conflict.first))));
    }
    // A default that no cell takes is still held to its type.
    if (field_.usual) node_of(field_.usual);

    Table table{.captions = {kind_.kind->name}};
    const Node* key = body_.make({.op = Op::local, .type = kind_, .span = field_.name.span});
    table.rows = {.keys = {{.node = key, .text = kind_.kind->name}}, .is_by_member = true};
    table.columns.lines.push_back({.printed = cells_.size(), .origin = body_.rule().origin});
    table.rows.lines.reserve(cells_.size());
    table.cells.reserve(cells_.size());
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const syntax::Name& member = roster_.declaration->members[i];
      if (cells_[i].state == DraftCell::State::missing) cells_[i] = left_out(member);
      Line& line =
          table.rows.lines.emplace_back(Line{.printed = i, .origin = body_.origin_of(member.span, {})});
      line.keys.push_back({.admits = KeySet::only(i), .text = member.text});
      Cell& cell = table.cells.emplace_back(described(body_, cells_[i]));
      if (cells_[i].expr) cell.value = node_of(cells_[i].expr);
      if (cell.is_default) cell.text = usual_text_;
    }
    return table;
  }

private:
  std::string id_of(std::size_t member) const {
    return fmt::format("{}.{}.{}", kind_.kind->name, kind_.kind->members[member], field_.name.text);
  }

  const Node* node_of(const syntax::ExprPtr& expr) {
    const Node*& node = nodes_[expr.get()];
    if (node != nullptr) return node;
    // Cells that share a throw are named by it, so that their order does not matter.
    body_.begin_part(expr->form == syntax::Form::list ? "" : to_text(*expr, syntax::Spelling::canonical));
    return node = body_.compile_as(*expr, type_, whose_);
  }

  /// A member whose row was written without this field.
  DraftCell left_out(const syntax::Name& member) const {
    if (field_.usual)
      return {.state = DraftCell::State::value,
              .is_default = true,
              .expr = field_.usual,
              .span = field_.name.span};
    refuse(Diagnostic(Code::type, fmt::format("`{}` has no `{}`.", member.text, field_.name.text))
               .at(field_.name.span, "this field has no default")
               .also(member.span, "this row was written without it")
               .with_hint(fmt::format("Give the field a default, as in `= ?`, or set it for every member "
                                      "with `change {} from \"….csv\"`.",
                                      kind_.kind->name)));
  }

  DraftCell read(const syntax::Cell& cell, char separator, const syntax::ExprPtr& usual) {
    DraftCell draft = reader_.read(cell, separator, usual);
    if (draft.state != DraftCell::State::missing) return draft;
    refuse(Diagnostic(Code::type, fmt::format("This is {}, and {} has no default.",
                                              cell.text.empty() ? "blank" : "a dash", whose_))
               .at(cell.span)
               .also(field_.name.span, "the field is here")
               .with_hint(fmt::format("Fill it in, or write `?` if the source does not give it. Or put a "
                                      "default after the field's type: `= {}`.",
                                      type_.has_items() ? "[]" : "…")));
  }

  void apply(const RosterEdit& edit) {
    // A field that was removed, and whose name another now has, is not that one. Nor is such a member.
    const auto is_own = [&](const std::string& key) {
      return field_.name.answers_to(key) && stack_.knows({.key = key, .span = edit.span}, field_.name);
    };
    const auto column = static_cast<std::size_t>(
        std::find_if(edit.fields.begin(), edit.fields.end(), is_own) - edit.fields.begin());
    const bool has_field = column < edit.fields.size();
    if (!has_field && edit.verb != RosterEdit::Verb::add) return;
    for (const RosterEdit::Row& row : edit.rows) {
      const auto member = kind_.kind->find(row.member.key);
      if (!member) continue;
      const syntax::Name& name = roster_.declaration->members[*member];
      if (name.names && !stack_.knows({.key = row.member.key, .span = edit.span}, name)) continue;
      if (edit.reaches && !edit.reaches(name.key, field_.name.key)) continue;
      if (edit.verb == RosterEdit::Verb::change) {
        change(*member, edit, row, column);
        continue;
      }
      cells_[*member] = has_field ? read(row.cells[column], edit.separator, field_.usual) : DraftCell();
      cells_[*member].set_by = edit.written;
      conflicts_.erase(*member);
    }
  }

  void change(std::size_t member, const RosterEdit& edit, const RosterEdit::Row& row, std::size_t column) {
    const syntax::Amendment& written = *edit.written;
    const syntax::Cell cell = written.to ? as_cell(*written.to) : row.cells[column];
    if (cell.text.empty()) return;
    if (!written.to && is_dash_or_blank(cell.text) && !reader_.has_meaning(cell)) {
      refuse(Code::type, cell.span, "In an update, a dash could mean no change, or the field's default.",
             "Leave the cell blank for no change, or else write the new value.");
    }
    DraftCell to = read(cell, edit.separator, field_.usual);
    const bool is_contested =
        settle(member, written, !written.was && !written.guard && !holds_previous(to.expr));

    // `was` and `previous` mean the default that this layer knows.
    const syntax::ExprPtr& usual = edit.defaults[column];
    DraftCell old = known_to(stack_, written, cells_[member]);
    if (old.is_default || old.state == DraftCell::State::missing)
      old = reader_.read({"", old.span.file != nullptr ? old.span : field_.name.span}, '|', usual);
    const std::optional<DraftCell> was =
        written.was && !is_contested ? std::optional(read(as_cell(*written.was), '|', usual)) : std::nullopt;
    to = amended(body_.symbols,
                 {written, type_, std::move(to), was ? &*was : nullptr, [&] { return id_of(member); }}, old);

    const Span place = written.to ? written.span : cell.span;
    for (const DraftCell* other = &cells_[member]; other->before; other = other->before.get()) {
      if (stack_.layer_of(other->span) == stack_.layer_of(place))
        refuse(amended_twice(other->span, place, id_of(member)));
      const bool is_identical = !to.builds_on_previous && !other->builds_on_previous && agree(to, *other);
      if (!is_identical && stack_.are_siblings(other->span, place))
        conflicts_.insert({member, {other->span, place}});
    }
    DraftCell& standing = cells_[member];
    if (standing.state == DraftCell::State::missing) standing = old;
    if (standing.is_default) standing.text = to_text(*standing.expr);
    set_cell(standing, std::move(to), written);
  }

  /// Says whether layers beneath the amendment were in conflict over the cell.
  bool settle(std::size_t member, const syntax::Amendment& edit, bool sets_afresh) {
    bool is_contested = false;
    for (auto conflict = conflicts_.lower_bound(member); conflict != conflicts_.upper_bound(member);) {
      const bool is_seen =
          stack_.sees(edit.span, conflict->second.first) && stack_.sees(edit.span, conflict->second.second);
      is_contested = is_contested || is_seen;
      conflict = is_seen && sets_afresh ? conflicts_.erase(conflict) : std::next(conflict);
    }
    return is_contested;
  }

  Body& body_;
  const Stack& stack_;
  const Entry& roster_;
  const syntax::Slot& field_;
  const Type& type_;
  const Type& kind_;
  const std::string whose_ = fmt::format("`{}`", body_.rule().name);
  const std::string usual_text_ = field_.usual ? to_text(*field_.usual) : "";
  ColumnReader reader_;
  /// By member.
  std::vector<DraftCell> cells_;
  std::multimap<std::size_t, std::pair<Span, Span>> conflicts_;
  std::unordered_map<const syntax::Expr*, const Node*> nodes_;
};

}  // namespace

Entry entry_for_field(const Entry& roster, const syntax::Slot& field) {
  const syntax::Name& kind = roster.declaration->name;
  // No cell can name the parameter, so it hides nothing.
  const syntax::Name parameter{folded(kind.text), "", kind.span};
  const syntax::Key key{.value = syntax::make_expr({.span = kind.span, .name = parameter})};
  auto declaration = std::make_shared<const syntax::Declaration>(syntax::Declaration{
      .keyword = syntax::Keyword::table,
      .name = {kind.text + '.' + field.name.text, kind.key + '.' + field.name.key, field.name.span},
      .parameters = {{{.name = parameter, .type = {.name = kind, .span = kind.span}}}},
      .type = field.type,
      .table = std::make_shared<const syntax::Table>(syntax::Table{.by = {key}}),
      .words = field.words,
      .span = field.span});
  return {.declaration = std::move(declaration), .history = {{.span = field.name.span}}};
}

const Node* compile_field(Body& body, const Symbol& field, const Type& declared) {
  body.rule().roster = field.roster->declaration.get();
  body.rule().table =
      std::make_unique<const Table>(FieldCompiler(body, *field.roster, *field.field, declared).run());
  return body.make({.op = Op::table, .type = declared, .span = body.rule().origin.span});
}

}  // namespace adjutant
