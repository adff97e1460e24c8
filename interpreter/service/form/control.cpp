#include "service/form/control.hpp"

#include <array>

#include "analysis/compile/symbols.hpp"
#include "base/values/writing.hpp"

namespace adjutant::web {
namespace {

/// So many numbers fit across a phone in two rows of buttons.
constexpr int most_numbers_to_choose = 12;
constexpr int most_numbers_in_a_row = 6;

Number step_of(const Type& type) {
  const Range range = type.range ? *type.range : Range();
  if (range.step) return *range.step;
  const bool is_long =
      type.measure != Measure::none && range.low && range.high && *range.high - *range.low > 200;
  return is_long ? 10 : 1;
}

/// Nothing where a stepper would serve better.
std::vector<std::string> choices_of(const Control& control) {
  const Type& type = control.type;
  if (type.is(Shape::yes_no)) return {"no", "yes"};
  if (type.is(Shape::kind)) return type.kind->members;
  if (!type.is(Shape::number) || !type.range || !type.range->low || !type.range->high) return {};
  if (!type.is_whole && !type.range->step) return {};
  const int most = control.section == Control::Section::dice ? most_numbers_to_choose : most_numbers_in_a_row;
  if ((*type.range->high - *type.range->low) / step_of(type) >= most) return {};
  std::vector<std::string> numbers;
  for (Number number = *type.range->low; number <= *type.range->high; number = number + step_of(type))
    numbers.push_back(number.to_mixed_text());
  return numbers;
}

/// The steps are taken here, so that the page does no arithmetic on fractions.
void set_steps(report::Json& json, const Control& control) {
  const Range range = control.type.range ? *control.type.range : Range();
  if (range.low) json.set("low", range.low->to_mixed_text());
  if (range.high) json.set("high", range.high->to_mixed_text());
  json.set("whole", control.type.is_whole);
  const std::optional<Value>& now = control.value ? control.value : control.usual;
  const auto within = [&](Number number) {
    if (range.low && number < *range.low) number = *range.low;
    if (range.high && number > *range.high) number = *range.high;
    return number;
  };
  for (const int sign : {-1, 1}) {
    const bool has_number = now && now->is_scalar();
    const Number next = within(has_number ? now->number() + step_of(control.type) * sign : Number());
    if (range.contains(next) && (!has_number || next != now->number()))
      json.set(sign < 0 ? "less" : "more", next.to_mixed_text());
  }
}

/// Whether it is the sequence of play; or, for a roster, the row of the member that is chosen.
void set_kind(report::Json& json, const Game& game, const Control& control) {
  const syntax::Declaration* kind = game.symbols().declaration_of(control.type);
  if (kind == nullptr) return;
  if (kind->is_sequence) json.set("is_sequence", true);
  const std::optional<Value>& member = control.value ? control.value : control.usual;
  if (kind->keyword != syntax::Keyword::roster || !member || !member->is_scalar()) return;
  json.set("profile", report::Json::array(kind->fields, [&](const syntax::Slot& slot) {
             const Rule& field = game.graph().field(*kind, slot);
             return report::Json::object()
                 .set("name", slot.name.text)
                 .set("value", cell_in_words(field.table->cells[member->index()], field.type));
           }));
}

}  // namespace

std::string control_text(const Value& value, const Type& type) {
  return value.is_scalar() && type.is(Shape::number) ? value.number().to_mixed_text() : to_text(value, type);
}

report::Json control_json(const Game& game, const Control& control) {
  constexpr std::array<std::string_view, 5> sections{"facts", "dice", "by_hand", "options", "agreed"};
  const Type& type = control.type;
  const std::vector<std::string> choices = choices_of(control);
  const bool has_usual = control.usual && control.usual->is_known();
  std::string_view sort = type.is(Shape::number) ? "stepper" : "text";
  if (!choices.empty()) sort = type.is(Shape::yes_no) && has_usual ? "switch" : "choice";

  report::Json json = report::Json::object();
  json.set("key", control.key)
      .set("sort", sort)
      .set("section", sections[static_cast<std::size_t>(control.section)])
      .set("group", control.group)
      .set("label", control.label)
      .set("choices", choices)
      .set("faces", control.faces)
      .set("needed", control.is_needed)
      .set_if_any("unit", suffix(type.measure))
      .set_if_any("description", control.description)
      .set_if_any("error", control.error)
      .set_if_any("thrown", control.thrown);
  if (control.value) json.set("value", control_text(*control.value, type));
  if (has_usual) json.set("usual", control_text(*control.usual, type));
  if (sort == "stepper") set_steps(json, control);
  if (type.is(Shape::kind)) set_kind(json, game, control);
  return json;
}

}  // namespace adjutant::web
