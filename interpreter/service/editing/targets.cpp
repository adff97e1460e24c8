// An amendment names something in the rules beneath its layer, so those are what is listed.

#include "service/editing/targets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "analysis/compile/symbols.hpp"
#include "analysis/layers/event.hpp"
#include "analysis/layers/guards.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/printer.hpp"
#include "service/typing/was.hpp"

namespace adjutant::editing {
namespace {

using syntax::Keyword;
using Verb = syntax::Amendment::Verb;

constexpr std::size_t most_cells_listed = 20'000;

/// Each way to name the keys of a line in square brackets, where a comma parts one key from the next.
std::vector<std::string> names_of(const Axis& axis, const Line& line) {
  std::vector<std::string> names{""};
  for (std::size_t i = 0; i < line.keys.size(); ++i) {
    const KeyCell& key = line.keys[i];
    const Type& type = axis.keys[i].node->type;
    std::vector<std::string> own{key.text};
    if (type.is(Shape::kind) && !key.admits.is_all() && !key.threshold) {
      own.clear();
      for (std::size_t member = 0; member < type.kind->members.size(); ++member) {
        if (key.admits.contains(member)) own.push_back(quoted_if_needed(type.kind->members[member]));
      }
    } else if (key.text.find(',') != std::string::npos) {
      own.clear();
      for (const Interval& run : key.admits.intervals()) own.push_back(to_text(KeySet({run}), type));
    }
    std::vector<std::string> longer;
    for (const std::string& start : names) {
      for (std::size_t k = 0; k < own.size() && longer.size() < most_cells_listed; ++k)
        longer.push_back(fmt::format("{}{}{}", start, i > 0 ? ", " : "", own[k]));
    }
    names = std::move(longer);
  }
  return names;
}

class TargetLister {
public:
  TargetLister(const Game& beneath, Verb verb) : beneath_(beneath), verb_(verb) {}

  Suggestions parts() {
    for (const Entry& entry : beneath_.rulebook().entries) {
      if (!entry.in_library && !entry.declaration->is_broken) add(*entry.declaration);
    }
    return std::move(found_);
  }

  /// The cells of the table, or else of the roster, that has this folded name.
  Suggestions cells(const std::string& key) {
    const Rule* rule = beneath_.graph().find(key);
    const TypeSymbol* type = beneath_.symbols().find_type({.key = key});
    if (rule != nullptr && rule->table) {
      add_cells(*rule);
    } else if (type != nullptr && type->type && type->entry->declaration->keyword == Keyword::roster) {
      add_cells(*type->entry->declaration, *type->type);
    }
    return std::move(found_);
  }

private:
  using Sort = Suggestion::Sort;

  void offer(Sort sort, std::string id, const syntax::Words& words, std::string lead = {}) {
    found_.push_back(
        {.sort = sort, .label = std::move(id), .description = words.description, .lead = std::move(lead)});
  }

  void offer_change(Sort sort, std::string id, const syntax::Words& words, const std::string& stands) {
    offer(sort, std::move(id), words, " to ");
    found_.back().detail = found_.back().blank = stands;
    if (!stands.empty()) found_.back().tail = " was " + stands;
  }

  /// What can be done alike to a declaration, a clause and a field.
  void offer_any(Sort sort, const std::string& id, const syntax::Words& words) {
    if (verb_ == Verb::remove || verb_ == Verb::change_description) offer(sort, id, words);
    if (verb_ == Verb::rename) offer(sort, id, words, " to ");
    if (verb_ == Verb::change_cite) offer_change(sort, id, words, words.cite ? '"' + *words.cite + '"' : "");
  }

  void offer_replacement(Sort sort, const std::string& id, const syntax::Words& words,
                         std::string_view text) {
    offer(sort, id, words, ": ");
    found_.back().detail = found_.back().blank = trimmed(text.substr(text.find(':') + 1));
  }

