// The sheet must say what `eval` does, of every bundled game and of generated rules.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engines/compare/names.hpp"
#include "grammar/printer.hpp"
#include "render/changes/comparison.hpp"
#include "render/sheet/history.hpp"
#include "render/sheet/marks.hpp"
#include "render/words/typeset.hpp"
#include "render/words/words.hpp"
#include "sheet/reading.hpp"
#include "support/bundled.hpp"
#include "support/seeds.hpp"

namespace adjutant::report {
namespace {

using syntax::Expr;
using syntax::ExprPtr;
using syntax::Form;
using syntax::Keyword;
using syntax::Operator;

void for_each_game(FunctionRef<void(const GamePtr&)> property) {
  static const std::vector<GamePtr> bundled = [] {
    std::vector<GamePtr> games;
    for (const std::string& path : test::bundled_layers()) games.push_back(Game::load({path}, MemoryFiles()));
    return games;
  }();
  for (const GamePtr& game : bundled) {
    INFO(game->stack().layers[game->rulebook().tops.front()].path());
    property(game);
  }
  test::for_each_ruleset(40, [&](const test::Generated& rules) { property(rules.layered_game()); });
}

bool is_printed(const Entry& entry) {
  const Keyword keyword = entry.declaration->keyword;
  return !entry.in_library && keyword != Keyword::example && keyword != Keyword::claim &&
         keyword != Keyword::note;
}

void gather_workings(const std::vector<syntax::Clause>& clauses, std::vector<ExprPtr>& all) {
  for (const syntax::Clause& clause : clauses) {
    all.insert(all.end(), {clause.amount, clause.condition});
    gather_workings(clause.members, all);
  }
}

std::vector<ExprPtr> workings_of(const syntax::Declaration& declaration) {
  std::vector<ExprPtr> all{declaration.value};
  gather_workings(declaration.clauses, all);
  for (const syntax::Statement& line : declaration.statements) all.push_back(line.value);
  if (declaration.table) {
    std::vector<syntax::Key> keys = declaration.table->by;
    if (declaration.table->across) keys.push_back(*declaration.table->across);
    for (const syntax::Key& key : keys) all.insert(all.end(), {key.value, key.shift});
    all.push_back(declaration.table->dash);
  }
  std::erase(all, nullptr);
  return all;
}

void gather_sections(const Page& page, std::map<std::string, std::string>& texts) {
  for (const Part& part : page.parts()) {
    const auto* section = std::get_if<Section>(&part.item);
    if (section == nullptr) continue;
    if (section->style == Section::Style::chapter) {
      gather_sections(section->content, texts);
      continue;
    }
    Page alone;
    alone.add(*section);
    texts[section->id] = folded(as_text(alone, {.width = 100'000}));
  }
}

/// The numbers in an expression, and the game's own rules that it names. A 1 may go without saying.
void gather_terms(const Expr& expr, const Scope& scope, std::vector<std::vector<std::string>>& terms) {
  if (expr.form == Form::number && expr.number != 1) {
    const std::string figure = to_text(expr);
    // A common fraction is one sign.
    terms.push_back({typeset(figure), "½", "¼", "¾", "⅓", "⅔"});
  }
  if (const Rule* rule = scope.rule(expr); rule != nullptr && !rule->in_library) {
    // A denial goes inside a name such as `has_guns`.
    terms.push_back({spaced(rule->name.substr(rule->name.find('_') + 1))});
    if (!rule->origin.description.empty())
      terms.back().push_back(described(rule->origin.description).to_string());
  }
  const Scope inside = expr.form == Form::each ? scope.with({expr.name.key}) : scope;
  for (const ExprPtr& part : expr.parts) {
    const bool is_kind = expr.form == Form::each && &part == &expr.parts[1] &&
                         scope.vocabulary().kind_named(part->name.shown_key()) != nullptr;
    if (part && !is_kind && !scope.is_member(*part)) gather_terms(*part, inside, terms);
  }
}

TEST_CASE("Each rule's working reaches the page") {
  std::size_t checked = 0;
  for_each_game([&](const GamePtr& game) {
    std::map<std::string, std::string> texts;
    gather_sections(reference_sheet(*game, {.is_clean = true}).page, texts);
    const Vocabulary vocabulary(*game);
    for (const Entry& entry : game->rulebook().entries) {
      if (!is_printed(entry)) continue;
      std::vector<std::vector<std::string>> terms;
      for (const ExprPtr& working : workings_of(*entry.declaration))
        gather_terms(*working, Scope(vocabulary, entry.declaration.get()), terms);
      const std::string& text = texts[anchor_of(entry)];
      const auto is_there = [&](const std::string& words) {
        return text.find(folded(words)) != std::string::npos;
      };
      for (const std::vector<std::string>& spellings : terms) {
        if (std::none_of(spellings.begin(), spellings.end(), is_there))
          FAIL_CHECK(entry.declaration->name.text << " lacks " << spellings.front() << ":\n" << text);
      }
      checked += terms.size();
    }
  });
  CHECK(checked > 1000);
}

/// Each with one operator exchanged for its neighbour, one denial dropped, or one bracket moved.
std::vector<ExprPtr> slips_of(const Expr& expr) {
  static const std::map<Operator, Operator> neighbours{{Operator::logical_and, Operator::logical_or},
                                                       {Operator::logical_or, Operator::logical_and},
                                                       {Operator::less, Operator::at_most},
                                                       {Operator::at_most, Operator::less},
                                                       {Operator::greater, Operator::at_least},
                                                       {Operator::at_least, Operator::greater},
                                                       {Operator::equal, Operator::not_equal},
                                                       {Operator::not_equal, Operator::equal},
                                                       {Operator::is, Operator::is_not},
                                                       {Operator::is_not, Operator::is},
                                                       {Operator::in, Operator::not_in},
                                                       {Operator::not_in, Operator::in},
                                                       {Operator::add, Operator::subtract},
                                                       {Operator::subtract, Operator::add},
                                                       {Operator::multiply, Operator::divide},
                                                       {Operator::divide, Operator::multiply}};
  const auto binary = [](Operator op, std::vector<ExprPtr> parts) {
    return syntax::make_expr({.form = Form::binary, .op = op, .parts = std::move(parts)});
  };
  std::vector<ExprPtr> slips;
  if (expr.form == Form::unary && expr.op == Operator::logical_not) slips.push_back(expr.parts[0]);
  if (expr.form == Form::binary && neighbours.contains(expr.op)) {
    slips.push_back(binary(neighbours.at(expr.op), expr.parts));
    const Expr& last = *expr.parts.back();
    const bool would_differ =
        last.form == Form::binary && expr.parts.size() == 2 && last.parts.size() == 2 &&
        (expr.op <= Operator::logical_and
             ? last.op == neighbours.at(expr.op)
             : expr.op > Operator::add && (last.op == Operator::add || last.op == Operator::subtract));
    if (would_differ)
      slips.push_back(binary(last.op, {binary(expr.op, {expr.parts[0], last.parts[0]}), last.parts[1]}));
  }
  // What is counted does not matter to the count.
  if (expr.form == Form::call && expr.name.key == "count" && expr.parts[0]->form == Form::each &&
      expr.parts[0]->parts[0])
    return slips;
  for (std::size_t i = 0; i < expr.parts.size(); ++i) {
    for (const ExprPtr& slip : expr.parts[i] ? slips_of(*expr.parts[i]) : std::vector<ExprPtr>()) {
      Expr copy = expr;
      copy.parts[i] = slip;
      slips.push_back(syntax::make_expr(std::move(copy)));
    }
  }
  return slips;
}

TEST_CASE("Rules that differ by one sign or bracket never read alike") {
  std::set<std::string> seen;
  for_each_game([&](const GamePtr& game) {
    const Vocabulary vocabulary(*game);
    for (const Entry& entry : game->rulebook().entries) {
      const Scope scope(vocabulary, entry.declaration.get());
      for (const ExprPtr& working : workings_of(*entry.declaration)) {
        if (!is_printed(entry) || !seen.insert(to_text(*working)).second) continue;
        const std::string words = amount_words(*working, scope).text.to_string();
        for (const ExprPtr& slip : slips_of(*working)) {
          if (amount_words(*slip, scope).text.to_string() == words)
            FAIL_CHECK(to_text(*working) << "\n" << to_text(*slip) << "\nboth read: " << words);
        }
      }
    }
  });
  CHECK(seen.size() > 1000);
}

/// The ids of the rows, chart lines and cells that bear a layer's letter. The heading's is empty.
std::set<std::string> marked_parts(const Card& card, const std::string& letter) {
  std::set<std::string> parts;
  const auto add = [&](const std::string& id, const Marks& marks) {
    if (std::any_of(marks.begin(), marks.end(), [&](const Mark& mark) { return mark.letter == letter; }))
      parts.insert(id);
  };
  add("", card.head.marks);
  for (const CardRow& row : card.rows) add(row.id, row.marks);
  if (!card.chart) return parts;
  for (const ChartLine& line : card.chart->rows) add(line.id, line.marks);
  for (const ChartLine& line : card.chart->columns) add(line.id, line.marks);
  for (const auto& cell : card.chart->cells)
    add(cell.first.first + "." + cell.first.second, cell.second.marks);
  return parts;
}

void check_parts(const Card& card, const std::set<std::string>& marked, const Changes& changes) {
  std::set<std::string> changed;
  for (const ClauseChange* change : changes) changed.insert(part_of(*change));
  for (const std::string& part : changed) {
    INFO("changed: " << part);
    CHECK((part.empty() ? !marked.empty() : marked.contains(part)));
  }
  for (const std::string& part : marked) {
    INFO("marked: " << part);
    const auto covers = [&](const std::string& id) {
      return id.empty() || (part + ".").starts_with(id + ".") || (card.chart && part.ends_with("." + id));
    };
    CHECK(std::any_of(changed.begin(), changed.end(), covers));
  }
}

/// A cell that differs is marked, or its row or its column is.
void check_cells(const Card& card, const Rule& table, const std::set<std::string>& marked,
                 const ClauseChange& change) {
  const Chart& chart = *card.chart;
  for (const CellChange& cell : change.cells) {
    if (!cell.new_place) continue;
    const std::string& row = chart.rows[*cell.new_place / table.table->columns.lines.size()].id;
    const std::string column =
        card.declaration().table->across ? chart.columns[*cell.new_place % chart.columns.size()].id : "";
    INFO(row << column << ": " << cell.before << " to " << cell.after);
    CHECK(std::any_of(marked.begin(), marked.end(), [&](const std::string& id) {
      return id == row || id == column || id.empty() || id.starts_with(fmt::format("{}.{}", row, column));
    }));
  }
}

TEST_CASE("Each mark agrees with the clause diff") {
  std::size_t compared = 0;
  for_each_game([&](const GamePtr& game) {
    const std::size_t top = game->rulebook().tops.front();
    const std::vector<std::size_t>& beneath = game->stack().layers[top].amends;
    const GamePtr old = beneath.empty() ? nullptr : game->as_of(beneath, OnError::carry_on);
    if (!old || !old->errors().empty()) return;
    const Vocabulary vocabulary(*game);
    Cards cards;
    for (const Entry& entry : game->rulebook().entries)
      cards.emplace(anchor_of(entry), card_of(vocabulary, entry));
    mark_history(cards, *game);
    std::string letter;
    for (const auto& layer : letters_of(*game)) letter = layer.first == top ? layer.second : letter;

    const Comparison comparison{
        .before = {in_names_of(*old, *game)}, .after = {game}, .clauses = diff_clauses(*old, *game)};
    std::map<std::string, Changes> changes;
    for (const ClauseChange& change : comparison.clauses) {
      const std::string anchor = anchor_of(change.declaration, change.is_type, false);
      changes[anchor].push_back(&change);
      CHECK(cards.contains(anchor));
    }
    for (const auto& card : cards) {
      INFO(card.first);
      const std::set<std::string> marked = marked_parts(card.second, letter);
      check_parts(card.second, marked, changes[card.first]);
      for (const ClauseChange* change : changes[card.first]) {
        if (change->cells.empty()) continue;
        check_cells(card_of(vocabulary, *card.second.entry), *game->graph().find(change->declaration), marked,
                    *change);
      }
    }
    compared += comparison.clauses.size();
    for (const auto reader : {Telling::Reader::author, Telling::Reader::player})
      CHECK(!as_text(changes_page(comparison, {reader, true})).empty());
  });
  CHECK(compared > 100);
}

}  // namespace
}  // namespace adjutant::report
