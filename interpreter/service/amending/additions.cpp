// Declarations that an act adds whole.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/source/text.hpp"
#include "grammar/parser.hpp"
#include "render/words/typeset.hpp"
#include "service/amending/edits.hpp"
#include "service/amending/naming.hpp"
#include "service/typing/typed.hpp"

namespace adjutant::amending {
namespace {

std::string type_of_fact(Draft& draft, const Act& act) {
  if (act.sort == "yes/no") return "yes/no = no";
  std::vector<std::string> cells;
  for (const std::string& cell : act.cells) {
    if (!typing::one_line(cell).empty()) cells.push_back(typing::one_line(cell));
  }
  if (act.sort == "choice") {
    if (cells.size() < 2) refuse(Code::usage, {}, "Give two choices or more.");
    for (std::string& cell : cells) cell = member_from(cell);
    std::string kind = draft.fresh_name(act.words, "Choice", true);
    draft.append(fmt::format("kind {} = {}", kind, fmt::join(cells, " | ")));
    return kind;
  }
  const auto is_number = [](const std::string& cell) {
    return syntax::parse_quantity(plain(cell), {}).has_value();
  };
  if (cells.size() != 2 || !is_number(cells[0]) || !is_number(cells[1]))
    refuse(Code::usage, {}, "Give the least and the most that it can be, as numbers.");
  const auto measure = measure_named(act.sort);
  return fmt::format("{}{}{}..{}", measure ? to_text(*measure) : "", measure ? " " : "", plain(cells[0]),
                     plain(cells[1]));
}

/// A member that is no name comes without its quotes.
std::string as_given(const Game& game, const Setting& setting) {
  if (const auto input = game.graph().find_input(setting.name))
    return typing::cell_from(game, setting.text, game.graph().inputs[*input].type);
  const Rule* rule = game.graph().find(setting.name);
  return typing::cell_from(game, setting.text, rule != nullptr ? rule->type : Type());
}

}  // namespace

void add_fact(Draft& draft, const Act& act) {
  if (typing::one_line(act.words).empty()) refuse(Code::usage, {}, "Say what the fact is called.");
  const std::string name = draft.fresh_name(act.words, "fact");
  const std::string type = type_of_fact(draft, act);
  draft.label = fmt::format("{}: added", report::spaced(name));
  draft.append(fmt::format("fact {}: {}", name, type), act.words);
}

std::string add_example(Draft& draft, const Act& act) {
  const Game& game = draft.game();
  const Query query = game.query(act.query);
  const Type& type = query.rule->type;
  const typing::Parsed asked = typing::parsed(typing::one_line(act.query));
  const syntax::Form form = asked.expr->form;
  const bool is_tight =
      form == syntax::Form::name || form == syntax::Form::call || form == syntax::Form::field;
  const std::string subject = fmt::format(fmt::runtime(is_tight ? "{}" : "({})"), asked.expr->span.text());
  const std::string answer = typing::amount_from(act.value, type);

  std::string name = draft.fresh_name(act.words, "example");
  std::string text = fmt::format("example {} {{\n", name);
  for (const Setting& setting : act.settings)
    text += fmt::format("  given {} = {}\n", typing::parsed(setting.name).expr->span.text(),
                        as_given(game, setting));
  const std::string test = answer == "yes" ? subject
                           : answer == "no"
                               ? "not " + subject
                               : fmt::format("{} {} {}", subject, type.kind ? "is" : "=", answer);
  draft.label = fmt::format("example kept: {}", report::spaced(name));
  draft.append(fmt::format("{}  expect {}\n}}", text, test), name == act.words ? "" : act.words);
  return name;
}

}  // namespace adjutant::amending
