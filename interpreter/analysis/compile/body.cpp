#include "analysis/compile/body.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/compile/asking.hpp"
#include "base/source/limits.hpp"
#include "base/source/scoped.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Expr;
using syntax::Form;

/// What a fact's record, or a field of it, is made of; or null for any other node.
const Node* inputs_behind(const Node& node) {
  if (node.op == Op::call && node.rule->role <= Role::option) return node.rule->body;
  const Node* outer = node.op == Op::field ? inputs_behind(*node.operands[0]) : nullptr;
  return outer != nullptr ? outer->operands[node.index] : nullptr;
}

std::vector<std::string> in_backticks(const std::vector<std::string>& names) {
  std::vector<std::string> marked;
  marked.reserve(names.size());
  for (const std::string& name : names) marked.push_back(fmt::format("`{}`", name));
  return marked;
}

}  // namespace

const Rule& rule_of(const Symbol& symbol, Span read_at) {
  if (symbol.failure) throw AlreadyReported{symbol.failure};
  const syntax::Declaration& declaration = *symbol.entry->declaration;
  if (declaration.keyword >= syntax::Keyword::example) {
    refuse(Code::type, read_at,
           fmt::format("`{}` is {}, which has no value.", declaration.name.text,
                       declaration.keyword == syntax::Keyword::note ? "a note" : "an example"));
  }
  if (symbol.rule == nullptr) throw NotYet{symbol.entry, read_at};
  return *symbol.rule;
}

const Node* as_number(Body& body, const Node* node, std::string_view whose) {
  node = body.summed(node);
  return node->type.is(Shape::number) || node->type.is(Shape::any)
             ? node
             : body.convert(node, Type::number(), whose);
}

void require_ordered(const Type& type, Span place) {
  if (type.is_ordered() || type.is(Shape::any)) return;
  if (!type.is(Shape::kind))
    refuse(Code::type, place,
           fmt::format("This is {}, which is neither higher nor lower than another.", in_words(type)));
  refuse(Code::type, place, fmt::format("The members of `{}` have no order.", type.kind->name),
         "If they should have one, declare the kind with `<` between them in place of `|`.");
}

const Node* Body::compile(const Expr& expr, const Type* hint) {
  switch (expr.form) {
    case Form::number: {
      const bool is_whole = expr.measure == Measure::none && expr.number.is_whole();
      return constant(expr.number, is_whole ? Type::whole() : Type::number(expr.measure), expr.span);
    }
    case Form::yes:
    case Form::no: return constant(Value::of(expr.form == Form::yes), Type::yes_no(), expr.span);
    case Form::not_given: return blank(expr, hint);
    case Form::name: return name(expr, hint);
    case Form::quoted: return member(expr, hint);
    case Form::die:
      if (const auto named = die_as_member(expr);
          named && hint != nullptr && symbols.find_member(*hint, named->name))
        return member(*named, hint);
      return make({.op = Op::die,
                   .index = static_cast<std::uint32_t>(*expr.number.as_word()),
                   .type = expr.measure == Measure::none ? Type::whole() : Type::number(expr.measure),
                   .span = expr.span});
    case Form::handful: {
      const Node* die = compile(*expr.parts[0]);
      return make({.op = Op::dice,
                   .operands = {constant(expr.number, Type::whole(), expr.span), die},
                   .type = Type::many(Shape::pool, die->type),
                   .span = expr.span});
    }
    case Form::previous: return previous(expr, hint);
    case Form::unary:
    case Form::binary: return compile_operator(*this, expr, hint);
    case Form::conditional: return conditional(expr, hint);
    case Form::list: return list(expr, hint);
    case Form::field: return field_of(expr);
    case Form::call: return compile_call(*this, expr, hint);
    case Form::setting: return compile(*as_comparison(expr));
    case Form::with: return compile_with(*this, expr, hint);
    case Form::each: return compile_each(expr, hint != nullptr ? hint->item.get() : nullptr);
  }
  return nullptr;
}

