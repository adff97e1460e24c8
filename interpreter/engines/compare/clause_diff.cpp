#include "engines/compare/clause_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "analysis/layers/working.hpp"
#include "base/source/text.hpp"
#include "engines/compare/cell_diff.hpp"
#include "engines/compare/meaning.hpp"
#include "engines/compare/names.hpp"
#include "engines/compare/roster_diff.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Declaration;
using syntax::Keyword;
using Sort = ClauseChange::Sort;
constexpr auto canonical = syntax::Spelling::canonical;

/// Anything with an id: a declaration, clause, field or member.
struct Item {
  std::string name;
  std::string key;
  /// Its own working, without that of the items inside it.
  std::string working;
  ClauseChange::Side side;
  std::vector<Item> parts;
  const Entry* entry = nullptr;
  const syntax::Clause* clause = nullptr;
  /// Its id in its own version, where it has another name there.
  std::string own_id;
};

ClauseChange::Side side_of(std::string text, const syntax::Words& words, Span span) {
  return {std::move(text), words.description, words.cite.value_or(""), span};
}

Item item_of(const syntax::Clause& clause) {
  Item item{clause.name.text, clause.name.key, heading(clause, canonical),
            side_of(heading(clause), clause.words, clause.span)};
  item.clause = &clause;
  for (const syntax::Clause& member : clause.members) item.parts.push_back(item_of(member));
  return item;
}

Item item_of(const Entry& entry) {
  const Declaration& declaration = *entry.declaration;
  Item item{.name = declaration.name.text,
            .key = (declaration.is_type() ? "type " : "") + declaration.name.key,
            .side = side_of(heading(declaration), declaration.words, declaration.name.span),
            .entry = &entry};
  for (const syntax::Clause& clause : declaration.clauses) item.parts.push_back(item_of(clause));
  for (const syntax::Slot& field : declaration.fields) {
    item.parts.push_back({field.name.text, field.name.key, to_text(field, canonical),
                          side_of(to_text(field), field.words, field.span)});
  }
  for (const syntax::Name& member : declaration.members) {
    if (!declaration.sheet)
      item.parts.push_back({member.text, member.key, "", side_of(member.text, {}, member.span)});
  }
  for (const syntax::Statement& line : declaration.statements) item.side.text += "\n  " + to_text(line);
  if (declaration.keyword == Keyword::kind) {
    item.working = declaration.is_ordered ? "ordered kind" : "kind";
  } else {
    item.working = declaration.table || declaration.is_block() || declaration.is_type()
                       ? heading(declaration, canonical)
                       : working_of(declaration);
  }
  return item;
}

/// They are compared under the other version's names, but shown in their own.
void take_own_words(std::vector<Item>& items, const std::vector<Item>& own, const std::string& prefix) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    items[i].side = own[i].side;
    if (items[i].key != own[i].key) items[i].own_id = prefix + own[i].name;
    take_own_words(items[i].parts, own[i].parts, prefix + own[i].name + '.');
  }
}

using Filter = FunctionRef<bool(const Declaration&)>;

std::vector<Item> items_of(const Game& game, Filter counts) {
  std::vector<Item> items;
  for (const Entry& entry : game.rulebook().entries) {
    if (!entry.in_library && counts(*entry.declaration)) items.push_back(item_of(entry));
  }
  if (&game.in_own_names() != &game) take_own_words(items, items_of(game.in_own_names(), counts), "");
  return items;
}

void append_parts(const Item& item, const std::string& indent, std::string& text) {
  if (item.entry != nullptr && item.entry->declaration->keyword == Keyword::kind) return;
  for (const Item& part : item.parts) {
    text.append("\n").append(indent).append(part.side.text);
    append_parts(part, indent + "  ", text);
  }
}

ClauseChange::Side in_full(const Item& item) {
  ClauseChange::Side side = item.side;
  append_parts(item, "  ", side.text);
  if (item.entry != nullptr && item.entry->declaration->sheet)
    side.text += "\n  " + counted(item.entry->declaration->members.size(), "member");
  if (item.entry == nullptr || !item.entry->declaration->table) return side;
  for (const syntax::Row& row : item.entry->declaration->table->rows) {
    side.text += "\n  |";
    for (const syntax::Cell& cell : row.cells) side.text += fmt::format(" {} |", cell.text);
  }
  return side;
}