  void add(const syntax::Declaration& declaration) {
    const std::string& name = declaration.name.text;
    const Keyword keyword = declaration.keyword;
    const bool is_input = keyword == Keyword::fact || keyword == Keyword::option;
    const Sort sort = sort_of(declaration);
    offer_any(sort, name, declaration.words);
    if (verb_ == Verb::change && (declaration.value || is_input))
      offer_change(sort, name, declaration.words, typing::was_of(declaration.value));
    if (verb_ == Verb::change && (declaration.table || keyword == Keyword::roster))
      offer(sort, name, declaration.words, "[");
    if (verb_ == Verb::add && (declaration.is_block() || declaration.is_type() || declaration.table))
      offer(sort, name, declaration.words, declaration.table ? " " : ".");
    if (verb_ == Verb::replace) {
      offer(sort, fmt::format("{} {}", declaring_words(declaration), name), declaration.words);
    }

    add(name, declaration.clauses);
    for (const syntax::Slot& field : declaration.fields) {
      const std::string id = fmt::format("{}.{}", name, field.name.text);
      offer_any(Sort::field, id, field.words);
      if (verb_ == Verb::change) offer_change(Sort::field, id, field.words, typing::was_of(field.usual));
      if (verb_ == Verb::replace) offer_replacement(Sort::field, id, field.words, to_text(field));
    }
    for (const syntax::Name& member : declaration.members) {
      if (verb_ == Verb::rename || (verb_ == Verb::remove && keyword == Keyword::kind))
        offer(Sort::member, fmt::format("{}.{}", name, quoted_if_needed(member.text)), {},
              verb_ == Verb::rename ? " to " : "");
    }
    for (const syntax::Statement& line : declaration.statements) {
      if (verb_ == Verb::change && keyword == Keyword::procedure)
        offer_change(Sort::clause, fmt::format("{}.{}", name, fmt::join(path_of(line), ".")), {},
                     typing::was_of(line.value));
    }
  }

  void add(const std::string& outer, const std::vector<syntax::Clause>& clauses) {
    for (const syntax::Clause& clause : clauses) {
      const std::string id = fmt::format("{}.{}", outer, clause.name.text);
      offer_any(Sort::clause, id, clause.words);
      if (clause.is_group()) {
        if (verb_ == Verb::add) offer(Sort::clause, id, clause.words, ".");
        add(id, clause.members);
      } else if (verb_ == Verb::replace) {
        offer_replacement(Sort::clause, id, clause.words, heading(clause));
      } else if (verb_ == Verb::change && !clause.is_waiver()) {
        offer_change(Sort::clause, id, clause.words, typing::was_of(clause.amount));
      } else if (verb_ == Verb::change_condition && !clause.is_otherwise) {
        offer_change(Sort::clause, id, clause.words, typing::was_of(condition_of(clause)));
      }
    }
  }

  void offer_cell(std::string id, const Cell& cell, const Type& type, std::optional<std::size_t> field = {}) {
    if (verb_ != Verb::change) return offer(Sort::clause, std::move(id), {});
    offer_change(Sort::clause, std::move(id), {}, typing::was_of(beneath_, cell, type, field));
  }

  void add_cells(const Rule& rule) {
    const Table& table = *rule.table;
    for (std::size_t place = 0; place < table.cells.size() && found_.size() < most_cells_listed; ++place) {
      const Cell& cell = table.cells[place];
      if (cell.value == nullptr && !cell.not_applicable) continue;
      const std::size_t columns = table.columns.lines.size();
      for (const std::string& row : names_of(table.rows, table.rows.lines[place / columns])) {
        for (const std::string& column : names_of(table.columns, table.columns.lines[place % columns])) {
          const std::string id =
              fmt::format("{}[{}{}{}]", rule.name, row, row.empty() || column.empty() ? "" : ", ", column);
          const bool is_by_field = verb_ == Verb::change && !cell.field_texts.empty();
          if (!is_by_field) offer_cell(id, cell, rule.type);
          for (std::size_t i = 0; is_by_field && i < cell.field_texts.size(); ++i)
            offer_cell(fmt::format("{}.{}", id, rule.type.record->fields[i].name), cell, rule.type, i);
        }
      }
    }
  }

  void add_cells(const syntax::Declaration& roster, const Type& type) {
    for (std::size_t member = 0; member < roster.members.size(); ++member) {
      const std::string id =
          fmt::format("{}[{}]", roster.name.text, quoted_if_needed(roster.members[member].text));
      if (verb_ != Verb::change) offer(Sort::member, id, {});
      for (std::size_t i = 0; verb_ == Verb::change && i < roster.fields.size(); ++i) {
        const Symbol* field = beneath_.symbols().find_roster_field(type, {.key = roster.fields[i].name.key});
        if (field == nullptr || field->rule == nullptr) continue;
        offer_cell(fmt::format("{}.{}", id, roster.fields[i].name.text), field->rule->table->cells[member],
                   field->rule->type);
      }
    }
  }

