#include "render/sheet/card.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/game/older_words.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "render/words/typeset.hpp"
#include "render/words/words.hpp"

namespace adjutant::report {

using syntax::Form;
using syntax::Keyword;

namespace {

constexpr std::size_t most_choices_listed = 8;

CardRow row_of(std::string id, const syntax::Name& name, const syntax::Words& words) {
  return {.id = std::move(id),
          .name = spaced(name.text),
          .description = words.description,
          .cite = words.cite.value_or("")};
}

/// Rules written before the word `sequence` have theirs known by its name or its description.
bool is_sequence_of_play(const syntax::Declaration& kind) {
  constexpr std::array<std::string_view, 6> signs{"phase", "sequence", "step", "segment", "stage", "impulse"};
  const auto is_named = [&](std::string_view sign) { return kind.name.key.find(sign) != std::string::npos; };
  return kind.is_ordered && (kind.name.key == "turn" || std::any_of(signs.begin(), signs.end(), is_named) ||
                             folded(kind.words.description).find("sequence") != std::string::npos);
}

class CardWriter {
public:
  CardWriter(const Vocabulary& vocabulary, Card& card)
      : card_(card),
        declaration_(card.declaration()),
        rule_(vocabulary.rule_of(&declaration_)),
        scope_(vocabulary, &declaration_) {}

  void write() {
    for (const Scope::Local& parameter : scope_.locals()) card_.parameters.emplace_back(parameter.words);
    card_.head.is_older = is_older("");
    if (declaration_.value) card_.head.amount = formula_of(meant(*declaration_.value));
    if (rule_ != nullptr && (rule_->role == Role::fact || rule_->role == Role::option)) {
      card_.head.condition = choices_of(rule_->type);
    }
    if (declaration_.guard) card_.head.amount = "only if " + condition_words(*declaration_.guard, scope_);
    add_clauses(declaration_.clauses, "", 0);
    for (const syntax::Slot& field : declaration_.fields) add_field(field);
    if (declaration_.sheet) return add_roster(scope_, card_);
    for (const syntax::Name& member : declaration_.members)
      card_.rows.push_back(row_of(member.key, member, {}));
    for (const syntax::Statement& statement : declaration_.statements) add_statement(statement);
    if (declaration_.table && rule_ != nullptr) add_chart(*rule_, scope_, card_);
    // The id of a step starts with its verb's place.
    if (declaration_.keyword == Keyword::procedure) {
      std::stable_sort(card_.rows.begin(), card_.rows.end(),
                       [](const CardRow& a, const CardRow& b) { return a.id.front() < b.id.front(); });
    }
  }

private:
  bool is_older(const std::string& clause) const {
    return outdated_by(scope_.vocabulary().game(), *card_.entry, clause) != nullptr;
  }

  /// A record, a roster and a long kind go by their names.
  Text choices_of(const Type& type) const {
    if (type.has_items())
      return (type.bound ? fmt::format("up to {}, each ", *type.bound) : "several, each ") +
             choices_of(*type.item);
    const Entry* named =
        type.record || type.kind
            ? scope_.vocabulary().find_type(folded(type.record ? type.record->name : type.kind->name))
            : nullptr;
    if (named == nullptr) return choice_words(type);
    const bool is_listed =
        type.kind && !named->declaration->sheet && type.kind->members.size() <= most_choices_listed;
    return is_listed ? choice_words(type)
                     : Text(type_words(named->declaration->name.text)).linked(anchor_of(*named));
  }

  Text formula_of(const syntax::Expr& value) const {
    const Keyword keyword = declaration_.keyword;
    if (keyword == Keyword::modifiers) return modifier_words(value, scope_);
    if (keyword == Keyword::multipliers) return "×" + amount_words(value, scope_).held(Hold::whole);
    if (keyword == Keyword::assume || keyword == Keyword::claim) return condition_words(value, scope_);
    const Text yes = keyword == Keyword::action   ? Text("Allowed", Tone::good)
                     : keyword == Keyword::option ? "on"
                                                  : "yes";
    const Text no = keyword == Keyword::action   ? Text("Forbidden", Tone::bad)
                    : keyword == Keyword::option ? "off"
                                                 : "no";
    if (value.form == Form::yes || value.form == Form::no) return value.form == Form::yes ? yes : no;
    const Type* type = rule_ != nullptr ? &rule_->type : nullptr;
    if (type != nullptr && type->is(Shape::yes_no) && value.form != Form::not_given &&
        (value.form != Form::conditional || keyword == Keyword::action))
      return yes + (keyword == Keyword::action ? " only if " : " if ") + condition_words(value, scope_);
    const Rule* named = scope_.rule(value);
    const bool is_unit = declaration_.is_block() && type != nullptr && type->record &&
                         value.form == Form::name && (named == nullptr || named->role == Role::fact);
    return amount_words(value, scope_).text + (is_unit ? ": no change" : "");
  }

  void add_clauses(const std::vector<syntax::Clause>& clauses, const std::string& prefix, std::size_t depth) {
    for (const bool wants_fallback : {false, true}) {
      for (const syntax::Clause& clause : clauses) {
        if (clause.is_otherwise != wants_fallback) continue;
        add_clause(clause, prefix + clause.name.key, depth);
        add_clauses(clause.members, prefix + clause.name.key + ".", depth + 1);
      }
    }
  }

