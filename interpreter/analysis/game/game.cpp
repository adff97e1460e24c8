#include "analysis/game/game.hpp"

#include "analysis/compile/compile.hpp"
#include "grammar/parser.hpp"

namespace adjutant {

GamePtr Game::load(const std::vector<std::string>& paths, const Files& files) {
  const auto stack = load_stack(paths, files);
  return std::make_shared<const Game>(apply_layers(stack, stack->roots));
}

Game::Game(Rulebook rulebook)
    : rulebook_(std::move(rulebook)), symbols_(std::make_unique<Symbols>(rulebook_)) {
  Diagnostics errors = rulebook_.errors;
  for (Diagnostic& error : compile(*symbols_, graph_)) errors.push_back(std::move(error));
  refuse_if_any(std::move(errors));
}

Game::~Game() = default;

GamePtr Game::as_of(const std::vector<std::size_t>& layers) const {
  if (layers == rulebook_.tops) return shared_from_this();
  return std::make_shared<const Game>(apply_layers(rulebook_.stack, layers));
}

GamePtr Game::without(const syntax::Amendment& amendment) const {
  return std::make_shared<const Game>(apply_layers(rulebook_.stack, rulebook_.tops, &amendment));
}

Query Game::query(std::string_view text) const {
  const SourcePtr source = SourceFile::make("", text);
  return {source, compile_query(*symbols_, *syntax::parse_expression(source->text(), Span::whole(*source)))};
}

}  // namespace adjutant
