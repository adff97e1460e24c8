#include "service/amending/view_parts.hpp"

#include <algorithm>

#include "render/sheet/history.hpp"
#include "render/words/typeset.hpp"
#include "service/amending/conditions.hpp"

namespace adjutant::amending {

using report::Json;

namespace {

std::string_view tone_name(report::Tone tone) {
  using report::Tone;
  switch (tone) {
    case Tone::strong: return "strong";
    case Tone::faint:
    case Tone::cite: return "faint";
    case Tone::good: return "good";
    case Tone::bad: return "bad";
    case Tone::emphasis: return "emphasis";
    case Tone::blank: return "blank";
    case Tone::badge: return "badge";
    default: return "";
  }
}

Json type_json(const Type& type) {
  Json json = Json::object().set("hint", report::choice_words(type)).set("is_number", type.is(Shape::number));
  const auto choice = [](const std::string& value) {
    return Json::object().set("value", value).set("words", report::spaced(value));
  };
  if (type.kind) json.set("choices", Json::array(type.kind->members, choice));
  if (type.is(Shape::yes_no)) json.set("choices", Json::array(std::vector<std::string>{"yes", "no"}, choice));
  if (type.has_items() && type.item->kind) json.set("items", Json::array(type.item->kind->members, choice));
  return json.set("tests", Json::array(tests_for(type), [](const Test& test) {
                    return Json::object().set("id", test.id).set("words", test.words);
                  }));
}

}  // namespace

ViewParts::ViewParts(const GamePtr& game, bool is_own)
    : draft_(game, true), is_own_(is_own), vocabulary_(*game) {
  for (const auto& [layer, letter] : report::letters_of(*game)) {
    if (is_own && layer == game->stack().roots.front()) own_letter_ = letter;
  }
}

std::string ViewParts::type_key(const Type& type) {
  return types_.try_emplace(to_text(type), type).first->first;
}

Json ViewParts::types_json() const {
  Json json = Json::object();
  for (const auto& [key, type] : types_) json.set(key, type_json(type));
  return json;
}

void ViewParts::set_marks(Json& json, const report::Marks& marks) const {
  if (marks.empty()) return;
  json.set("marks", Json::array(marks, [&](const report::Mark& mark) {
             return Json::object()
                 .set("sort", to_text(mark.sort))
                 .set("letter", mark.letter)
                 .set("words", mark.words.to_string())
                 .set("is_own", mark.letter == own_letter_);
           }));
}

Json words_json(const report::Text& text) {
  const auto is_plain = [](const report::Text::Run& run) { return tone_name(run.tone).empty(); };
  if (std::all_of(text.runs().begin(), text.runs().end(), is_plain)) return text.to_string();
  return Json::array(text.runs(), [](const report::Text::Run& run) {
    return Json::object().set("words", run.words).set_if_any("tone", tone_name(run.tone));
  });
}

}  // namespace adjutant::amending
