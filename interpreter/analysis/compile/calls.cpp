#include <fmt/format.h>

#include <algorithm>

#include "analysis/compile/body.hpp"
#include "analysis/compile/distinct.hpp"
#include "analysis/graph/built_ins.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Expr;
using syntax::Form;

const Node* make_record(Body& body, const Expr& call, const Type& type) {
  const syntax::Declaration* declaration = body.symbols.declaration_of(type);
  const Record& record = *type.record;
  if (declaration != nullptr) body.symbols.note(call.name, declaration->name);
  const auto id = [&](std::size_t i) { return record.name + "." + record.fields[i].name; };

  Nodes fields(record.fields.size());
  const Node* original = nullptr;
  Distinct set(record.name + "(…)");
  for (const auto& part : call.parts) {
    if (part->form == Form::with && !part->is_bracketed) {
      refuse(Code::syntax, part->span, "Inside a record, a `with` needs parentheses of its own.",
             fmt::format("For example: `{}(field = (rule with fact = value))`.", record.name));
    }
    if (part->form != Form::setting) {
      if (part != call.parts.front()) {
        refuse(Code::type, part->span, "Say which field this is for.",
               fmt::format("For example: `{}(field = value)`.", record.name));
      }
      original = body.compile_as(*part, type, "What is copied");
      continue;
    }
    const std::size_t place = body.symbols.require_field(type, set.add(part->name));
    if (fields[place] != nullptr) {
      refuse(Code::name, part->name.span,
             fmt::format("This sets `{}` twice, under two of its names.", id(place)), "Leave one out.");
    }
    fields[place] =
        body.compile_as(*part->parts[0], record.fields[place].type, fmt::format("`{}`", id(place)));
  }
  if (original != nullptr && original->type.is(Shape::any)) return original;

  // The original is read once for each field that it supplies, so unless it is a plain name it is put in a
  // slot, as the one item of a `for`.
  const bool is_plain = original == nullptr || original->operands.empty();
  const std::uint32_t slot = is_plain ? 0 : body.rule().slot_count++;
  const Node* copied =
      is_plain ? original : body.make({.op = Op::local, .index = slot, .type = type, .span = original->span});
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const syntax::ExprPtr usual = declaration != nullptr ? declaration->fields[i].usual : nullptr;
    if (fields[i] != nullptr) continue;
    if (copied != nullptr) {
      fields[i] = body.field(copied, i, call.span);
    } else if (usual) {
      fields[i] = body.compile_default(*usual, record.fields[i].type, id(i));
    } else {
      missing.push_back(fmt::format("`{}`", record.fields[i].name));
    }
  }
  if (!missing.empty()) {
    refuse(Code::type, call.span, fmt::format("This `{}` lacks {}.", record.name, listed(missing)),
           "A field may be left out only if the record gives it a default.");
  }
  const Node* made = body.gather(std::move(fields), type, call.span);
  if (is_plain) return made;
  const Type list = Type::many(Shape::list, type);
  const Node* always = body.constant(Value::of(true), Type::yes_no(), call.span);
  const Node* each = body.make({.op = Op::each,
                                .index = slot,
                                .operands = {body.gather({original}, list, call.span), always, made},
                                .type = list,
                                .span = call.span});
  return body.apply(Function::item, {each, body.constant(Number(1), Type::whole(), call.span)}, type,
                    call.span);
}

