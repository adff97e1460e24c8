#include "render/report/listing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/layers/renames.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

using Verb = syntax::Amendment::Verb;

std::vector<ListedCell> caption_row(const Table& table, const Type& type) {
  std::vector<ListedCell> row;
  for (std::size_t i = 0; i < table.rows.keys.size(); ++i) {
    const bool is_printed = i < table.captions.size() && !table.captions[i].empty();
    row.push_back({is_printed ? table.captions[i] : clipped(one_line(table.rows.keys[i].text), 30), true});
  }
  if (!table.columns.keys.empty()) {
    for (const Line& column : table.columns.lines) row.push_back({column.keys.front().text, true});
  } else if (type.is(Shape::record)) {
    for (const Field& field : type.record->fields) row.push_back({field.name, true});
  } else {
    row.push_back({"result", true});
  }
  return row;
}

ListedGrid grid_of(const Rule& table, Provenance& provenance) {
  const Table& chart = *table.table;
  const bool has_fields = chart.columns.keys.empty() && table.type.is(Shape::record);
  ListedGrid grid{caption_row(chart, table.type)};
  for (std::size_t r = 0; r < chart.rows.lines.size(); ++r) {
    std::vector<ListedCell>& row = grid.emplace_back();
    for (const KeyCell& key : chart.rows.lines[r].keys) row.push_back({key.text, true});
    for (std::size_t c = 0; c < chart.columns.lines.size(); ++c) {
      const Cell& cell = chart.cell(r, c);
      const Credit credit = cell.origin.layer == table.origin.layer ? Credit() : provenance.of(table, cell);
      if (!has_fields || cell.field_texts.empty()) row.push_back({cell.text, false, credit});
      for (std::size_t f = 0; has_fields && f < cell.field_texts.size(); ++f) {
        row.push_back({cell.field_texts[f], false, f == 0 ? credit : Credit()});
      }
    }
  }
  return grid;
}

ListedGrid grid_of(const Graph& graph, const Entry& roster, Provenance& provenance) {
  const syntax::Declaration& declaration = *roster.declaration;
  ListedGrid grid{{{declaration.name.text, true}}};
  for (const syntax::Name& member : declaration.members) grid.push_back({{member.text, true}});
  for (const syntax::Slot& slot : declaration.fields) {
    const Rule& field = graph.field(declaration, slot);
    grid.front().push_back({slot.name.text, true});
    for (std::size_t member = 0; member < declaration.members.size(); ++member) {
      const Cell& cell = field.table->cells[member];
      grid[member + 1].push_back({cell_in_words(cell, field.type), false,
                                  cell.set_by != nullptr ? provenance.of(field, cell) : Credit()});
    }
  }
  return grid;
}

class Lister {
public:
  explicit Lister(const Game& game) : game_(game), provenance_(game) {}

  ListedDeclaration list(const Entry& entry, bool is_removed) {
    const syntax::Declaration& declaration = *entry.declaration;
    entry_ = &entry;
    listed_ = {.entry = &entry, .is_removed = is_removed};
    const std::string& name = declaration.name.text;
    add(name, syntax::heading(declaration), declaration.words, declaration.span, 0);
    add_clauses(name, declaration.clauses, 1);
    for (const syntax::Slot& field : declaration.fields) {
      add(name + "." + field.name.text, syntax::to_text(field), field.words, field.span, 1);
    }
    for (const syntax::Name& member : declaration.members) {
      if (declaration.sheet) break;
      // The heading has every member; one that a layer added has its own line too.
      add(name + "." + member.text, member.text, {}, member.span, 1);
      if (listed_.lines.back().credit.layer.empty()) listed_.lines.pop_back();
    }
    for (const syntax::Statement& statement : declaration.statements) {
      listed_.lines.push_back({.text = syntax::to_text(statement), .span = statement.span, .depth = 1});
    }
    const Rule* rule = declaration.table ? game_.graph().find(name) : nullptr;
    if (rule != nullptr && rule->written == &declaration) listed_.grid = grid_of(*rule, provenance_);
    if (declaration.sheet && !is_removed && game_.errors().empty())
      listed_.grid = grid_of(game_.graph(), entry, provenance_);
    return std::move(listed_);
  }

private:
  void add(const std::string& id, std::string text, const syntax::Words& words, Span span,
           std::size_t depth) {
    Credit credit = provenance_.of(*entry_, id);
    if (depth > 0 && credit == listed_.lines.front().credit) credit = {};
    listed_.lines.push_back(
        {id, std::move(text), words.description, words.cite.value_or(""), std::move(credit), span, depth});
  }

  void add_clauses(const std::string& parent, const std::vector<syntax::Clause>& clauses, std::size_t depth) {
    for (const syntax::Clause& clause : clauses) {
      const std::string id = parent + "." + clause.name.text;
      add(id, syntax::heading(clause), clause.words, clause.span, depth);
      add_clauses(id, clause.members, depth + 1);
    }
  }

  const Game& game_;
  Provenance provenance_;
  const Entry* entry_ = nullptr;
  ListedDeclaration listed_;
};