const Node* Body::compile_as(const Expr& expr, const Type& wanted, std::string_view whose) {
  return convert_and_fit(compile(expr, &wanted), wanted, whose);
}

bool Body::may_be_member(const Expr& expr) const {
  if (expr.form == Form::list)
    return std::all_of(expr.parts.begin(), expr.parts.end(),
                       [&](const auto& item) { return may_be_member(*item); });
  if (expr.form == Form::conditional) return may_be_member(*expr.parts[1]) && may_be_member(*expr.parts[2]);
  if (expr.form == Form::previous) return !expr.parts.empty() && may_be_member(*expr.parts[0]);
  const bool is_word =
      expr.form == Form::quoted || (expr.form == Form::name && find_local(expr.name) == nullptr);
  return is_word ? symbols.kinds_by_member.contains(expr.name.key) : die_as_member(expr).has_value();
}

Nodes Body::compile_together(std::span<const syntax::ExprPtr> exprs, const Type* hint,
                             FunctionRef<void(std::size_t)> before) {
  // What is surest of its type goes first: anything but a member, then a name that is declared too, then
  // the member of just one kind.
  const auto doubt = [&](const Expr& expr) {
    if (!may_be_member(expr)) return 0;
    if (expr.form == Form::name && symbols.find_value(expr.name) != nullptr) return 1;
    return symbols.kinds_with(expr.name).size() == 1 ? 2 : 3;
  };
  std::vector<std::pair<int, std::size_t>> order;
  order.reserve(exprs.size());
  for (std::size_t i = 0; i < exprs.size(); ++i) order.emplace_back(doubt(*exprs[i]), i);
  std::sort(order.begin(), order.end());
  Nodes nodes(exprs.size());
  for (const auto& next : order) {
    before(next.second);
    const Node* node = nodes[next.second] = compile(*exprs[next.second], hint);
    if (hint == nullptr || hint->is(Shape::any)) hint = &node->type;
  }
  return nodes;
}

const Node* Body::compile_items(const Expr& expr, const Type* item_hint, std::string_view whose) {
  if (const Node* members = all_members(expr)) return members;
  const Type hint = Type::many(Shape::list, item_hint != nullptr ? *item_hint : Type());
  const Node* node = compile(expr, &hint);
  if (node->type.has_items()) return node;
  if (node->type.is(Shape::any)) {
    return make({.op = Op::apply,
                 .function = Function::as_list,
                 .operands = {node},
                 .type = Type::many(Shape::list, {}),
                 .span = expr.span});
  }
  refuse(Code::type, expr.span,
         fmt::format("{} needs a list or a pool, but this is {}.", whose, in_words(node->type)),
         node->op == Op::die ? "A pool of one die is written `1d6`." : "");
}

const Node* Body::compile_each(const Expr& expr, const Type* item_hint, std::optional<Op> folding) {
  const Node* source = compile_items(*expr.parts[1], expr.parts[0] ? nullptr : item_hint, "`in`");
  const std::uint32_t slot = declare_local(expr.name, *source->type.item);
  locals.back().is_item = true;
  const Node* always = constant(Value::of(true), Type::yes_no(), expr.span);
  const Node* condition = expr.parts[2] ? compile_condition(*expr.parts[2]) : always;
  const Node* result =
      expr.parts[0] ? summed(compile(*expr.parts[0], item_hint))
                    : make({.op = Op::local, .index = slot, .type = *source->type.item, .span = expr.span});
  locals.pop_back();
  if (folding && expr.parts[2]) {
    // `any(u in stack where u.routed)` asks whether there is such a one.
    const bool asks_for_one = folding == Op::conjunction && !expr.parts[0] && !result->type.is(Shape::yes_no);
    if (folding == Op::disjunction)
      condition = apply(Function::logical_not, {condition}, Type::yes_no(), condition->span);
    result = asks_for_one ? condition
                          : make({.op = *folding,
                                  .operands = {condition, convert(result, Type::yes_no(), "Each item")},
                                  .type = Type::yes_no(),
                                  .span = expr.span});
    condition = always;
  }
  const Node* each = make({.op = Op::each,
                           .index = slot,
                           .operands = {source, condition, result},
                           .type = Type::many(source->type.shape, result->type),
                           .span = expr.span});
  rule().loops.push_back({expr.name.text, expr.name.span, each});
  return each;
}