const Node* call_function(Body& body, const Expr& call, const Symbol& symbol) {
  body.symbols.note(call.name, *symbol.entry);
  const Rule& callee = rule_of(symbol, call.span);
  const std::vector<syntax::Slot>& written = *callee.written->parameters;
  const auto is_needed = [](const syntax::Slot& slot) { return !slot.usual; };
  const auto least =
      static_cast<std::size_t>(written.rend() - std::find_if(written.rbegin(), written.rend(), is_needed));
  if (call.parts.size() < least || call.parts.size() > written.size()) {
    refuse(Diagnostic(Code::type, fmt::format("`{}` takes {}, but here it gets {}.", callee.name,
                                              counted(written.size(), "value"), call.parts.size()))
               .at(call.span)
               .also(callee.written->name.span, "declared here"));
  }
  Nodes arguments;
  for (std::size_t i = 0; i < written.size(); ++i) {
    const Field& parameter = callee.parameters[i];
    if (i >= call.parts.size()) {
      arguments.push_back(body.compile_default(*written[i].usual, parameter.type, parameter.name));
      continue;
    }
    const Expr& argument = *call.parts[i];
    const bool names_parameter = argument.form == Form::setting && argument.name.key == written[i].name.key;
    if (names_parameter && !parameter.type.is(Shape::yes_no)) {
      refuse(Code::type, argument.span,
             fmt::format("`{}` takes its values in order, without their names.", callee.name),
             fmt::format("Leave out `{} =`.", argument.name.text));
    }
    arguments.push_back(body.compile_as(argument, parameter.type,
                                        fmt::format("The `{}` of `{}`", parameter.name, callee.name)));
  }
  body.note_read(callee);
  return body.make({.op = Op::call,
                    .rule = &callee,
                    .operands = std::move(arguments),
                    .type = callee.type,
                    .span = call.span});
}

[[noreturn]] void refuse_uncallable(const Body& body, const Expr& call) {
  if (body.find_local(call.name) != nullptr || body.symbols.find_value(call.name) != nullptr) {
    const bool has_setting = !call.parts.empty() && call.parts[0]->form == Form::setting;
    refuse(Code::type, call.span,
           fmt::format("`{}` has no parameters, so it takes no brackets.", call.name.text),
           has_setting ? fmt::format("To ask it under other facts, write `{} with {}`.", call.name.text,
                                     to_text(*call.parts[0]))
                       : "To multiply, write `*`.");
  }
  std::vector<std::string> names;
  for (const BuiltIn& built_in : built_ins()) names.emplace_back(built_in.name());
  for (const Entry& entry : body.symbols.book.entries) {
    const syntax::Declaration& declaration = *entry.declaration;
    if (declaration.parameters || declaration.keyword == syntax::Keyword::record)
      names.push_back(declaration.name.text);
  }
  for (const auto& file : bundled_files()) {
    const std::string_view path = file.first;
    if (!path.starts_with("stdlib/") ||
        file.second.find(fmt::format("\nvalue {}(", call.name.key)) == std::string_view::npos)
      continue;
    refuse(Code::name, call.name.span, fmt::format("I do not know the function `{}` here.", call.name.text),
           fmt::format("It is in the standard library. Add `use \"{}\"` to the rules.",
                       path.substr(0, path.rfind('.'))));
  }
  body.symbols.refuse_unknown(call.name, fmt::format("I do not know the function `{}`.", call.name.text),
                              names);
}

}  // namespace

const Node* compile_call(Body& body, const Expr& expr, const Type* hint) {
  const auto sets_field_of = [&](const Type& type) {
    return std::any_of(expr.parts.begin(), expr.parts.end(), [&](const syntax::ExprPtr& part) {
      return part->form == Form::setting && type.record->find(part->name.key);
    });
  };
  // The result of a procedure is a record too, and is written as one.
  if (hint != nullptr && hint->record && sets_field_of(*hint) && body.symbols.names_record(expr.name, *hint))
    return make_record(body, expr, *hint);
  const Symbol* function = body.symbols.find_function(expr.name);
  const TypeSymbol* record = body.symbols.find_type(expr.name);
  if (record != nullptr && record->entry->declaration->keyword == syntax::Keyword::record) {
    body.symbols.note(expr.name, *record->entry);
    if (!record->type) throw AlreadyReported{record->failure};
    if (function == nullptr || sets_field_of(*record->type)) return make_record(body, expr, *record->type);
  }
  if (function != nullptr) return call_function(body, expr, *function);
  Expr call = expr;
  for (syntax::ExprPtr& part : call.parts) part = part->form == Form::setting ? as_comparison(*part) : part;
  if (const Node* node = compile_built_in(body, call, hint)) return node;
  refuse_uncallable(body, expr);
}

}  // namespace adjutant
