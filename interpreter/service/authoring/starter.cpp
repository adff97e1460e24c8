#include "service/authoring/starter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "analysis/game/own_rules.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/printer.hpp"
#include "render/report/phrases.hpp"
#include "render/words/typeset.hpp"

namespace adjutant::service {
namespace {

constexpr std::string_view sample_game = R"(
# A small game to start from: put your own rules in its place. A `#` starts a comment, and a `##`
# describes the rule below it. `adjutant show` lists what can be asked, and `adjutant check` finds gaps.

kind Cover = open | hedge | wall

# Facts are what the players see on the table. One with a default may be left out.
fact range: inches 0..24
fact cover: Cover = open
fact moved: yes/no = no

## The least score that hits.
table to_hit: whole by range cite "1.1" {
  | up to 6      | 3 |
  | over 6 to 12 | 4 |
  | over 12      | 6 |
}

# Each clause has a name, so that errata and house rules can amend it.
modifiers fire_modifiers cite "1.2" {
  ## The firers moved this turn.
  hasty: -1 when moved
  hedge: -1 when cover is hedge
  wall: -2 when cover is wall
}

roll shot = d6
value hits = shot + fire_modifiers >= to_hit

# `adjutant test` runs the examples.
example behind_a_hedge {
  given range = 10", cover = hedge
  expect fire_modifiers = -1
  expect to_hit = 4
}
)";

/// Another value of the type than the node's, if that is a plain one.
std::optional<std::string> another_value(const Node* node, const Type& type, bool with_sign = false) {
  if (node == nullptr || node->op != Op::constant || !type.is_scalar()) return std::nullopt;
  const Number& now = node->constant.number();
  if (!type.is(Shape::number)) {
    const std::size_t count = type.is(Shape::kind) ? type.kind->members.size() : 2;
    return to_text(Value(Number((node->constant.index() + 1) % count)), type, Style::in_expression);
  }
  const Number step = type.range && type.range->step ? *type.range->step : Number(1);
  for (const Number& other : {now + step, now - step}) {
    if (other.is_zero() || !fits(other, type)) continue;
    return (with_sign && other > 0 ? "+" : "") + to_text(Value(other), type, Style::for_people);
  }
  return std::nullopt;
}

bool is_overlapped(const Axis& axis, std::size_t index) {
  const Line& line = axis.lines[index];
  const auto meet = [](const KeyCell& a, const KeyCell& b) { return !(a.admits & b.admits).empty(); };
  return std::any_of(axis.lines.begin(), axis.lines.end(), [&](const Line& other) {
    return &other != &line && other.tier == line.tier &&
           std::equal(line.keys.begin(), line.keys.end(), other.keys.begin(), meet);
  });
}

/// Finds a rule of the game for each sort of amendment. No two of them clash.
class Suggester {
public:
  explicit Suggester(const Game& game) : graph_(game.graph()), rules_(own_rules(game)) {
    // Modifiers are what clubs most often tinker with.
    std::stable_partition(rules_.begin(), rules_.end(),
                          [](const Rule* rule) { return rule->role == Role::modifiers; });
    while (graph_.find(fact_) != nullptr) fact_.insert(0, "my_");
  }

  std::string text() {
    offer("Change an amount. With `was`, you are told if the book itself changes.", &Suggester::amount);
    offer("Change a cell of a table.", &Suggester::cell);
    offer_roster();
    offer("Set an option, or change a value.", &Suggester::setting);
    text_ += fmt::format("\n# Declare a new fact.\n#   fact {}: yes/no = no\n", fact_);
    offer("Add a clause that reads the new fact.", &Suggester::addition);
    offer("Narrow a condition. `previous` stands for what it was.", &Suggester::condition);
    offer("Remove a clause.", &Suggester::removal);
    return std::move(text_);
  }

private:
  /// `find` gives an amendment to the rule, or nothing.
  void offer(std::string_view purpose, std::string (Suggester::*find)(const Rule&)) {
    for (const Rule* rule : rules_) {
      const std::string amendment = (this->*find)(*rule);
      if (amendment.empty() || amendment.find('\n') != std::string::npos) continue;
      text_ += fmt::format("\n# {}\n#   {}\n", purpose, amendment);
      return;
    }
  }

  void offer_roster() {
    for (const auto& field : graph_.rules) {
      if (field->roster == nullptr || !field->type.is(Shape::number) || field->table->cells.empty()) continue;
      const Node* value = field->table->cells.front().value;
      const auto other = another_value(value, field->type);
      if (!other) continue;
      const std::string& roster = field->roster->name.text;
      text_ += fmt::format(
          "\n# Change a profile. For many at once, there is `change {0} from \"update.csv\"`.\n"
          "#   change {0}[{1}]{2} to {3} was {4}\n",
          roster, quoted_if_needed(field->roster->members.front().text),
          field->name.substr(field->name.rfind('.')), *other,
          to_text(value->constant, field->type, Style::in_expression));
      return;
    }
  }

