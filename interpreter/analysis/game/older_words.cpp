#include "analysis/game/older_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <span>

#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Expr;
using syntax::Form;

/// What a description describes.
struct Described {
  const syntax::Words* words = nullptr;
  const Expr* amount = nullptr;
  const Expr* condition = nullptr;

  bool has_words() const { return words != nullptr && !words->description.empty(); }
};

/// A clause and the groups around it as they now stand, outermost first. They know their older names.
using ClausePath = std::span<const syntax::Name* const>;

std::vector<const syntax::Name*> names_along(const std::vector<syntax::Clause>& all, std::string_view id) {
  std::vector<const syntax::Name*> names;
  const std::vector<syntax::Clause>* clauses = &all;
  for (const std::string_view part : split(id, '.')) {
    const auto is_it = [&](const syntax::Clause& clause) { return clause.name.key == folded(part); };
    const auto found = std::find_if(clauses->begin(), clauses->end(), is_it);
    if (found == clauses->end()) return {};
    names.push_back(&found->name);
    clauses = &found->members;
  }
  return names;
}

Described described_in(const std::vector<syntax::Clause>& clauses, ClausePath path) {
  for (const syntax::Clause& clause : clauses) {
    if (!path.front()->answers_to(clause.name.key)) continue;
    if (path.size() > 1) return described_in(clause.members, path.subspan(1));
    return {&clause.words, clause.amount.get(), clause.condition.get()};
  }
  return {};
}

Described described_in(const syntax::Declaration& declaration, ClausePath path) {
  return path.empty() ? Described{&declaration.words, declaration.value.get()}
                      : described_in(declaration.clauses, path);
}

/// As the revision wrote it, if it wrote all of it.
Described described_by(const Stack& stack, const Revision& revision, ClausePath path) {
  const syntax::Amendment* amendment = revision.amendment;
  if (amendment == nullptr) {
    for (const syntax::Declaration& declaration :
         stack.files[stack.homes.at(revision.span.file).file]->declarations) {
      if (declaration.name.span == revision.span) return described_in(declaration, path);
    }
    return {};
  }
  if (amendment->declaration) return described_in(*amendment->declaration, path);
  if (!amendment->clause) return {};
  const syntax::Clause& clause = *amendment->clause;
  const auto depth = static_cast<std::size_t>(std::count(revision.id.begin(), revision.id.end(), '.'));
  if (depth == path.size()) return {&clause.words, clause.amount.get(), clause.condition.get()};
  return depth < path.size() ? described_in(clause.members, path.subspan(depth)) : Described{};
}

bool is_written_alike(const Expr* a, const Expr* b) {
  if (a == nullptr || b == nullptr) return a == b;
  // A rename respells an expression, and leaves it where it was.
  return a->span == b->span ||
         to_text(*a, syntax::Spelling::canonical) == to_text(*b, syntax::Spelling::canonical);
}

bool has_blank(const Expr* expr) {
  return expr != nullptr && (expr->form == Form::not_given ||
                             std::any_of(expr->parts.begin(), expr->parts.end(),
                                         [](const syntax::ExprPtr& part) { return has_blank(part.get()); }));
}

/// A number, a die, a member, or a sign or a fraction of them.
bool is_literal(const Expr& expr) {
  if (expr.form == Form::unary || (expr.form == Form::binary && expr.op == syntax::Operator::divide))
    return std::all_of(expr.parts.begin(), expr.parts.end(),
                       [](const auto& part) { return is_literal(*part); });
  return expr.form == Form::number || expr.form == Form::die || expr.form == Form::handful;
}

/// The whole numbers in some words, in figures or spelt out.
std::set<std::string> figures_in(std::string_view words) {
  constexpr std::array<std::string_view, 21> names{
      " no none nothing zero ",
      " one once single half halved ",
      " two twice double doubled doubles pair half halve halved halves ",
      " three thrice treble triple third thirds ",
      " four quarter quarters ",
      " five ",
      " six ",
      " seven ",
      " eight ",
      " nine ",
      " ten ",
      " eleven ",
      " twelve dozen ",
      " thirteen ",
      " fourteen ",
      " fifteen ",
      " sixteen ",
      " seventeen ",
      " eighteen ",
      " nineteen ",
      " twenty "};
  const std::string text = folded(words);
  std::set<std::string> figures;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = std::max(end, begin + 1)) {
    const bool is_digits = std::isdigit(static_cast<unsigned char>(text[begin])) != 0;
    end = std::min(text.find_first_not_of(is_digits ? "0123456789" : "abcdefghijklmnopqrstuvwxyz_", begin),
                   text.size());
    const std::string word = text.substr(begin, end - begin);
    if (is_digits) figures.insert(word);
    for (std::size_t n = 0; n < names.size() && !word.empty(); ++n) {
      if (names[n].find(" " + word + " ") != std::string_view::npos) figures.insert(std::to_string(n));
    }
  }
  return figures;
}

