#include "render/sheet/card.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "render/sheet/terms.hpp"
#include "render/sheet/words.hpp"

namespace adjutant::sheet {

using syntax::Keyword;

namespace {

constexpr auto one_spelling = syntax::Spelling::canonical;

Row row_of(std::string id, const syntax::Name& name, const syntax::Words& words, const std::string& working) {
  return {.id = std::move(id),
          .name = spaced(name.text),
          .description = words.description,
          .cite = words.cite.value_or(""),
          .signature = fmt::format("{}\n{}\n{}", working, plain(words.description), words.cite.value_or(""))};
}

/// Unless it is declared as a `sequence`, it is known by its name or its description.
bool is_sequence_of_play(const syntax::Declaration& kind) {
  constexpr std::array<std::string_view, 6> signs{"phase", "sequence", "step", "segment", "stage", "impulse"};
  const auto is_named = [&](std::string_view sign) { return kind.name.key.find(sign) != std::string::npos; };
  return kind.is_ordered &&
         (kind.is_sequence || kind.name.key == "turn" || std::any_of(signs.begin(), signs.end(), is_named) ||
          folded(kind.words.description).find("sequence") != std::string::npos);
}

class CardWriter {
public:
  CardWriter(const Edition& edition, Card& card)
      : edition_(edition), card_(card), declaration_(card.declaration()), words_(edition, &declaration_) {}

  void write() {
    card_.parameters = words_.parameters();
    if (declaration_.value) write_formula();
    if (declaration_.keyword == Keyword::fact || declaration_.keyword == Keyword::option)
      card_.head.condition = choice_words(card_.rule->type);
    add_clauses(declaration_.clauses, "", 0);
    for (const syntax::Slot& field : declaration_.fields) add_field(field);
    for (const syntax::Name& member : declaration_.members)
      card_.rows.push_back(row_of(member.key, member, {}, ""));
    for (const syntax::Statement& statement : declaration_.statements) add_statement(statement);
    if (declaration_.table) add_chart(edition_, card_);
    if (declaration_.keyword == Keyword::procedure) put_steps_in_order();
  }

private:
  void write_formula() {
    const syntax::Expr& value = meant(*declaration_.value);
    const bool is_truth = card_.rule != nullptr && card_.rule->type.is(Shape::yes_no) &&
                          value.form != syntax::Form::yes && value.form != syntax::Form::no &&
                          value.form != syntax::Form::not_given && value.form != syntax::Form::conditional;
    if (declaration_.keyword == Keyword::option &&
        (value.form == syntax::Form::yes || value.form == syntax::Form::no)) {
      card_.head.amount = value.form == syntax::Form::yes ? "on" : "off";
      return;
    }
    const bool is_assertion =
        declaration_.keyword == Keyword::assume || declaration_.keyword == Keyword::claim;
    card_.head.amount = !is_truth      ? words_.amount(value)
                        : is_assertion ? words_.condition(value)
                                       : "yes if " + words_.condition(value);
  }

  Html amount_of(const syntax::Expr& written) {
    const syntax::Expr& amount = meant(written);
    if (declaration_.keyword == Keyword::modifiers) return words_.modifier(amount);
    if (declaration_.keyword == Keyword::multipliers) return words_.multiplier(amount);
    const bool is_action = declaration_.keyword == Keyword::action;
    if (amount.form == syntax::Form::yes) return is_action ? permission(true) : "yes";
    if (amount.form == syntax::Form::no) return is_action ? permission(false) : "no";
    const bool is_truth = card_.rule->type.is(Shape::yes_no) && amount.form != syntax::Form::not_given;
    if (!is_truth) return words_.amount(amount);
    return (is_action ? permission(true) + " only if " : Html("yes if ")) + words_.condition(amount);
  }

