#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/graph/graph.hpp"
#include "analysis/layers/rulebook.hpp"

namespace adjutant {

struct Symbols;

/// A compiled query. It points into its game's graph.
struct Query {
  SourcePtr source;
  std::shared_ptr<const Rule> rule;
};

class Game;
using GamePtr = std::shared_ptr<const Game>;

/// A stack of layers, applied and compiled. It never changes, so threads may share it.
/// Whatever makes a game or a query throws a Refusal with every error found.
class Game : public std::enable_shared_from_this<Game> {
public:
  /// The first path is the file, and the rest are layers beside it. With none, it is the standard library.
  static GamePtr load(const std::vector<std::string>& paths, const Files& files);
  explicit Game(Rulebook rulebook);
  ~Game();

  /// The rules as some layers of the same stack leave them.
  GamePtr as_of(const std::vector<std::size_t>& layers) const;
  /// The same rules, had one amendment not been written.
  GamePtr without(const syntax::Amendment& amendment) const;

  const Stack& stack() const { return *rulebook_.stack; }
  const Rulebook& rulebook() const { return rulebook_; }
  const Graph& graph() const { return graph_; }
  const Symbols& symbols() const { return *symbols_; }

  /// A name or any expression. A pool of numbers is asked as its sum.
  Query query(std::string_view text) const;

private:
  Rulebook rulebook_;
  Graph graph_;
  std::unique_ptr<Symbols> symbols_;
};

}  // namespace adjutant
