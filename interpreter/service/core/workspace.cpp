// A game is kept with every file that was looked for while it was loaded, found or not, and serves again
// while they all read the same. A few are kept, so an edit that is undone costs nothing.

#include "service/core/workspace.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/source/limits.hpp"

namespace adjutant::service {
namespace {

constexpr std::size_t most_kept_games = 8;
/// The two sides of a comparison are kept whatever their size.
constexpr std::size_t least_kept_games = 2;
constexpr std::size_t most_memories = 32;

using Readings = std::map<std::string, std::optional<FoundFile>>;

/// Reads each file once, so that all of one load sees the same bytes.
class Reader final : public Files {
public:
  explicit Reader(const Files& files) : files_(files) {}

  std::optional<FoundFile> read(const std::string& path) const override {
    try {
      return loaded[path] = look_at(path);
    } catch (const Refusal&) {
      has_failed = true;
      throw;
    }
  }
  std::optional<FoundFile> read_bundled(const std::string& path) const override {
    return files_.read_bundled(path);
  }

  bool finds_again(const Readings& readings) const {
    try {
      return std::all_of(readings.begin(), readings.end(), [&](const auto& reading) {
        const std::optional<FoundFile>& then = reading.second;
        const std::optional<FoundFile>& now = look_at(reading.first);
        return then && now ? then->identity == now->identity && then->bytes == now->bytes : !then && !now;
      });
    } catch (const Refusal&) {
      return false;
    }
  }

  /// What read() was asked for.
  mutable Readings loaded;
  mutable bool has_failed = false;

private:
  const std::optional<FoundFile>& look_at(const std::string& path) const {
    const auto seen = seen_.find(path);
    return (seen != seen_.end() ? seen : seen_.emplace(path, files_.read(path)).first)->second;
  }

  const Files& files_;
  mutable Readings seen_;
};

}  // namespace

struct Workspace::Kept {
  std::vector<std::string> paths;
  bool despite_errors = false;
  Readings readings;
  GamePtr game;
  /// Of this game, and of those that are made from its layers.
  std::map<std::pair<GamePtr, std::string>, Memory> memories;
};

Workspace::Workspace(const Storage* storage) : files_(storage) {}

Workspace::~Workspace() = default;

GamePtr Workspace::game(const std::vector<std::string>& paths, bool despite_errors) {
  const Reader reader(files_);
  for (auto kept = kept_.begin(); kept != kept_.end(); ++kept) {
    if (kept->paths != paths || kept->despite_errors != despite_errors || !reader.finds_again(kept->readings))
      continue;
    kept_.splice(kept_.begin(), kept_, kept);
    return kept->game;
  }
  GamePtr game = Game::load(paths, reader, {despite_errors ? OnError::carry_on : OnError::refuse, &parses_});
  if (reader.has_failed) return game;
  kept_.push_front({paths, despite_errors, std::move(reader.loaded), game});
  forget_the_oldest();
  return game;
}

void Workspace::forget_the_oldest() {
  std::size_t count = 0;
  std::size_t bytes = 0;
  kept_.remove_if([&](const Kept& kept) {
    for (const auto& reading : kept.readings) bytes += reading.second ? reading.second->bytes.size() : 0;
    return ++count > most_kept_games || (count > least_kept_games && bytes > limits::stack_bytes);
  });
}

Workspace::Memory Workspace::recall(const GamePtr& game, const std::string& key, FunctionRef<Memory()> make) {
  const auto home = [&] {
    return std::find_if(kept_.begin(), kept_.end(),
                        [&](const Kept& kept) { return &kept.game->stack() == &game->stack(); });
  };
  if (const auto kept = home(); kept != kept_.end() && kept->memories.contains({game, key}))
    return kept->memories.at({game, key});
  Memory made = make();
  // Making it may have loaded other games, and pushed this one out.
  if (const auto kept = home(); kept != kept_.end()) {
    if (kept->memories.size() == most_memories) kept->memories.clear();
    kept->memories.emplace(std::pair(game, key), made);
  }
  return made;
}

}  // namespace adjutant::service
