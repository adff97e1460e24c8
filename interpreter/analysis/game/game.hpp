#pragma once

#include <cstdint>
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

/// What to do where the rules have errors.
enum class OnError : std::uint8_t {
  /// Throw a Refusal with them all.
  refuse,
  /// Make the game of what they do not reach. A question or a situation that one could change is refused.
  carry_on,
};

struct LoadOptions {
  OnError on_error = OnError::refuse;
  /// Kept from one load to the next, it spares parsing the files that have not changed.
  ParseCache* cache = nullptr;
};

class Game;
using GamePtr = std::shared_ptr<const Game>;

/// A stack of layers, applied and compiled. It never changes, so threads may share it.
class Game : public std::enable_shared_from_this<Game> {
public:
  /// The first path is the file, and the rest are layers beside it. With none, it is the standard library.
  static GamePtr load(const std::vector<std::string>& paths, const Files& files,
                      const LoadOptions& options = {});
  explicit Game(Rulebook rulebook, OnError on_error = OnError::refuse, GamePtr in_own_names = nullptr);
  ~Game();

  /// The rules as some layers of the same stack leave them.
  GamePtr as_of(const std::vector<std::size_t>& layers, OnError on_error = OnError::refuse) const;
  /// The same rules, had some amendments not been written. Throws a Refusal if they then have errors.
  GamePtr without(const Amendments& amendments) const;
  GamePtr without(const syntax::Amendment& amendment) const { return without(Amendments{&amendment}); }

  /// For a game that was put into another version's names: the one that it was made from. Else this one.
  const Game& in_own_names() const { return in_own_names_ ? *in_own_names_ : *this; }

  /// In order of place.
  const Diagnostics& errors() const { return errors_; }
  const Stack& stack() const { return *rulebook_.stack; }
  const Rulebook& rulebook() const { return rulebook_; }
  const Graph& graph() const { return graph_; }
  const Symbols& symbols() const { return *symbols_; }

  /// A name or any expression. A pool of numbers is asked as its sum. Throws a Refusal.
  Query query(std::string_view text) const;

private:
  Rulebook rulebook_;
  Graph graph_;
  std::unique_ptr<Symbols> symbols_;
  Diagnostics errors_;
  GamePtr in_own_names_;
};

}  // namespace adjutant
