#include "service/form/contents.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/hash.hpp"
#include "base/source/text.hpp"
#include "engines/umpire/settings.hpp"
#include "grammar/printer.hpp"
#include "render/report/phrases.hpp"
#include "service/form/entries.hpp"
#include "service/form/names.hpp"

namespace adjutant::web {
namespace {

using report::Json;

/// A standing example that gives nothing guards the whole game, and is no situation to set up.
bool is_example(const Entry& entry) {
  const syntax::Declaration& example = *entry.declaration;
  if (example.keyword != syntax::Keyword::example || entry.in_library) return false;
  return !example.is_standing ||
         std::any_of(example.statements.begin(), example.statements.end(), [](const syntax::Statement& line) {
           return line.verb == syntax::Statement::Verb::given;
         });
}

/// What an expectation is about: `hits`, of `chance(hits >= 2) = 1/6`.
const syntax::Expr& subject_of(const syntax::Expr& expected) {
  using syntax::Form;
  using syntax::Operator;
  const bool tests =
      (expected.form == Form::unary || expected.form == Form::binary) && expected.op <= Operator::not_in;
  const std::string& callee = expected.name.key;
  const bool wraps =
      expected.form == Form::call && (callee == "chance" || callee == "mean" || callee == "unknown");
  if (expected.form == Form::setting || (!tests && !wraps) || expected.parts.empty()) return expected;
  return subject_of(*expected.parts.front());
}

/// Of its text and its charts. The header is left out, since it holds the paths of the layers beneath.
std::string stamp_of(const Stack& stack, std::size_t layer) {
  std::uint64_t hash = 0;
  for (const syntax::File* file : stack.layers[layer].files) {
    const std::string_view text = file->source->text();
    hash += hash_text(trimmed(text.substr(file->header ? file->header->span.end : 0)));
  }
  for (const SourcePtr& chart : stack.charts) {
    if (stack.homes.at(chart.get()).layer == layer) hash += hash_text(trimmed(chart->text()));
  }
  return fmt::format("{:06x}", mix(hash, 0) >> 40U);
}

std::string plain_name(const Layer& layer) {
  return layer.title() != layer.path() ? layer.title() : std::string(split(layer.path(), '/').back());
}

Json layer_json(const Stack& stack, std::size_t place) {
  const Layer& layer = stack.layers[place];
  const std::string name = plain_name(layer);
  const std::string stamp = stamp_of(stack, place);
  const bool has_namesake = std::any_of(stack.layers.begin(), stack.layers.end(), [&](const Layer& other) {
    return &other != &layer && !other.is_library && plain_name(other) == name;
  });
  Json json = Json::object();
  json.set("path", layer.path())
      .set("name", has_namesake ? fmt::format("{} ({})", name, stamp) : name)
      .set("stamp", stamp)
      .set("title", name)
      .set("sort", report::sort_of(layer.header()))
      .set("amends",
           Json::array(layer.amends, [&](std::size_t lower) { return stack.layers[lower].path(); }));
  if (layer.header())
    json.set_if_any("date", layer.header()->date)
        .set_if_any("description", layer.header()->words.description);
  return json;
}

}  // namespace

Json contents_json(const Game& whole) {
  const Stack& stack = whole.stack();
  Json layers = Json::array();
  for (std::size_t i = 0; i < stack.layers.size(); ++i) {
    if (!stack.layers[i].is_library) layers.add(layer_json(stack, i));
  }
  Json examples = Json::array();
  Json options = Json::array();
  for (const Entry& entry : whole.rulebook().entries) {
    if (entry.declaration->keyword == syntax::Keyword::option) options.add(entry.declaration->name.text);
    if (!is_example(entry)) continue;
    const syntax::Declaration& example = *entry.declaration;
    examples.add(
        Json::object().set("name", example.name.text).set_if_any("description", example.words.description));
  }
  return Json::object().set("layers", layers).set("examples", examples).set("options", options);
}

Json example_json(const Shelf& shelf, const std::string& name) {
  const std::vector<Entry>& entries = shelf.whole->rulebook().entries;
  const auto found = std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) {
    return is_example(entry) && entry.declaration->name.text == name;
  });
  if (found == entries.end()) refuse(Code::name, {}, fmt::format("These rules have no example `{}`.", name));
  const syntax::Declaration& example = *found->declaration;
  const std::string& layer = shelf.whole->stack().layers[shelf.whole->stack().layer_of(example.span)].path();
  const GamePtr own = shelf.under({layer});
  const Game& game = *own;

  const Spelling spelling(*shelf.whole, game);
  Json entered = Json::object();
  for (const auto& entry : entries_of(game, read_situation(game, example)))
    entered.set(spelling.now(entry.first), entry.second);

  std::vector<std::string> expectations;
  std::string question;
  for (const syntax::Statement& line : example.statements) {
    if (line.verb != syntax::Statement::Verb::expect) continue;
    expectations.push_back(to_text(*line.value));
    const syntax::Expr& subject = subject_of(*line.value);
    // The last name is what the example leads up to. An expression will do where there is none.
    const bool is_named = subject.form == syntax::Form::setting || subject.form == syntax::Form::name;
    if (is_named || question.empty()) question = is_named ? subject.name.text : to_text(subject);
  }
  return Json::object()
      .set("layer", layer)
      .set("question", spelling.now(question))
      .set("given", entered)
      .set("expects", expectations);
}

}  // namespace adjutant::web
