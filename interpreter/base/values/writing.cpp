#include "base/values/writing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"

namespace adjutant {
namespace {

std::string write(const Value& value, const Type& type, Style style, bool is_inside) {
  if (!value.is_known()) return "?";
  if (value.is_total()) return write(value.number(), *type.item, style, is_inside);
  switch (type.shape) {
    case Shape::any: return "?";
    case Shape::yes_no: return value.is_yes() ? "yes" : "no";
    case Shape::number:
      return (style == Style::for_people ? value.number().to_mixed_text() : value.number().to_text())
          .append(suffix(type.measure));
    case Shape::kind: {
      const std::string& member = type.kind->members[value.index()];
      return is_inside ? quoted_if_needed(member) : member;
    }
    case Shape::record:
    case Shape::list:
    case Shape::pool: break;
  }
  const bool is_record = type.is(Shape::record);
  std::string text = is_record ? type.record->name + "(" : "[";
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    if (i > 0) text += ", ";
    if (is_record) text += type.record->fields[i].name + " = ";
    text += write(value.items()[i], is_record ? type.record->fields[i].type : *type.item, style, true);
  }
  return text + (is_record ? ")" : "]");
}

}  // namespace

std::string to_text(const Value& value, const Type& type, Style style) {
  return write(value, type, style, style == Style::in_expression);
}

std::vector<Setting> fields_of(const Value& value, const Type& type) {
  std::vector<Setting> fields;
  for (std::size_t i = 0; type.is(Shape::record) && value.has_items() && i < value.items().size(); ++i)
    fields.push_back({type.record->fields[i].name, to_text(value.items()[i], type.record->fields[i].type)});
  return fields;
}

std::string quoted_if_needed(std::string_view member) {
  return is_name(member) ? std::string(member) : fmt::format("\"{}\"", member);
}

bool fits(const Value& value, const Type& type) {
  if (value.is_scalar()) return !type.range || type.range->contains(value.number());
  // A record's fields were checked when it was made.
  if (!value.has_items() || !type.has_items()) return true;
  if (type.bound && value.items().size() > *type.bound) return false;
  return std::all_of(value.items().begin(), value.items().end(),
                     [&](const Value& item) { return fits(item, *type.item); });
}

}  // namespace adjutant
