#include "service/typing/was.hpp"

#include "analysis/layers/guards.hpp"
#include "analysis/layers/roster_edit.hpp"
#include "base/values/writing.hpp"
#include "grammar/printer.hpp"
#include "render/report/phrases.hpp"
#include "service/typing/typed.hpp"

namespace adjutant::typing {

std::string typed_in(const Cell& cell, const Type& type, std::optional<std::size_t> field) {
  if (cell.not_applicable) return "n/a";
  const bool has_text = field && *field < cell.field_texts.size();
  const std::string& text = has_text ? cell.field_texts[*field] : cell.text;
  if (!field || has_text) return text.empty() && cell.value != nullptr ? "-" : text;
  const Node* node = report::as_printed(cell.value);
  if (node == nullptr || node->op != Op::constant) return "";
  return to_text(node->constant.items()[*field], type.record->fields[*field].type, Style::in_expression);
}

std::string was_of(const Game& game, const Cell& cell, const Type& type, std::optional<std::size_t> field) {
  if (cell.set_by != nullptr && cell.set_by->guard && cell.before)
    return was_of(game, *cell.before, type, field);
  const std::string text = typed_in(cell, type, field);
  if (text.empty()) return {};
  const Type& own = field ? type.record->fields[*field].type : type;
  const Node* node = field ? nullptr : report::as_printed(cell.value);
  const bool is_constant = node != nullptr && node->op == Op::constant;
  try {
    std::string said = is_dash_or_blank(text) ? "-" : cell_from(game, text, own);
    // A word that the chart gives a meaning is not its own value.
    if (!is_constant || !said.starts_with('"') || own.kind) return said;
  } catch (const Refusal&) {
    // Its value may still be known.
  }
  return is_constant ? to_text(node->constant, own, Style::in_expression) : "";
}

std::string was_of(const syntax::ExprPtr& value) {
  return value ? to_text(*outside_groups(value)) : "";
}

}  // namespace adjutant::typing