const Node* Body::compile_default(const Expr& expr, const Type& wanted, const std::string& name) {
  const Scoped<std::vector<Local>> no_locals(locals, {});
  const Scoped as_in_a_rule(keeps_rolls, false);
  const Scoped deeper(defaults_open_, defaults_open_ + expr.height);
  if (defaults_open_ > limits::expression_height)
    refuse(Code::cycle, expr.span, fmt::format("The default of `{}` depends on itself.", name));
  const Node* node = compile_as(expr, wanted, fmt::format("`{}`", name));
  if (node->is_random)
    refuse(Code::type, expr.span, "A default cannot depend on dice.",
           "What is thrown is declared with `roll`.");
  if (node->op == Op::fit && node->operands[0]->op == Op::constant) {
    refuse(Code::type, expr.span,
           fmt::format("`{}` is declared as `{}`, so it cannot be {}.", name, to_text(wanted),
                       to_text(node->operands[0]->constant, wanted, Style::for_people)));
  }
  return node;
}

std::uint32_t Body::declare_local(const syntax::Name& name, std::optional<Type> type) {
  locals.push_back({name, rule().slot_count, std::move(type)});
  return rule().slot_count++;
}

const Local* Body::find_local(const syntax::Name& name) const {
  const auto found = std::find_if(locals.rbegin(), locals.rend(),
                                  [&](const Local& local) { return local.name.key == name.key; });
  return found == locals.rend() ? nullptr : &*found;
}

Origin Body::origin_of(Span span, const syntax::Words& words) const {
  return {span, symbols.stack().layer_of(span), words.description, words.cite.value_or("")};
}

const Node* Body::name(const Expr& expr, const Type* hint) {
  if (const Local* local = find_local(expr.name)) {
    symbols.note(expr.name, local->name);
    if (!local->type) throw LocalNotYet{local->slot, expr.span};
    return make({.op = Op::local, .index = local->slot, .type = *local->type, .span = expr.span});
  }
  if (hint != nullptr && symbols.find_member(*hint, expr.name)) return member(expr, hint);
  const Symbol* symbol = symbols.find_value(expr.name);
  // A name that cannot stand alone does not hide a member, and nor does one of the library's.
  const bool gives_way =
      symbol != nullptr && (symbol->entry->in_library || symbol->entry->declaration->parameters ||
                            symbol->entry->declaration->keyword >= syntax::Keyword::example);
  if (symbol == nullptr || (gives_way && !symbols.kinds_with(expr.name).empty())) return member(expr, hint);
  symbols.note(expr.name, *symbol->entry);
  return read(*symbol, expr.span);
}