/// The ids that it has or once had.
std::vector<std::string> ids_of(const ListedDeclaration& listed) {
  const syntax::Declaration& declaration = *listed.entry->declaration;
  std::vector<std::string> ids;
  for (const ListedLine& line : listed.lines) ids.push_back(line.id);
  for (const syntax::Name& member : declaration.members)
    ids.push_back(declaration.name.text + "." + member.text);
  for (const Revision& revision : listed.entry->history) ids.push_back(revision.id);
  return ids;
}

[[noreturn]] void refuse_name(const Game& game, std::string_view id) {
  std::vector<std::string> ids;
  std::vector<std::string> whole_paths;
  for (const ListedDeclaration& listed : list_rules(game).declarations) {
    for (std::string& known : ids_of(listed)) {
      if (folded(known).ends_with("." + folded(id))) whole_paths.push_back(known);
      ids.push_back(std::move(known));
    }
  }
  refuse(Code::name, {}, fmt::format("These rules have nothing called `{}`.", id),
         whole_paths.empty() ? suggestion(id, ids) : suggestion_of(whole_paths.front()));
}

/// Keeps of a roster only the member that `id` is or lies in, and says whether there is one.
bool narrow_to_member(ListedDeclaration& listed, std::string_view id) {
  const Entry& entry = *listed.entry;
  const syntax::Declaration& roster = *entry.declaration;
  const std::string path = underscored(replace_all(folded(plain(id)), "\"", ""));
  for (std::size_t member = 0; member < roster.members.size() && roster.sheet && !listed.is_removed;
       ++member) {
    const std::string& key = roster.members[member].first_key();
    const std::string own = roster.name.key + '.' + underscored(roster.members[member].key);
    const auto is_it = [&](const syntax::Slot& field) { return path == own + '.' + field.name.key; };
    if (!path.starts_with(own) ||
        (path != own && std::none_of(roster.fields.begin(), roster.fields.end(), is_it)))
      continue;
    listed.grid = {listed.grid.front(), listed.grid[member + 1]};
    for (const Revision& revision : entry.history) {
      const auto names_it = [&](const auto& edit) {
        return edit->written == revision.amendment && edit->members.contains(key);
      };
      if (std::any_of(entry.roster_edits.begin(), entry.roster_edits.end(), names_it))
        listed.history.push_back(&revision);
    }
    return true;
  }
  return false;
}

}  // namespace

std::string_view verb_of(const Revision& revision) {
  if (revision.amendment == nullptr) return "declared";
  switch (revision.amendment->verb) {
    case Verb::change: return "changed";
    case Verb::change_condition: return "changed the condition of";
    case Verb::change_cite: return "changed the cite of";
    case Verb::change_description: return "changed the description of";
    case Verb::rename: return "renamed";
    case Verb::replace: return "replaced";
    case Verb::add: return revision.amendment->rows ? "added to" : "added";
    case Verb::remove: return revision.amendment->keys ? "removed from" : "removed";
  }
  return {};
}

Listing list_rules(const Game& game) {
  const Stack& stack = game.stack();
  Listing listing{.game = &game};
  Lister lister(game);
  for (const Entry& entry : game.rulebook().entries) {
    const bool was_asked_for =
        std::find(stack.roots.begin(), stack.roots.end(), entry.history.front().layer) != stack.roots.end();
    if (!entry.in_library || was_asked_for || entry.history.size() > 1)
      listing.declarations.push_back(lister.list(entry, false));
  }
  return listing;
}

ListedDeclaration list_entry(const Game& game, const Entry& entry) {
  const std::vector<Entry>& removed = game.rulebook().removed;
  return Lister(game).list(entry, std::any_of(removed.begin(), removed.end(),
                                              [&](const Entry& other) { return &other == &entry; }));
}

Listing list_name(const Game& game, std::string_view typed) {
  const Rulebook& rulebook = game.rulebook();
  const std::string id = shown_id(rulebook, typed);
  Listing listing{.game = &game, .is_of_a_name = true};
  Lister lister(game);
  for (const std::vector<Entry>* entries : {&rulebook.entries, &rulebook.removed}) {
    for (const Entry& entry : *entries) {
      if (!lies_in(id, entry.declaration->name.text)) continue;
      ListedDeclaration listed = lister.list(entry, entries == &rulebook.removed);
      if (narrow_to_member(listed, id)) {
        listing.declarations.push_back(std::move(listed));
        continue;
      }
      const std::vector<std::string> ids = ids_of(listed);
      if (std::none_of(ids.begin(), ids.end(),
                       [&](const std::string& known) { return folded(known) == folded(id); }))
        continue;
      for (const Revision& revision : entry.history) {
        if (lies_in(id, revision.id) || lies_in(revision.id, id)) listed.history.push_back(&revision);
      }
      listing.declarations.push_back(std::move(listed));
    }
  }
  if (listing.declarations.empty()) refuse_name(game, id);
  return listing;
}

}  // namespace adjutant::report