  static Html permission(bool is_allowed) {
    return is_allowed ? element("span.allowed", "Allowed") : element("span.forbidden", "Forbidden");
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

  void add_clause(const syntax::Clause& clause, std::string id, std::size_t depth) {
    Row row = row_of(std::move(id), clause.name, clause.words, heading(clause, one_spelling));
    row.depth = depth;
    if (clause.is_group())
      row.group_takes = clause.grouping == syntax::Clause::Grouping::lowest ? "the lowest" : "the highest";
    if (clause.amount) row.amount = amount_of(*clause.amount);
    for (const syntax::Path& waived : clause.waives)
      row.amount.then(spaced(waived.back().text), row.amount.empty() ? "" : ", ");
    if (clause.is_waiver()) row.amount = "Ignore " + row.amount;
    if (clause.condition) row.condition = words_.condition(*clause.condition);
    if (clause.is_otherwise) row.condition = "in any other case";
    row.is_fallback = clause.is_otherwise;
    row.shows_condition =
        clause.is_otherwise || (clause.condition && words_.names_an_option(*clause.condition));
    if (clause.condition && row.description.empty() && declaration_.keyword != Keyword::action)
      row.description = words_.description_of(*clause.condition);
    for (const syntax::Path& other : clause.overrides) row.overrides.push_back(to_text(other, one_spelling));
    card_.rows.push_back(std::move(row));
  }

  void add_field(const syntax::Slot& field) {
    Row row = row_of(field.name.key, field.name, field.words, to_text(field, one_spelling));
    row.description.clear();
    row.condition = element("b", row.name) + " (" +
                    key_words(replace_all(to_text(field.type), "yes/no", "yes or no")) + ")";
    if (!field.words.description.empty()) row.condition += ". " + prose(field.words.description);
    if (field.usual) row.amount = "usually " + words_.amount(*field.usual);
    card_.rows.push_back(std::move(row));
  }

  void add_statement(const syntax::Statement& statement) {
    using Verb = syntax::Statement::Verb;
    const Html target = element("b", path_words(to_text(statement.target)));
    const bool is_test = statement.target.empty();
    const Html value = is_test ? words_.condition(*statement.value) : words_.amount(*statement.value);
    Row row{.signature = to_text(statement, one_spelling)};
    row.id =
        fmt::format("{} {}", static_cast<int>(statement.verb),
                    statement.verb == Verb::expect ? row.signature : to_text(statement.target, one_spelling));
    switch (statement.verb) {
      case Verb::start: row.condition = "Begin with " + target + " at " + value; break;
      case Verb::until: row.condition = "Before each round, stop if " + value; break;
      case Verb::let: row.condition = "Work out " + target + ": " + value; break;
      case Verb::next: row.condition = "After the round, " + target + " becomes " + value; break;
      case Verb::given: row.condition = "Given that " + target + " is " + value; break;
      case Verb::expect: row.condition = "Expect that " + value; break;
    }
    card_.rows.push_back(std::move(row));
  }

  /// An id starts with its verb's place.
  void put_steps_in_order() {
    std::stable_sort(card_.rows.begin(), card_.rows.end(),
                     [](const Row& a, const Row& b) { return a.id.front() < b.id.front(); });
  }

  const Edition& edition_;
  Card& card_;
  const syntax::Declaration& declaration_;
  Words words_;
};

}  // namespace

Html Row::label() const {
  if (!description.empty() && !is_outdated) return prose(description);
  return condition.empty() ? name : condition;
}

Card card_of(const Edition& edition, const Entry& entry) {
  const syntax::Declaration& declaration = *entry.declaration;
  Card card{.entry = &entry, .rule = edition.rule_of(&declaration)};
  const bool is_kind = declaration.keyword == Keyword::kind;
  card.head =
      row_of("", declaration.name, declaration.words,
             is_kind ? std::string(declaration.is_ordered ? "<" : "|") : heading(declaration, one_spelling));
  if (declaration.is_type()) card.head.name = type_words(declaration.name.text);
  card.is_sequence = is_kind && is_sequence_of_play(declaration);
  CardWriter(edition, card).write();
  return card;
}

}  // namespace adjutant::sheet