  /// The first clause that fits, and that no other suggestion has taken.
  const Clause* take_clause(const Rule& rule, FunctionRef<bool(const Clause&)> fits) {
    if (!rule.block) return nullptr;
    for (const Clause& clause : rule.block->clauses) {
      if (std::find(taken_.begin(), taken_.end(), &clause) == taken_.end() && fits(clause))
        return taken_.emplace_back(&clause);
    }
    return nullptr;
  }

  std::string amount(const Rule& rule) {
    const auto other = [&](const Clause& clause) {
      return another_value(clause.amount, rule.type, rule.role == Role::modifiers);
    };
    const Clause* clause = take_clause(rule, [&](const Clause& one) { return other(one).has_value(); });
    if (clause == nullptr) return {};
    return fmt::format("change {}.{} to {} was {}", rule.name, clause->id, other(*clause).value_or(""),
                       to_text(*clause->written->amount));
  }

  std::string cell(const Rule& rule) {
    if (!rule.table) return {};
    const Table& table = *rule.table;
    constexpr std::size_t most_cells_tried = 50;
    for (std::size_t at = 0; at < std::min(table.cells.size(), most_cells_tried); ++at) {
      const std::size_t width = table.columns.lines.size();
      bool is_simple = !is_overlapped(table.rows, at / width) && !is_overlapped(table.columns, at % width);
      for (const Line* line : {&table.rows.lines[at / width], &table.columns.lines[at % width]}) {
        for (const KeyCell& key : line->keys)
          is_simple = is_simple && !key.admits.is_all() && key.text.find_first_of(",]") == std::string::npos;
      }
      const Node* value = table.cells[at].value;
      if (const auto other = is_simple ? another_value(value, rule.type) : std::nullopt) {
        return fmt::format("change {} to {} was {}", report::cell_id(rule, at / width, at % width), *other,
                           to_text(value->constant, rule.type, Style::in_expression));
      }
    }
    return {};
  }

  std::string setting(const Rule& rule) {
    if ((rule.role != Role::option && rule.role != Role::value) || !rule.written->value) return {};
    const Node* value = rule.body->op == Op::input ? graph_.inputs[rule.body->index].usual() : rule.body;
    const auto other = another_value(value, rule.type);
    return other ? fmt::format("change {} to {} was {}", rule.name, *other, to_text(*rule.written->value))
                 : "";
  }

  std::string addition(const Rule& rule) {
    if (rule.role != Role::modifiers && rule.role != Role::action) return {};
    const auto has_the_name = [&](const syntax::Clause& clause) { return clause.name.key == fact_; };
    if (std::any_of(rule.written->clauses.begin(), rule.written->clauses.end(), has_the_name)) return {};
    const std::string amount =
        rule.role == Role::action ? "forbid" : fmt::format("-1{}", suffix(rule.type.measure));
    return fmt::format("add {0}.{1}: {2} when {1}", rule.name, fact_, amount);
  }

  std::string condition(const Rule& rule) {
    const Clause* clause = take_clause(rule, [](const Clause& one) { return one.condition != nullptr; });
    return clause != nullptr
               ? fmt::format("change condition of {}.{} to previous and not {}", rule.name, clause->id, fact_)
               : "";
  }

  std::string removal(const Rule& rule) {
    if (rule.role != Role::modifiers) return {};
    const Clause* clause =
        take_clause(rule, [](const Clause& one) { return one.overridden_by.empty() && !one.group; });
    return clause != nullptr ? fmt::format("remove {}.{}", rule.name, clause->id) : "";
  }

  const Graph& graph_;
  std::vector<const Rule*> rules_;
  std::vector<const Clause*> taken_;
  std::string fact_ = "special_case";
  std::string text_;
};

}  // namespace

std::string title_for(const std::string& path) {
  std::string title = printable(plain(composed(std::filesystem::path(path).stem().string())));
  std::replace_if(
      title.begin(), title.end(), [](char c) { return c == '-' || c == '_' || c == '"' || c == '\n'; }, ' ');
  return report::capitalised(std::string(trimmed(title)));
}

std::string starting_ruleset(const std::string& title) {
  return fmt::format("ruleset \"{}\"\n{}", title, sample_game);
}

std::string starting_layer(const LayerPlan& plan, const Game& game) {
  return printable(fmt::format(
      "{} \"{}\" amends \"{}\"\n\n"
      "# These are examples, made from this game's own rules. Take away the `#` before one to use it.\n"
      "# A `##` line above an amendment gives its reason, and `cite \"p. 4\"` after it its source.\n"
      "# `adjutant show FILE --find WORD` finds a rule's id, and `adjutant diff FILE` shows what you have "
      "changed.\n{}",
      plan.is_errata ? "errata" : "variant", plan.title, fmt::join(plan.amends, "\", \""),
      Suggester(game).text()));
}

}  // namespace adjutant::service