/// The members that both have stand in another order.
bool is_reordered(const Item& before, const Item& after) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const Item& member : before.parts) places.emplace(member.key, places.size());
  std::vector<std::size_t> order;
  for (const Item& member : after.parts) {
    if (places.contains(member.key)) order.push_back(places.at(member.key));
  }
  return !std::is_sorted(order.begin(), order.end());
}

class Differ {
public:
  Differ(const Game& before, const Game& after) : before_(before), after_(after) {
    for (const Entry& entry : after.rulebook().removed) removed_[item_of(entry).key] = &entry;
  }

  std::vector<ClauseChange> run(Filter counts) {
    compare_all(items_of(before_, counts), items_of(after_, counts), "");
    return std::move(changes_);
  }

private:
  void compare_all(const std::vector<Item>& before, const std::vector<Item>& after,
                   const std::string& prefix) {
    std::unordered_map<std::string_view, std::size_t> old_places;
    std::set<std::string_view> kept;
    for (const Item& item : before) old_places.emplace(item.key, old_places.size());
    for (const Item& item : after) kept.insert(item.key);
    std::size_t next_old = 0;
    const auto list_removed = [&](std::size_t end) {
      for (; next_old < end; ++next_old) {
        if (!kept.contains(before[next_old].key)) compare(&before[next_old], nullptr, prefix);
      }
    };
    for (const Item& item : after) {
      const auto old = old_places.find(item.key);
      if (old != old_places.end()) list_removed(old->second);
      compare(old != old_places.end() ? &before[old->second] : nullptr, &item, prefix);
    }
    list_removed(before.size());
  }

  void compare(const Item* before, const Item* after, const std::string& prefix) {
    const Item& item = after != nullptr ? *after : *before;
    if (item.entry != nullptr) {
      old_entry_ = before != nullptr ? before->entry : nullptr;
      const auto removed = removed_.find(item.key);
      new_entry_ = after != nullptr ? after->entry : removed != removed_.end() ? removed->second : nullptr;
      declaration_ = item.entry->declaration.get();
    }
    ClauseChange change{
        .id = prefix + item.name, .declaration = declaration_->name.text, .is_type = declaration_->is_type()};
    if (before == nullptr || after == nullptr) {
      change.sort = before == nullptr ? Sort::added : Sort::removed;
      (before == nullptr ? change.after : change.before) = in_full(item);
      return list(std::move(change));
    }
    // Parts are compared one by one only where both versions have parts of one sort.
    const auto form = [](const Item& of) {
      return of.entry == nullptr ? of.working.ends_with(" of") : of.entry->declaration->is_block();
    };
    const bool is_other_form =
        form(*before) != form(*after) || (item.entry != nullptr && declaration_->is_type() &&
                                          old_entry_->declaration->keyword != declaration_->keyword);
    bool is_changed = is_other_form || before->working != after->working;
    if (item.entry != nullptr && declaration_->keyword == Keyword::kind)
      is_changed = is_changed || is_reordered(*before, *after);
    if (item.entry != nullptr && declaration_->table && old_entry_->declaration->table)
      is_changed = compare_cells(change) || is_changed;
    is_changed = is_changed || means_otherwise(*before, *after);

    const bool shows_all = is_other_form || (is_changed && change.cells.empty() && item.entry != nullptr &&
                                             (declaration_->table || old_entry_->declaration->table));
    change.before = shows_all ? in_full(*before) : before->side;
    change.after = shows_all ? in_full(*after) : after->side;
    const bool is_reworded = plain(before->side.description) != plain(after->side.description) ||
                             plain(before->side.cite) != plain(after->side.cite);
    const bool is_renamed = !before->own_id.empty();
    change.old_id = before->own_id;
    change.keeps_working = !is_changed;
    change.sort = is_changed || (is_renamed && is_reworded) ? Sort::changed
                  : is_renamed                              ? Sort::renamed
                                                            : Sort::reworded;
    if (is_changed || is_reworded || is_renamed) list(change);
    if (!is_other_form) compare_all(before->parts, after->parts, change.id + ".");
    if (is_other_form || item.entry == nullptr || !declaration_->sheet) return;
    for (ClauseChange& part : diff_members(before_, *old_entry_, after_, *new_entry_))
      changes_.push_back(std::move(part));
  }

