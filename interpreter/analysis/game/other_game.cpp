#include "analysis/game/other_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace adjutant {
namespace {

/// The rulesets that a layer stands on, or itself if it is one.
std::set<std::size_t> books_beneath(const Stack& stack, std::size_t top) {
  std::set<std::size_t> layers{top};
  for (std::size_t layer = top + 1; layer-- > 0;) {
    const std::vector<std::size_t>& beneath = stack.layers[layer].amends;
    if (layers.contains(layer)) layers.insert(beneath.begin(), beneath.end());
  }
  std::erase_if(layers, [&](std::size_t layer) { return !stack.layers[layer].amends.empty(); });
  return layers;
}

}  // namespace

std::optional<Diagnostic> layer_of_another_game(const Stack& stack, const Diagnostics& errors) {
  const auto is_clash = [](const Diagnostic& error) { return error.code == Code::layer_conflict; };
  if (stack.roots.size() < 2 || errors.size() < 2 || std::none_of(errors.begin(), errors.end(), is_clash))
    return std::nullopt;
  const std::set<std::size_t> own = books_beneath(stack, stack.roots.front());
  for (const std::size_t root : stack.roots) {
    const Layer& layer = stack.layers[root];
    const std::set<std::size_t> books = books_beneath(stack, root);
    if (!layer.header() ||
        std::any_of(books.begin(), books.end(), [&](auto book) { return own.contains(book); }))
      continue;
    const Layer& theirs = stack.layers[*books.begin()];
    const Layer& ours = stack.layers[*own.begin()];
    // Two copies of one book have one title.
    const bool are_namesakes = theirs.title() == ours.title();
    return Diagnostic(Code::layer_conflict,
                      fmt::format("`{}` belongs to “{}”, so it cannot be played with “{}”.", layer.path(),
                                  are_namesakes ? theirs.path() : theirs.title(),
                                  are_namesakes ? ours.path() : ours.title()))
        .at(layer.header()->span)
        .with_hint(fmt::format("`--with` takes errata or a variant that amends `{}`.", ours.path()));
  }
  return std::nullopt;
}

}  // namespace adjutant
