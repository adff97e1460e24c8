#include "analysis/game/game.hpp"

#include "analysis/compile/compile.hpp"
#include "analysis/compile/meanings.hpp"
#include "analysis/game/other_game.hpp"
#include "grammar/parser.hpp"

namespace adjutant {

GamePtr Game::load(const std::vector<std::string>& paths, const Files& files, const LoadOptions& options) {
  const auto stack = load_stack(paths, files, options.cache);
  return std::make_shared<const Game>(apply_layers(stack, stack->roots), options.on_error);
}

Game::Game(Rulebook rulebook, OnError on_error, GamePtr in_own_names)
    : rulebook_(respelt(std::move(rulebook))),
      symbols_(std::make_unique<Symbols>(rulebook_)),
      errors_(rulebook_.errors),
      in_own_names_(std::move(in_own_names)) {
  for (Diagnostic& error : compile(*symbols_, graph_)) errors_.push_back(std::move(error));
  sort_by_place(errors_);
  if (auto stranger = layer_of_another_game(stack(), errors_)) errors_ = {std::move(*stranger)};
  if (on_error == OnError::refuse) refuse_if_any(errors_);
}

Game::~Game() = default;

GamePtr Game::as_of(const std::vector<std::size_t>& layers, OnError on_error) const {
  if (layers != rulebook_.tops)
    return std::make_shared<const Game>(apply_layers(rulebook_.stack, layers), on_error);
  if (on_error == OnError::refuse) refuse_if_any(errors_);
  return shared_from_this();
}

GamePtr Game::without(const Amendments& amendments) const {
  return std::make_shared<const Game>(apply_layers(rulebook_.stack, rulebook_.tops, amendments));
}

Query Game::query(std::string_view text) const {
  const SourcePtr source = SourceFile::make("", text);
  return {source, compile_query(*symbols_, *syntax::parse_expression(source->text(), Span::whole(*source)))};
}

}  // namespace adjutant