  const Game& beneath_;
  Verb verb_;
  Suggestions found_;
};

/// An amendment's verb, and how many words that takes.
std::optional<std::pair<Verb, std::size_t>> verb_of(const Words& words) {
  using Named = std::pair<std::string_view, Verb>;
  constexpr std::array aspects{Named("condition", Verb::change_condition), Named("cite", Verb::change_cite),
                               Named("description", Verb::change_description)};
  constexpr std::array verbs{Named("change", Verb::change), Named("replace", Verb::replace),
                             Named("add", Verb::add), Named("remove", Verb::remove),
                             Named("rename", Verb::rename)};
  for (const Named& aspect : aspects) {
    if (words.size() > 2 && words[0].is("change") && words[1].is(aspect.first) && words[2].is("of"))
      return std::pair(aspect.second, 3);
  }
  for (const Named& verb : verbs) {
    if (!words.empty() && words[0].is(verb.first)) return std::pair(verb.second, 1);
  }
  return std::nullopt;
}

/// Where an id that starts at `first` ends, and whether it could go on from there.
std::pair<std::size_t, bool> end_of_id(const Words& words, std::size_t first) {
  bool is_open = true;
  bool is_in_keys = false;
  std::size_t end = first;
  for (; end < words.size(); ++end) {
    const Word& word = words[end];
    if (is_in_keys || (!is_open && word.is("["))) {
      is_open = is_in_keys = !word.is("]");
    } else if (is_open ? word.is_named() : word.is(".")) {
      is_open = !is_open;
    } else {
      break;
    }
  }
  return {end, is_open};
}

std::string without_spaces(std::string_view id) {
  return folded(replace_all(id, " ", ""));
}

}  // namespace

std::optional<Targets> targets_at(const Game& game, const Cursor& cursor) {
  const Words& words = cursor.before;
  const auto verb = verb_of(words);
  if (!verb || cursor.opens_line) return std::nullopt;
  const std::size_t first = verb->second;
  const auto [end, is_open] = end_of_id(words, first);
  const bool is_in_id = end == words.size() && is_open;
  if (!is_in_id && (end == first || !cursor.last().is("was"))) return std::nullopt;

  const SourceFile& file = *cursor.typed.file;
  const Layer& layer = game.stack().layers[game.stack().layer_of(cursor.typed)];
  Targets targets{cursor.typed};
  if (layer.amends.empty()) return targets;
  const GamePtr beneath = game.as_of(layer.amends, OnError::carry_on);
  const bool has_keys = first + 1 < words.size() && words[first + 1].is("[");
  TargetLister lister(*beneath, verb->first);
  Suggestions all = has_keys ? lister.cells(words[first].key) : lister.parts();

  if (!is_in_id) {
    const std::string id =
        without_spaces(Span::of(file, words[first].span.begin, words[end - 1].span.end).text());
    for (const Suggestion& target : all) {
      if (!target.tail.empty() && without_spaces(target.label) == id)
        return Targets{cursor.typed, {{.label = target.blank, .detail = "what stands there"}}};
    }
    return std::nullopt;
  }
  if (first < words.size()) targets.typed.begin = words[first].span.begin;
  if (targets.typed.text().find('\n') != std::string_view::npos) return std::nullopt;
  // An editor closes a bracket as soon as it is opened.
  const bool is_closed = has_keys && cursor.after.text().starts_with(']');
  targets.typed.end += is_closed ? 1 : 0;
  const std::string_view rest = trimmed(cursor.after.text().substr(is_closed ? 1 : 0));
  for (Suggestion& target : all) {
    if (!rest.empty() && !rest.starts_with('#')) target.lead = target.blank = target.tail = "";
  }
  if (verb->first == Verb::change && first == words.size()) {
    for (const char* aspect : {"condition of", "cite of", "description of"})
      all.push_back({.sort = Suggestion::Sort::keyword, .label = aspect, .lead = " "});
  }
  targets.suggestions = std::move(all);
  return targets;
}

}  // namespace adjutant::editing
