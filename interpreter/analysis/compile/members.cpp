// Body's work on the members of kinds and rosters: a kind as a list, and a member's fields.

#include <fmt/format.h>

#include "analysis/compile/body.hpp"
#include "analysis/layers/event.hpp"
#include "base/source/text.hpp"

namespace adjutant {

std::optional<syntax::Expr> Body::die_as_member(const syntax::Expr& expr) const {
  if (expr.form != syntax::Form::die || expr.measure != Measure::none) return std::nullopt;
  const std::string digits = expr.number.to_text();
  if (!symbols.kinds_by_member.contains('d' + digits)) return std::nullopt;
  return syntax::Expr{
      .form = syntax::Form::quoted, .span = expr.span, .name = {'D' + digits, 'd' + digits, expr.span}};
}

const Node* Body::all_members(const syntax::Expr& expr) {
  const TypeSymbol* kind = expr.form == syntax::Form::name ? symbols.find_type(expr.name) : nullptr;
  if (kind == nullptr || !kind->entry->declaration->has_members()) return nullptr;
  const auto holds_items = [](const Type& type) { return type.has_items() || type.is(Shape::any); };
  if (const Local* local = find_local(expr.name)) {
    if (!local->type || holds_items(*local->type)) return nullptr;
  } else if (const Symbol* value = symbols.find_value(expr.name)) {
    const syntax::Declaration& declared = *value->entry->declaration;
    const bool has_value =
        !declared.parameters && declared.keyword < syntax::Keyword::example && &declared != rule().written;
    if (has_value &&
        holds_items(declared.type ? symbols.resolve(*declared.type) : rule_of(*value, expr.span).type))
      return nullptr;
  }
  if (!kind->type) throw AlreadyReported{kind->failure};
  symbols.note(expr.name, *kind->entry);
  std::vector<Value> members;
  members.reserve(kind->type->kind->members.size());
  for (std::size_t i = 0; i < kind->type->kind->members.size(); ++i) members.emplace_back(i);
  return constant(Value::of(std::move(members)), Type::many(Shape::list, *kind->type), expr.span);
}

const Node* Body::member_field(const Node* member, const syntax::Expr& expr) {
  const syntax::Declaration& roster = *symbols.declaration_of(member->type);
  const Symbol* field = symbols.find_roster_field(member->type, expr.name);
  if (field == nullptr) {
    std::vector<std::string> names;
    names.reserve(roster.fields.size());
    for (const syntax::Slot& other : roster.fields) names.push_back(other.name.text);
    const std::string message = lacks_field(roster.name.text, expr.name.text, names);
    // A fact may bear its roster's name, and then this may be meant for a member.
    if (expr.parts[0]->name.key == roster.name.key)
      names.insert(names.end(), member->type.kind->members.begin(), member->type.kind->members.end());
    symbols.refuse_unknown(expr.name, message, names);
  }
  symbols.note(expr.name, field->field->name);
  const Rule& table = rule_of(*field, expr.span);
  note_read(table);
  return make({.op = Op::call, .rule = &table, .operands = {member}, .type = table.type, .span = expr.span});
}

}  // namespace adjutant
