#include "service/form/entries.hpp"

#include <fmt/format.h>

#include "analysis/compile/cell_text.hpp"
#include "analysis/compile/compile.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/umpire/ruling.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::web {
namespace {

/// Of a list without a bound, and of any list: nobody taps in more.
constexpr std::uint32_t most_items_entered = 200;

std::string what_it_takes(const Type& type) {
  if (type.is(Shape::kind)) return "These rules do not have that choice.";
  const Range range = type.range ? *type.range : Range();
  std::string words = "Give " + in_words(type.without_limits());
  if (range.low) words += " from " + report::value_text(*range.low, type);
  if (range.high) words += (range.low ? " to " : " up to ") + report::value_text(*range.high, type);
  if (range.step) words += ", in steps of " + report::value_text(*range.step, type);
  return words + ".";
}

std::optional<Value> known_item(const std::optional<Value>& whole, std::size_t place) {
  if (!whole || !whole->has_items() || place >= whole->items().size()) return std::nullopt;
  return whole->items()[place];
}

std::string heading_of(const Control& whole) {
  return whole.group.empty() ? whole.label : whole.group + " " + whole.label;
}

void enter(Entries& entries, const std::string& key, const Value& value, const Type& type) {
  if (!value.has_items()) {
    entries[type.has_items() ? key + ".count" : key] = control_text(value, type);
    return;
  }
  const std::vector<Value>& items = value.items();
  if (type.has_items()) entries[key + ".count"] = std::to_string(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Field field = type.has_items() ? Field{std::to_string(i + 1), *type.item} : type.record->fields[i];
    enter(entries, key + "." + field.name, items[i], field.type);
  }
}

}  // namespace

bool has_entry_in(const Entries& entries, const std::string& key) {
  const auto inner = entries.lower_bound(key + ".");
  return entries.contains(key) || (inner != entries.end() && inner->first.starts_with(key + "."));
}

bool can_be_given(const Rule& rule) {
  return !rule.is_function && rule.role >= Role::value && rule.role <= Role::procedure &&
         !rule.type.is(Shape::any);
}

Entries entries_of(const Game& game, const Situation& situation) {
  Entries entries;
  for (const auto& input : situation.inputs) {
    const Input& declared = game.graph().inputs[input.first];
    enter(entries, declared.name, input.second, declared.type);
  }
  for (const auto& value : situation.rules) {
    const Rule& rule = *game.graph().rules[value.first];
    entries[rule.name] = control_text(value.second, rule.type);
  }
  return entries;
}

void EntryReader::read_scalar(Control& control) const {
  const auto entry = entries_.find(control.key);
  if (entry == entries_.end()) return;
  control.value = Value::needing(control.key);
  if (entry->second == "?") return;
  control.error = what_it_takes(control.type);
  try {
    const SourcePtr source = SourceFile::make("", trimmed(entry->second));
    const syntax::Cell cell{source->text(), Span::whole(*source)};
    // A phone's keypad may have a comma where others have a point.
    const bool has_comma = control.type.is(Shape::number) && cell.text.find(',') != std::string::npos;
    CellText text(game_.symbols(), cell, control.type, has_comma ? ';' : '|');
    if (has_comma) text.settle_commas();
    const std::optional<Number> number = text.single(text.text());
    if (!number || !fits(*number, control.type) || (control.type.is_whole && !number->is_whole())) return;
    control.value = *number;
    control.error.clear();
  } catch (const Refusal& refusal) {
    control.error = refusal.what();
  }
}

Value EntryReader::read(Control control, const Parts& parts, const Part& part) {
  if (!touches(parts, part)) return Value::needing(control.key);
  if (control.type.is(Shape::record)) return read_record(control, parts, part);
  if (control.type.has_items()) return read_list(control, parts, part);
  read_scalar(control);
  Value value = control.value.value_or(control.usual.value_or(Value::needing(control.key)));
  controls_.push_back(std::move(control));
  return value;
}

Value EntryReader::read_record(const Control& whole, const Parts& parts, const Part& part) {
  const std::vector<syntax::Slot>& written = game_.symbols().declaration_of(whole.type)->fields;
  std::vector<Value> values;
  for (std::uint32_t i = 0; i < written.size(); ++i) {
    const Field& field = whole.type.record->fields[i];
    Control control{.key = whole.key + "." + field.name,
                    .group = heading_of(whole),
                    .label = field.name,
                    .description = written[i].words.description,
                    .section = whole.section,
                    .type = field.type,
                    .usual = known_item(whole.usual, i)};
    if (!control.usual && written[i].usual) {
      const auto usual = compile_query(game_.symbols(), *written[i].usual, &field.type);
      control.usual = rule_on(game_, *usual, {}, {.explain = false}).value;
    }
    Part inner = part;
    inner.push_back(i);
    values.push_back(read(std::move(control), parts, inner));
  }
  return Value::of(std::move(values));
}

Value EntryReader::read_list(const Control& whole, const Parts& parts, const Part& part) {
  Control counter{.key = whole.key + ".count",
                  .group = heading_of(whole),
                  .label = "how many",
                  .description = whole.description,
                  .section = whole.section,
                  .type = Type::whole()};
  const Number most = std::min(whole.type.bound.value_or(most_items_entered), most_items_entered);
  counter.type.range = std::make_shared<const Range>(Range{Number(), most});
  if (whole.usual && whole.usual->has_items()) counter.usual = Number(whole.usual->items().size());
  Value count = read(std::move(counter), parts, part);
  if (!count.is_known()) return count;

  std::vector<Value> items;
  for (std::size_t i = 0; i < count.index(); ++i) {
    items.push_back(read({.key = fmt::format("{}.{}", whole.key, i + 1),
                          .group = heading_of(whole),
                          .label = std::to_string(i + 1),
                          .section = whole.section,
                          .type = *whole.type.item,
                          .usual = known_item(whole.usual, i)},
                         parts, part));
  }
  return Value::of(std::move(items));
}

}  // namespace adjutant::web