const Node* Body::member(const Expr& expr, const Type* hint) {
  if (const auto expected = hint != nullptr ? symbols.find_member(*hint, expr.name) : std::nullopt)
    return constant(Number(*expected), *hint, expr.span);
  const std::vector<Type> kinds = symbols.kinds_with(expr.name);
  if (kinds.size() == 1)
    return constant(Number(*symbols.find_member(kinds[0], expr.name)), kinds[0], expr.span);
  if (kinds.size() > 1) {
    std::vector<std::string> full_names;
    full_names.reserve(kinds.size());
    for (const Type& kind : kinds)
      full_names.push_back(kind.kind->name + "." + quoted_if_needed(expr.name.text));
    refuse(Code::name, expr.span, fmt::format("`{}` is a member of more than one kind.", expr.name.text),
           fmt::format("Write {}.", listed(in_backticks(full_names), "or")));
  }
  if (hint != nullptr && hint->is(Shape::kind)) {
    const auto& members = hint->kind->members;
    const bool is_near = !nearest(expr.name.text, members).empty();
    symbols.refuse_unknown(expr.name,
                           fmt::format("`{}` is not a member of `{}`, which has {}.", expr.name.text,
                                       hint->kind->name, listed(members)),
                           is_near ? members : symbols.value_names(expr.span));
  }
  if (expr.name.key == "true" || expr.name.key == "false") {
    refuse(Code::name, expr.span, fmt::format("I do not know the name `{}`.", expr.name.text),
           "Write `yes` or `no`.");
  }
  if (expr.name.key == "waives") {
    refuse(Code::name, expr.span, "This does not say what it waives.", "Write `led: waives raw when led`.");
  }
  std::vector<std::string> names = symbols.value_names(expr.span);
  for (const Local& local : locals) names.push_back(local.name.text);
  symbols.refuse_unknown(expr.name,
                         fmt::format(fmt::runtime(expr.form == Form::quoted ? "No kind has the member \"{}\"."
                                                                            : "I do not know the name `{}`."),
                                     expr.name.text),
                         names);
}

const Node* Body::read(const Symbol& symbol, Span span) {
  const syntax::Declaration& declaration = *symbol.entry->declaration;
  if (declaration.parameters) {
    std::string parameters;
    for (const syntax::Slot& slot : *declaration.parameters)
      parameters += (parameters.empty() ? "" : ", ") + to_text(slot);
    refuse(Diagnostic(Code::type, fmt::format("`{}` must be called, with brackets.", declaration.name.text))
               .at(span)
               .with_hint(fmt::format("It is declared as `{}({})`.", declaration.name.text, parameters)));
  }
  const Rule& other = rule_of(symbol, span);
  if (is_in_round && other.body->is_random) {
    refuse(Diagnostic(Code::type,
                      fmt::format("`{}` is thrown once, so it would be the same in every round.", other.name))
               .at(span)
               .also(other.origin.span, "its value depends on dice")
               .with_hint(fmt::format("For a fresh throw each round, declare and call it as `{}()`. To keep "
                                      "one throw, pass it in as an argument.",
                                      other.name)));
  }
  note_read(other);
  if (other.body->op != Op::input || other.role > Role::option)
    return make({.op = Op::call, .rule = &other, .type = other.type, .span = span});
  Node input = *other.body;
  input.span = span;
  return make(std::move(input));
}

const Node* Body::qualified_member(const Expr& expr) {
  const Expr& base = *expr.parts[0];
  const TypeSymbol* kind = base.form == Form::name ? symbols.find_type(base.name) : nullptr;
  if (kind == nullptr || !kind->entry->declaration->has_members()) return nullptr;
  symbols.note(base.name, *kind->entry);
  if (!kind->type) throw AlreadyReported{kind->failure};
  // A record of the same name as the kind goes first.
  const Local* local = find_local(base.name);
  const Symbol* value = symbols.find_value(base.name);
  const auto place = symbols.find_member(*kind->type, expr.name, true);
  const auto has_field = [&](const Type& type) {
    return type.is(Shape::record) || symbols.find_roster_field(type, expr.name) != nullptr;
  };
  if (local != nullptr ? !local->type || has_field(*local->type) : value != nullptr) {
    const auto* written =
        local == nullptr && value->entry->declaration->type ? &*value->entry->declaration->type : nullptr;
    if (!place || local != nullptr || has_field(written != nullptr ? symbols.resolve(*written) : *kind->type))
      return nullptr;
  }
  if (place) return constant(Number(*place), *kind->type, expr.span);
  if (symbols.find_roster_field(*kind->type, expr.name) != nullptr) {
    refuse(Code::type, expr.span, fmt::format("Say whose `{}` this is.", expr.name.text),
           fmt::format("For example: `{0}.{1}.{2}`, or `(x.{2} for x in {0})` for all of them.",
                       base.name.text, quoted_if_needed(kind->type->kind->members.front()), expr.name.text));
  }
  symbols.refuse_unknown(expr.name,
                         fmt::format("`{}` has no member `{}`.", kind->type->kind->name, expr.name.text),
                         kind->type->kind->members);
}

