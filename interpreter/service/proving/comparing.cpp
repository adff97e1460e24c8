#include "service/proving/comparing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engines/compare/names.hpp"
#include "engines/proof/diff.hpp"
#include "engines/umpire/giving.hpp"
#include "service/core/words.hpp"
#include "service/proving/proving.hpp"

namespace adjutant::service {
namespace {

report::Version load_version(const Request& request, const Context& context, const report::Paths& named) {
  report::Paths paths = paths_in_force(request, context, named);
  GamePtr game = context.workspace.game(paths);
  return {std::move(game), std::move(paths)};
}

const SourceFile& source_of(const Layer& layer) {
  return *layer.files.front()->source;
}

/// Whether the layer that was asked for at `root` stands on the first one.
bool builds_on_first(const Stack& stack, std::size_t root) {
  const auto whole = [&](std::size_t layer) { return Span::whole(source_of(stack.layers[layer])); };
  return stack.sees(whole(root), whole(stack.roots.front()));
}

/// A `--with` layer goes beside both versions, unless it would carry the new one into the old.
report::Paths old_paths(const Context& context, const std::string& path, const Stack& stack) {
  const auto alone = context.workspace.stack({path});
  const auto& beneath = alone->layers;
  const bool holds_new = std::any_of(beneath.begin(), beneath.end(), [&](const Layer& layer) {
    return source_of(layer).text() == source_of(stack.layers[stack.roots.front()]).text();
  });
  report::Paths paths{path};
  for (std::size_t i = 1; i < stack.roots.size(); ++i) {
    if (holds_new || !builds_on_first(stack, stack.roots[i]))
      paths.push_back(stack.layers[stack.roots[i]].path());
  }
  return paths;
}

report::Version what_it_amends(const Request& request, const Context& context, const Stack& stack,
                               const report::Version& after) {
  std::vector<std::size_t> layers = stack.layers[stack.roots.front()].amends;
  if (layers.empty()) {
    request.misused(
        fmt::format("`{}` amends nothing, so there is nothing to compare it with.", request.words[0]),
        "Name an errata file or a variant, or both versions: `adjutant diff OLD NEW`.");
  }
  for (const std::size_t root : stack.roots) {
    const bool is_there = std::find(layers.begin(), layers.end(), root) != layers.end();
    if (!is_there && !builds_on_first(stack, root)) layers.push_back(root);
  }
  std::sort(layers.begin(), layers.end());
  if (request.has(as_of_option)) {
    report::Paths paths;
    for (const std::size_t layer : layers) paths.push_back(stack.layers[layer].path());
    return load_version(request, context, paths);
  }
  report::Version before;
  try {
    before.game = *context.workspace.remembered<GamePtr>(after.game, "what it amends",
                                                         [&] { return after.game->as_of(layers); });
  } catch (Refusal& refusal) {
    refusal.diagnostics.back().hint = fmt::format(
        "`{0}` settles this, but what it amends cannot be played without it. Compare it with one of them: "
        "`adjutant diff {1} {0}`.",
        after.paths.front(), stack.layers[layers.front()].path());
    throw;
  }
  for (const std::size_t top : before.game->rulebook().tops) before.paths.push_back(stack.layers[top].path());
  return before;
}

}  // namespace

Versions versions_of(const Request& request, const Context& context) {
  const std::vector<std::string>& words = request.words;
  const bool has_two =
      words.size() > 1 && (names_rule_file(words[1]) || words[1].find('=') == std::string::npos);
  const std::vector<Setting> given = settings_of(request, has_two ? 2 : 1);
  const report::Paths named = paths_as_named(request, words[has_two ? 1 : 0]);
  report::Version after = load_version(request, context, named);
  // What goes into the old version is decided by all the layers, whatever the day.
  const auto stack =
      request.has(as_of_option) ? context.workspace.stack(named) : after.game->rulebook().stack;
  report::Version before = has_two ? load_version(request, context, old_paths(context, words[0], *stack))
                                   : what_it_amends(request, context, *stack, after);
  before.game = in_names_of(*before.game, *after.game);
  Circumstances circumstances(context.files(), request.text(situation_option), given);
  if (const std::string name = request.text(example_option); !name.empty()) {
    const bool is_only_in_old =
        example_named(*after.game, name) == nullptr && example_named(*before.game, name) != nullptr;
    circumstances.start_from(settings_of_example(*(is_only_in_old ? before : after).game, name));
  }
  return {{.before = std::move(before), .after = std::move(after), .given = circumstances.settings},
          circumstances};
}

std::shared_ptr<const report::Comparison> compare_versions(const Request& request, const Context& context,
                                                           const Versions& versions) {
  const report::Comparison& comparison = versions.comparison;
  const Game& before = *comparison.before.game;
  const Game& after = *comparison.after.game;
  const DiffOptions options = proof_options(request, context);
  // What is remembered holds the old game, so no other can come to have its address.
  const std::string key = fmt::format("diff {} {} {}", fmt::ptr(&before.in_own_names()), options.budget,
                                      report::Json(comparison.given).text());
  return context.workspace.remembered<report::Comparison>(comparison.after.game, key, [&] {
    report::Comparison whole = comparison;
    whole.clauses = diff_clauses(before, after);
    whole.rulings = versions.circumstances.read(
        [&](const auto& given) { return diff_rulings(before, after, whole.clauses, given, options); });
    return whole;
  });
}

}  // namespace adjutant::service
