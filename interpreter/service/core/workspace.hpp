#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "analysis/game/game.hpp"
#include "analysis/layers/parse_cache.hpp"
#include "base/source/function_ref.hpp"
#include "service/core/storage.hpp"

namespace adjutant::service {

/// A host's files, with what has been made of them. Nothing is taken on trust: each call reads the files
/// again, and reuses only what was made from the same bytes. One thread at a time may use it.
class Workspace {
public:
  /// It borrows the storage. Without one, it has only what is laid on files(), and the bundled games.
  explicit Workspace(const Storage* storage = nullptr);
  ~Workspace();

  /// Unsaved texts are laid here.
  Overlay& files() { return files_; }
  const Overlay& files() const { return files_; }

  std::size_t files_parsed() const { return parses_.misses(); }

  /// A rule file and the layers beside it; with no paths, the standard library. Unless `despite_errors`, it
  /// throws a Refusal if they have any.
  GamePtr game(const std::vector<std::string>& paths, bool despite_errors = false);

  /// The files alone, parsed but not compiled. It holds their errors.
  std::shared_ptr<const Stack> stack(const std::vector<std::string>& paths) {
    return load_stack(paths, files_, &parses_);
  }

  /// What `make` gives, which is kept for as long as the game is. `key` holds all else that it depends on.
  template <class Made>
  std::shared_ptr<const Made> remembered(const GamePtr& game, const std::string& key,
                                         FunctionRef<Made()> make) {
    return std::static_pointer_cast<const Made>(
        recall(game, key, [&]() -> Memory { return std::make_shared<const Made>(make()); }));
  }

  /// The content hashes of rules that were proved sound, in whatever files. See ProofOptions::proved.
  std::unordered_set<std::uint64_t>& proved() { return proved_; }

private:
  using Memory = std::shared_ptr<const void>;
  struct Kept;

  void forget_the_oldest();
  Memory recall(const GamePtr& game, const std::string& key, FunctionRef<Memory()> make);

  Overlay files_;
  ParseCache parses_;
  /// The one that was used last comes first.
  std::list<Kept> kept_;
  std::unordered_set<std::uint64_t> proved_;
};

}  // namespace adjutant::service
