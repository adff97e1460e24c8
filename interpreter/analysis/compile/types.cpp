// Symbols' work on types: what a written type means, and the kinds and records that the rules declare.

#include <fmt/format.h>

#include "analysis/compile/distinct.hpp"
#include "analysis/compile/symbols.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

using syntax::TypeExpr;

std::optional<Type> built_in_type(const TypeExpr& written) {
  const std::string& name = written.name.key;
  if (name.empty() && written.measure != Measure::none) return Type::number(written.measure);
  if (name.empty() || name == "whole") return Type::whole();
  if (name == "number") return Type::number();
  if (name == "pool") return Type::many(Shape::pool, Type::whole());
  const auto measure = measure_named(name);
  return measure ? std::optional(Type::number(*measure)) : std::nullopt;
}

Type with_range(Type type, const TypeExpr& written) {
  const Range& range = written.range;
  if (!range.low && !range.step) return type;
  const auto require = [&](bool holds, std::string message, std::string hint = {}) {
    if (!holds) refuse(Code::type, written.span, std::move(message), std::move(hint));
  };
  require(type.is(Shape::number), "Only numbers can have a range.");
  require(written.measure == Measure::none || written.measure == type.measure,
          "This range is written in another measure.");
  require(!range.low || *range.low <= *range.high, "A range starts at its low end.");
  require(!range.step || *range.step > 0, "A step must be more than 0.");
  for (const auto& number : {range.low, range.high, range.step}) {
    require(!type.is_whole || !number || number->is_whole(),
            "A range of whole numbers cannot hold a fraction.",
            "Put `number` or a measure before it: `number 0..1/2`.");
  }
  type.range = std::make_shared<const Range>(range);
  return type;
}

}  // namespace

Type Symbols::resolve(const TypeExpr& written) const {
  if (written.form == TypeExpr::Form::yes_no) return Type::yes_no();
  if (written.item) {
    Type type =
        Type::many(written.form == TypeExpr::Form::list ? Shape::list : Shape::pool, resolve(*written.item));
    if (written.bound > Number(limits::items)) {
      refuse(Code::limit, written.span, fmt::format("A list may hold at most {} items.", limits::items));
    }
    if (written.bound) type.bound = static_cast<std::uint32_t>(*written.bound->as_word());
    return type;
  }
  if (const TypeSymbol* symbol = find_type(written.name)) {
    note(written.name, *symbol->entry);
    if (symbol->failure) throw AlreadyReported{symbol->failure};
    if (!symbol->type) throw NotYet{symbol->entry, written.span};
    return with_range(*symbol->type, written);
  }
  if (const auto type = built_in_type(written)) return with_range(*type, written);

  for (const auto* foreign : {"bool", "boolean", "int", "integer", "float", "text", "string", "list"}) {
    if (written.name.key != foreign) continue;
    refuse(Code::name, written.span, fmt::format("There is no type `{}`.", written.name.text),
           "The types are `yes/no`, `whole`, `1..6`, `number`, the measures, `list of …`, and your own kinds "
           "and records.");
  }
  std::vector<std::string> names{"whole", "number", "inches", "cm", "paces", "percent", "pool"};
  for (const auto& type : types[0]) names.push_back(type.second.entry->declaration->name.text);
  refuse_unknown(written.name, fmt::format("There is no kind or record `{}`.", written.name.text), names);
}

void Symbols::define_type(const Entry& entry) {
  const syntax::Declaration& declaration = *entry.declaration;
  TypeSymbol& symbol = type_symbol_of(entry);
  Distinct names(declaration.name.text);
  if (declaration.has_members()) {
    Distinct field_names(declaration.name.text);
    for (const syntax::Slot& field : declaration.fields) field_names.add(field.name);
    if (declaration.members.empty())
      refuse(Code::type, entry.history.back().span,
             fmt::format("`{}` needs at least one member.", declaration.name.text));
    std::vector<std::string> members;
    for (const syntax::Name& member : declaration.members) {
      if (member.text.empty()) refuse(Code::name, member.span, "A member needs at least one letter.");
      members.push_back(names.add(member).text);
    }
    auto kind = std::make_shared<Kind>(declaration.name.text, std::move(members), declaration.is_ordered);
    const auto note = [&](const std::string& key) {
      std::vector<const TypeSymbol*>& kinds = kinds_by_member[key];
      if (kinds.empty() || kinds.back() != &symbol) kinds.push_back(&symbol);
    };
    for (std::size_t place = 0; place < declaration.members.size(); ++place) {
      const syntax::Name& member = declaration.members[place];
      for (const syntax::Name& name : member.all()) {
        if (member.names) kind->add_name(place, name.text);
        note(name.key);
        note(underscored(name.key));
      }
    }
    symbol.type = Type::of(std::shared_ptr<const Kind>(std::move(kind)));
    types_by_identity[symbol.type->kind.get()] = &symbol;
    return;
  }
  Record record{.name = declaration.name.text};
  for (const syntax::Slot& field : declaration.fields) {
    for (const syntax::Name& name : field.name.all()) {
      if (name.key != field.name.key) record.other_names.emplace_back(name.key, record.fields.size());
    }
    const Type* inner =
        &record.fields.emplace_back(Field{names.add(field.name).text, resolve(field.type)}).type;
    std::size_t depth = 1;
    for (; inner->item; inner = inner->item.get()) ++depth;
    symbol.depth = std::max(symbol.depth,
                            depth + (inner->record ? types_by_identity.at(inner->record.get())->depth : 0));
    symbol.field_count += 1 + (inner->record ? types_by_identity.at(inner->record.get())->field_count : 0);
    if (symbol.field_count > limits::items) {
      refuse(Code::limit, field.span,
             fmt::format("A record may have at most {} fields, with those of the records inside it.",
                         limits::items));
    }
    if (symbol.depth > limits::nesting) {
      refuse(Code::limit, field.span,
             fmt::format("Records may lie at most {} deep in one another.", limits::nesting));
    }
  }
  symbol.type = Type::of(std::make_shared<const Record>(std::move(record)));
  types_by_identity[symbol.type->record.get()] = &symbol;
}

}  // namespace adjutant