const Node* Body::field_of(const Expr& expr) {
  if (const Node* qualified = qualified_member(expr)) return qualified;
  const Node* record = compile(*expr.parts[0]);
  if (record->type.is(Shape::any)) return record;
  if (record->type.kind && symbols.declaration_of(record->type)->has_fields())
    return member_field(record, expr);
  if (!record->type.is(Shape::record)) {
    refuse(Code::type, expr.span,
           fmt::format("This is {}, so it has no field `{}`.", in_words(record->type), expr.name.text),
           record->op == Op::call && record->rule->block
               ? "A clause cannot be read by itself. Give its amount or condition a name of its own."
               : "");
  }
  const std::size_t place = symbols.require_field(record->type, expr.name);
  const Node* whole = inputs_behind(*record);
  if (whole == nullptr || whole->operands[place]->op != Op::input) return field(record, place, expr.span);
  Node input = *whole->operands[place];
  input.span = expr.span;
  return make(std::move(input));
}

const Node* Body::previous(const Expr& expr, const Type* hint) {
  if (expr.parts.empty()) {
    refuse(Code::name, expr.span, "There is nothing here for `previous` to stand for.",
           "It belongs in a `change`, or in the `replace` of a clause or of a one-line value.");
  }
  if (expr.is_guard) return guard(*expr.parts[0]);
  // The old words must not be caught by a `for` that the amendment wraps around them.
  std::vector<Local> outer = locals;
  std::erase_if(outer, [](const Local& local) { return local.is_item; });
  const Scoped without_items(locals, std::move(outer));
  return compile(*expr.parts[0], hint);
}

const Node* Body::guard(const Expr& condition) {
  const Scoped<std::vector<Local>> no_locals(locals, {});
  const Node* node = compile_as(condition, Type::yes_no(), "The condition of an `if` group");
  if (node->is_random) {
    refuse(Code::type, condition.span, "Whether a rule is played cannot depend on dice.",
           "Let an `option` decide it, or put the throw into the clause's own `when`.");
  }
  return node;
}

const Node* Body::blank(const Expr& expr, const Type* hint) {
  const Node* node = make({.op = Op::not_given, .span = expr.span, .label = rule().name});
  for (const Rulebook::Agreement& agreed : symbols.book.agreements) {
    if (agreed.blank != expr.span) continue;
    Nodes branches{compile(*agreed.value, hint), node};
    Type type = unify(branches, hint);
    node = make({.op = Op::choice,
                 .operands = {compile_condition(*agreed.condition), branches[0], branches[1]},
                 .type = std::move(type),
                 .span = expr.span});
  }
  return node;
}

const Node* Body::conditional(const Expr& expr, const Type* hint) {
  const Node* condition = compile_condition(*expr.parts[0]);
  Nodes branches = compile_together(std::span(expr.parts).subspan(1), hint);
  Type type = unify(branches, hint);
  return make({.op = Op::choice,
               .operands = {condition, branches[0], branches[1]},
               .type = std::move(type),
               .span = expr.span});
}

const Node* Body::list(const Expr& expr, const Type* hint) {
  const Type* item_hint = hint != nullptr ? hint->item.get() : nullptr;
  Nodes items = compile_together(expr.parts, item_hint);
  if (item_hint == nullptr || !item_hint->is(Shape::pool)) {
    for (const Node*& item : items) item = summed(item);
  }
  Type type = Type::many(Shape::list, unify(items, item_hint));
  return gather(std::move(items), std::move(type), expr.span);
}

}  // namespace adjutant