  void add_clause(const syntax::Clause& clause, const std::string& id, std::size_t depth) {
    CardRow row = row_of(id, clause.name, clause.words);
    row.depth = depth;
    row.is_older = is_older(id);
    row.is_fallback = clause.is_otherwise;
    if (clause.amount) row.amount = formula_of(meant(*clause.amount));
    if (clause.is_otherwise) row.condition = "in any other case";
    if (clause.is_group()) {
      row.condition = fmt::format("only the {} of these counts",
                                  clause.grouping == syntax::Clause::Grouping::lowest ? "lowest" : "highest");
    }
    if (clause.condition) {
      row.condition = condition_words(*clause.condition, scope_);
      row.is_carried = is_carried(meant(*clause.condition), row);
    }
    const std::string verb = clause.is_waiver() ? "lifts" : "overrides";
    if (!clause.named().empty()) add_exceptions(row, verb, clause.named());
    if (!clause.is_waiver()) spare_from_all(row, clause);
    for (const syntax::Clause::Instead& instead : clause.instead)
      add_exceptions(row,
                     fmt::format("but if {}, {}", condition_words(*instead.guard, scope_).to_string(), verb),
                     instead.named);
    card_.rows.push_back(std::move(row));
  }

  static void add_exceptions(CardRow& row, const std::string& verb, const std::vector<syntax::Path>& others) {
    row.exceptions.emplace_back(verb, std::vector<std::string>());
    for (const syntax::Path& other : others) row.exceptions.back().second.push_back(id_of(other));
  }

  /// `overrides all` spares the clauses that name this one, and those that say the same.
  void spare_from_all(CardRow& row, const syntax::Clause& written) const {
    if (rule_ == nullptr || !rule_->block || row.exceptions.empty() ||
        row.exceptions[0].second != std::vector<std::string>{"all"})
      return;
    const std::vector<Clause>& clauses = rule_->block->clauses;
    std::vector<std::string> spared;
    for (const Clause& other : clauses) {
      if (folded(other.id) == "all" || folded(other.id).starts_with("all.")) return;
      const auto is_this = [&](std::size_t place) { return clauses[place].written == &written; };
      if (other.written != &written &&
          std::none_of(other.overridden_by.begin(), other.overridden_by.end(), is_this))
        spared.push_back(folded(other.id));
    }
    if (!spared.empty() && !written.is_group()) row.exceptions[0] = {"overrides all but", std::move(spared)};
  }

  /// No program can tell what a sentence means, so only a lone fact that it repeats is taken as said.
  bool is_carried(const syntax::Expr& condition, const CardRow& row) const {
    const Rule* fact = condition.form == Form::name ? scope_.rule(condition) : nullptr;
    return fact != nullptr && fact->role == Role::fact && !row.description.empty() &&
           fact->origin.description == row.description;
  }

  void add_field(const syntax::Slot& field) {
    CardRow row = row_of(field.name.key, field.name, field.words);
    const Type* owner = scope_.vocabulary().type_named(declaration_.name.key);
    const Rule* column =
        owner != nullptr ? scope_.vocabulary().roster_field(*owner, field.name.key) : nullptr;
    const auto place =
        owner != nullptr && owner->record ? owner->record->find(field.name.text) : std::nullopt;
    row.condition = column != nullptr ? choices_of(column->type)
                    : place           ? choices_of(owner->record->fields[*place].type)
                                      : key_words(to_text(field.type));
    if (field.usual) row.condition += ", usually " + amount_words(*field.usual, scope_).text;
    for (const syntax::Meaning& meaning : field.meanings)
      row.condition +=
          "; " + quoted_words(meaning.word.text) + " means " + amount_words(*meaning.value, scope_).text;
    card_.rows.push_back(std::move(row));
  }

  void add_statement(const syntax::Statement& statement) {
    using Verb = syntax::Statement::Verb;
    const Text target(path_words(to_text(statement.target)), Tone::strong);
    const Text value = statement.target.empty() ? condition_words(*statement.value, scope_)
                                                : amount_words(*statement.value, scope_).text;
    CardRow row{.id = fmt::format("{} {}", static_cast<int>(statement.verb), id_of(statement.target))};
    switch (statement.verb) {
      case Verb::start: row.condition = "Begin with " + target + " at " + value; break;
      case Verb::until: row.condition = "Before each round, stop if " + value; break;
      case Verb::let: row.condition = "Work out " + target + ": " + value; break;
      case Verb::next: row.condition = "After the round, " + target + " becomes " + value; break;
      case Verb::given:
      case Verb::expect: return;
    }
    card_.rows.push_back(std::move(row));
  }

  Card& card_;
  const syntax::Declaration& declaration_;
  const Rule* rule_;
  Scope scope_;
};

}  // namespace

CardRow& Card::row_or_head(const std::string& id) {
  const auto found = std::find_if(rows.begin(), rows.end(), [&](const CardRow& row) { return row.id == id; });
  return found != rows.end() ? *found : head;
}

Card card_of(const Vocabulary& vocabulary, const Entry& entry) {
  const syntax::Declaration& declaration = *entry.declaration;
  Card card{.entry = &entry, .head = row_of("", declaration.name, declaration.words)};
  if (declaration.is_type()) card.head.name = type_words(declaration.name.text);
  card.is_sequence =
      declaration.is_sequence || (vocabulary.has_no_sequence() && is_sequence_of_play(declaration));
  CardWriter(vocabulary, card).write();
  return card;
}

}  // namespace adjutant::report
