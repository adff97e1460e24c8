#include "service/form/agreed.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/parser.hpp"

namespace adjutant::web {
namespace {

/// Dice, and whatever has no type, are typed out as the rules would have them.
bool is_written_out(const Blank& blank) {
  return blank.rule->role == Role::roll || blank.type.is(Shape::pool) || blank.type.is(Shape::any);
}

}  // namespace

Agreed::Agreed(service::Workspace& workspace, GamePtr as_written, const Entries& entries)
    : as_written_(std::move(as_written)), entries_(entries), blanks_(blanks_of(workspace, as_written_)) {
  Entries values;
  std::string all = "agreed";
  for (const auto& entry : entries) {
    const Blanks::Found found =
        entry.first.starts_with(agreed_sign) ? blanks_->find(entry.first) : Blanks::Found();
    if (found.blank == nullptr || values.contains(found.key)) continue;
    std::vector<Control> unused;
    const std::string value = read(found, unused);
    if (!value.empty()) all += fmt::format("\n{}\n{}", found.key, values[found.key] = value);
  }
  filled_ = workspace.remembered<Filled>(as_written_, all, [&] { return fill(values); });
}

/// The expression that was agreed, or nothing.
std::string Agreed::read(const Blanks::Found& found, std::vector<Control>& controls) const {
  const Blank& blank = *found.blank;
  Control whole{.key = found.key,
                .label = label_of(found.key),
                .description = blank.description,
                .section = Control::Section::agreed,
                .type = blank.type};
  if (is_written_out(blank)) {
    whole.type = {};
    if (!blank.type.is(Shape::any))
      whole.description += std::string(whole.description.empty() ? "" : " ") + "Say which dice, such as 3d6.";
    controls.push_back(std::move(whole));
    const auto entry = entries_.find(found.key);
    return entry != entries_.end() ? entry->second : "";
  }
  if (!blank.type.is_scalar()) whole.key += '|';
  const Value value = EntryReader(*as_written_, entries_, controls).read(whole, {Part()});
  const bool is_agreed = has_entry_in(entries_, whole.key) && settled(value).is_known();
  return is_agreed ? to_text(value, blank.type, Style::in_expression) : "";
}

Agreed::Filled Agreed::fill(const Entries& values) const {
  Filled filled{.game = as_written_};
  const auto parsed = [&](const std::string& text) {
    const SourceFile& source = *filled.sources.emplace_back(SourceFile::make("", text));
    return syntax::parse_expression(source.text(), Span::whole(source));
  };
  const auto agree_too = [&](const Entries& more) {
    Rulebook book = filled.game->rulebook();
    for (const auto& value : more) {
      const Blanks::Found found = blanks_->find(value.first);
      book.agreements.push_back({found.blank->span, parsed(found.condition.empty() ? "yes" : found.condition),
                                 parsed(value.second)});
    }
    filled.game = std::make_shared<const Game>(std::move(book));
    for (const auto& value : more) filled.keys.push_back(value.first);
  };
  try {
    if (!values.empty()) agree_too(values);
  } catch (const Refusal&) {
    for (const auto& value : values) {
      try {
        agree_too({value});
      } catch (const Refusal& refusal) {
        filled.refused.emplace(value.first, refusal.diagnostics.front().message);
      }
    }
  }
  return filled;
}

const std::string& Agreed::key_of(const Rulebook::Agreement& agreement) const {
  return filled_->keys[static_cast<std::size_t>(&agreement - game()->rulebook().agreements.data())];
}

std::vector<std::string> Agreed::keys_in(const std::vector<std::string>& rules) const {
  std::vector<std::string> keys = filled_->keys;
  std::erase_if(keys, [&](const std::string& key) {
    return std::find(rules.begin(), rules.end(), blanks_->find(key).blank->rule->name) == rules.end();
  });
  return keys;
}

std::string Agreed::label_of(const std::string& key) const {
  const Blanks::Found found = blanks_->find(key);
  std::string place = found.id.substr(found.blank->rule->name.size());
  // The condition says which of them.
  for (const char* unspecific : {"any, ", ", any", "[any]", "else, ", ", else", "[else]"})
    place = replace_all(place, unspecific, "");
  place = replace_all(replace_all(place, "[", " ("), "]", ")");
  if (place.starts_with('.')) place = fmt::format(" ({})", place.substr(1));
  return found.blank->rule->name + place +
         (found.condition.empty() ? "" : " when " + replace_all(found.condition, " = ", " is "));
}

void Agreed::add_controls(const std::string& key, std::vector<Control>& controls) const {
  const std::size_t first = controls.size();
  read(blanks_->find(key), controls);
  const bool is_agreed = std::find(filled_->keys.begin(), filled_->keys.end(), key) != filled_->keys.end();
  for (std::size_t i = first; i < controls.size(); ++i) {
    Control& control = controls[i];
    control.is_needed = !is_agreed && (i == first || (!control.value && !control.usual));
    if (i == first && filled_->refused.contains(key)) control.error = filled_->refused.at(key);
  }
}

}  // namespace adjutant::web