  /// Of items whose words are the same.
  bool means_otherwise(const Item& before, const Item& after) const {
    if (declaration_->is_type()) return false;
    const Rule* old = before_.graph().find(old_entry_->declaration->name.text);
    const Rule* rule = after_.graph().find(declaration_->name.text);
    if (old == nullptr || rule == nullptr || rule->written != declaration_) return false;
    std::string text = after.working;
    for (std::size_t i = 0; rule->table && i < rule->table->cells.size(); ++i)
      text.append(" ").append(rule->table->cells[i].text);
    return own_names_in(text, before_.graph(), *old, before.clause) !=
           own_names_in(text, after_.graph(), *rule, after.clause);
  }

  bool compare_cells(ClauseChange& change) const {
    const auto printed = [](const Entry& entry) {
      std::string text = working_of(*entry.declaration);
      for (const syntax::Amendment* edit : entry.table_edits) text += edit->span.text();
      return text;
    };
    if (printed(*old_entry_) == printed(*new_entry_)) return false;
    TableChange table = diff_cells(*before_.graph().find(change.id), *after_.graph().find(change.id));
    change.cells = std::move(table.cells);
    return table.has_other_shape || !change.cells.empty();
  }

  void list(ClauseChange change) {
    const auto is_in_old = [&](const Revision& revision) {
      return old_entry_ != nullptr &&
             std::any_of(old_entry_->history.begin(), old_entry_->history.end(), [&](const Revision& old) {
               return old.span.begin == revision.span.begin && old.span.text() == revision.span.text() &&
                      old.span.file->text() == revision.span.file->text();
             });
    };
    const bool is_whole = change.sort == Sort::added || change.sort == Sort::removed;
    for (std::size_t i = 0; new_entry_ != nullptr && i < new_entry_->history.size(); ++i) {
      const Revision& revision = new_entry_->history[i];
      const bool reaches =
          lies_within(change.id, revision.id) ||
          ((is_whole || !declaration_->statements.empty()) && revision.id.starts_with(change.id + "."));
      const bool is_of_outer_cite =
          revision.amendment != nullptr && is_of_words(*revision.amendment) && revision.id != change.id;
      const bool is_of_members = declaration_->sheet && !is_whole && revision.amendment != nullptr &&
                                 (revision.amendment->keys || revision.amendment->rows);
      if (revision.amendment != nullptr && reaches && !is_of_members && !is_of_outer_cite &&
          !is_in_old(revision))
        change.revisions.push_back(&revision);
    }
    changes_.push_back(std::move(change));
  }

  const Game& before_;
  const Game& after_;
  std::unordered_map<std::string, const Entry*> removed_;
  /// The declaration at hand, as either version has it, and its entry in each.
  const Declaration* declaration_ = nullptr;
  const Entry* old_entry_ = nullptr;
  const Entry* new_entry_ = nullptr;
  std::vector<ClauseChange> changes_;
};

}  // namespace

std::string_view to_text(ClauseChange::Sort sort) {
  constexpr std::array<std::string_view, 5> names{"added", "removed", "changed", "reworded", "renamed"};
  return names[static_cast<std::size_t>(sort)];
}

std::vector<ClauseChange> diff_clauses(const Game& before, const Game& after) {
  return Differ(*in_names_of(before, after), after).run([](const Declaration&) { return true; });
}

std::vector<ClauseChange> diff_declaration(const Game& before, const Game& after, const std::string& name,
                                           bool is_type) {
  const std::string key = folded(name);
  return Differ(before, after).run([&](const Declaration& declaration) {
    return declaration.name.key == key && declaration.is_type() == is_type;
  });
}

}  // namespace adjutant
