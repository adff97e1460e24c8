#include "service/form/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>

#include "analysis/compile/symbols.hpp"
#include "analysis/game/own_rules.hpp"
#include "base/source/text.hpp"
#include "service/form/blanks.hpp"
#include "service/form/tray.hpp"

namespace adjutant::web {
namespace {

using Words = std::span<const std::string_view>;

/// A handful's key is `!owner/rule/dice`.
std::string with_rules_as(const std::string& key, FunctionRef<std::string(const std::string&)> name_for) {
  const std::size_t first = key.find('/');
  const std::size_t second = first == std::string::npos ? first : key.find('/', first + 1);
  if (second == std::string::npos) return key;
  return fmt::format("{}{}/{}{}", thrown_sign, name_for(key.substr(1, first - 1)),
                     name_for(key.substr(first + 1, second - first - 1)), key.substr(second));
}

/// The key, with the longest start of it that has been renamed in its other spelling.
std::string respelt(const std::map<std::string, std::string>& names, const std::string& key) {
  if (key.starts_with(thrown_sign))
    return with_rules_as(key, [&](const std::string& name) { return respelt(names, name); });
  if (key.starts_with(agreed_sign)) {
    const std::size_t end = std::min(key.find_first_of("[ |"), key.size());
    return agreed_sign + respelt(names, key.substr(1, end - 1)) + key.substr(end);
  }
  for (std::size_t end = key.size(); end != std::string::npos && end > 0; end = key.rfind('.', end - 1)) {
    if (const auto found = names.find(key.substr(0, end)); found != names.end())
      return found->second + key.substr(end);
  }
  return key;
}

/// The key of the control that the words lead to, inside the one called `key`.
std::optional<std::string> key_inside(const std::string& key, const Type& type, Words words) {
  if (words.empty()) return type.is_scalar() ? std::optional(key) : std::nullopt;
  const std::string word(words.front());
  if (type.is(Shape::record)) {
    const auto place = type.record->find(word);
    if (!place) return std::nullopt;
    const Field& field = type.record->fields[*place];
    return key_inside(key + "." + field.name, field.type, words.subspan(1));
  }
  const bool is_place = !word.empty() && word.find_first_not_of("0123456789") == std::string::npos;
  if (!type.has_items() || (!is_place && word != "count")) return std::nullopt;
  return key_inside(key + "." + word, is_place ? *type.item : Type::whole(), words.subspan(1));
}

std::optional<std::string> key_in(const Shelf& shelf, const GamePtr& game, const std::string& key) {
  if (key.starts_with(thrown_sign)) {
    return with_rules_as(key, [&](const std::string& name) {
      const Rule* rule = game->graph().find(name);
      return rule != nullptr ? rule->name : name;
    });
  }
  if (key.starts_with(agreed_sign))
    return blanks_of(shelf.workspace, game)->find(key).blank != nullptr ? std::optional(key) : std::nullopt;
  const Graph& graph = game->graph();
  const std::vector<std::string_view> words = split(key, '.');
  std::size_t end = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    end += words[i].size() + (i > 0 ? 1 : 0);
    if (const auto input = graph.find_input(key.substr(0, end)))
      return key_inside(graph.inputs[*input].name, graph.inputs[*input].type, Words(words).subspan(i + 1));
  }
  const Rule* rule = words.empty() ? nullptr : graph.find(words.front());
  if (rule == nullptr) return std::nullopt;
  if (words.size() == 1) return can_be_given(*rule) ? std::optional(rule->name) : std::nullopt;
  for (const Field& parameter : rule->parameters) {
    if (folded(parameter.name) == folded(words[1]))
      return key_inside(rule->name + "." + parameter.name, parameter.type, Words(words).subspan(2));
  }
  return std::nullopt;
}

/// Of an input, or an item of one. Null unless it is a kind.
const Type* kind_of(const Graph& graph, const std::string& key) {
  const auto whole = graph.find_input(key);
  const auto input = whole ? whole : graph.find_input(key.substr(0, key.rfind('.')));
  if (!input) return nullptr;
  const Type& declared = graph.inputs[*input].type;
  const Type& type = !whole && declared.has_items() ? *declared.item : declared;
  return type.is(Shape::kind) ? &type : nullptr;
}

/// A layer may remove what those beneath it have.
std::optional<std::string> key_now(const Shelf& shelf, const std::string& key) {
  if (auto found = key_in(shelf, shelf.whole, key)) return found;
  for (const Layer& layer : shelf.whole->stack().layers) {
    if (layer.is_library) continue;
    const GamePtr part = shelf.under({layer.path()});
    if (const auto found = key_in(shelf, part, key)) return Spelling(*shelf.whole, *part).now(*found);
  }
  return std::nullopt;
}

}  // namespace

Spelling::Spelling(const Game& whole, const Game& part) : whole_(whole), part_(part) {
  if (&whole == &part) return;
  const auto note = [&](const std::string& then, const std::string& now) {
    if (then == now) return;
    now_.emplace(then, now);
    then_.emplace(now, then);
  };
  for (const Input& input : part.graph().inputs) {
    if (const auto same = whole.graph().find_input(input.name))
      note(input.name, whole.graph().inputs[*same].name);
  }
  for (const Rule* rule : own_rules(part)) {
    if (const Rule* same = whole.graph().find(rule->name)) note(rule->name, same->name);
  }
}

std::string Spelling::now(const std::string& then) const {
  return respelt(now_, then);
}

std::string Spelling::then(const std::string& now) const {
  return respelt(then_, now);
}

Entries Spelling::then(const Entries& now) const {
  Entries entries;
  for (const auto& entry : now) entries.emplace(then(entry.first), member_then(entry.first, entry.second));
  return entries;
}

std::string Spelling::member_then(const std::string& key, const std::string& text) const {
  const Type* type_now = &whole_ != &part_ ? kind_of(whole_.graph(), key) : nullptr;
  const Type* type_then = type_now != nullptr ? kind_of(part_.graph(), then(key)) : nullptr;
  if (type_then == nullptr || type_then->kind->find(text)) return text;
  const auto place = type_now->kind->find(text);
  const syntax::Declaration* kind = whole_.symbols().declaration_of(*type_now);
  if (!place || kind == nullptr) return text;
  for (const syntax::Name& name : kind->members[*place].all()) {
    if (type_then->kind->find(name.text)) return name.text;
  }
  return text;
}

report::Json names_json(const Shelf& shelf, const std::string& question,
                        const std::vector<std::string>& keys) {
  report::Json known = report::Json::object();
  for (const std::string& key : keys) {
    if (const auto now = key_now(shelf, key)) known.set(key, *now);
  }
  const Rule* asked = shelf.whole->graph().find(question);
  return report::Json::object().set("question", asked != nullptr ? asked->name : question).set("keys", known);
}

}  // namespace adjutant::web