/// Whether the description gives a figure of the amount, and not just one of the condition's.
bool states(const std::string& description, std::string_view amount, const Expr* condition) {
  const std::set<std::string> said = figures_in(description);
  const std::set<std::string> others = figures_in(condition != nullptr ? to_text(*condition) : "");
  const std::set<std::string> figures = figures_in(amount);
  return std::any_of(figures.begin(), figures.end(), [&](const std::string& figure) {
    return said.contains(figure) && !others.contains(figure);
  });
}

bool has_moved_on(const Described& then, const Described& now, syntax::Keyword keyword) {
  if (!is_written_alike(then.condition, now.condition) && !has_blank(then.condition)) return true;
  if (then.amount == nullptr || is_written_alike(then.amount, now.amount) || has_blank(then.amount))
    return false;
  if (is_literal(*then.amount)) return states(then.words->description, to_text(*then.amount), then.condition);
  // The words over a fact or an option say what it means, whatever it is set to.
  return keyword != syntax::Keyword::fact && keyword != syntax::Keyword::option;
}

bool states_an_old_cell(const Game& game, const Entry& entry) {
  const Rule* rule = entry.table_edits.empty() ? nullptr : game.graph().find(entry.declaration->name.text);
  if (rule == nullptr || !rule->table) return false;
  const auto is_stated = [&](const Cell& cell) {
    return cell.before && cell.before->text != cell.text && figures_in(cell.before->text).size() == 1 &&
           !figures_in(cell.before->text).contains("0") && !figures_in(cell.before->text).contains("1") &&
           states(rule->origin.description, cell.before->text, nullptr);
  };
  return std::any_of(rule->table->cells.begin(), rule->table->cells.end(), is_stated);
}

void add_notes(const Game& game, const Entry& entry, const std::string& path, const syntax::Words& words,
               const std::vector<syntax::Clause>& clauses, Diagnostics& notes) {
  if (const Revision* revision = outdated_by(game, entry, path)) {
    const std::string id = entry.declaration->name.text + (path.empty() ? "" : "." + path);
    notes.push_back(
        Diagnostic(Code::older_words,
                   fmt::format("`{}` has changed, but its description has not: “{}”", id, words.description))
            .at(revision->span)
            .about(entry.declaration->name.text)
            .with_hint(fmt::format(
                "Put the words that are now true on a `##` line, over `change description of {}`.", id)));
  }
  for (const syntax::Clause& clause : clauses)
    add_notes(game, entry, (path.empty() ? "" : path + ".") + clause.name.text, clause.words, clause.members,
              notes);
}

}  // namespace

const Revision* outdated_by(const Game& game, const Entry& entry, std::string_view clause) {
  if (entry.history.size() < 2) return nullptr;
  const std::vector<const syntax::Name*> path = names_along(entry.declaration->clauses, clause);
  if (path.empty() != clause.empty()) return nullptr;
  const Described now = described_in(*entry.declaration, path);
  if (!now.has_words()) return nullptr;
  const std::string id = folded(entry.declaration->name.text + "." + std::string(clause) + ".");
  const Revision* latest = nullptr;
  for (auto revision = entry.history.rbegin(); revision != entry.history.rend(); ++revision) {
    if (!id.starts_with(folded(revision->id) + ".")) continue;
    const syntax::Amendment* amendment = revision->amendment;
    if (amendment != nullptr && amendment->verb == syntax::Amendment::Verb::change_description) {
      if (folded(revision->id) + (clause.empty() ? ".." : ".") != id) continue;
      // What it was written for is not kept, so any figure in it may be an old one.
      const bool is_older = latest != nullptr && latest->layer != revision->layer &&
                            (latest->amendment->verb != syntax::Amendment::Verb::change ||
                             !figures_in(now.words->description).empty());
      return is_older ? latest : nullptr;
    }
    // Outside its `if` the rule is as it was, and the sheet says what the option does.
    if (amendment != nullptr && (amendment->guard || is_of_words(*amendment))) continue;
    const Described then = described_by(game.stack(), *revision, path);
    if (then.has_words()) {
      const bool is_older = has_moved_on(then, now, entry.declaration->keyword) ||
                            (clause.empty() && states_an_old_cell(game, entry));
      return is_older ? latest : nullptr;
    }
    if (latest == nullptr) latest = &*revision;
  }
  return nullptr;
}

Diagnostics older_words_in(const Game& game) {
  Diagnostics notes;
  for (const Entry& entry : game.rulebook().entries) {
    if (entry.history.size() > 1)
      add_notes(game, entry, "", entry.declaration->words, entry.declaration->clauses, notes);
  }
  return notes;
}

}  // namespace adjutant
