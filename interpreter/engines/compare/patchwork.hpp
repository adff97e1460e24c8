#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "base/source/job.hpp"
#include "engines/compare/clause_diff.hpp"

namespace adjutant {

/// Makes the games that lie between two versions: each has some of the changes, and not the others. They go
/// by declarations and not by amendments, so the versions need not be related. It borrows its arguments, and
/// what it makes points into both games. `before` is in the names of `after`: see in_names_of().
class Patchwork {
public:
  /// In `changes`.
  using Places = std::set<std::size_t>;
  /// Whether changes are put into the old version, or taken out of the new.
  enum class Way : std::uint8_t { put_in, left_out };
  struct Mix {
    /// Null if no way was found to make it compile.
    GamePtr game;
    /// The other changes that had to go with it. None of them can be spared.
    Places needs;
  };

  Patchwork(const Game& before, const Game& after, const std::vector<ClauseChange>& changes, Job job);

  /// From now on, only these rules and what they read need be compiled. See Rulebook::wanted.
  void want_only(std::vector<std::string> names) { wanted_ = std::move(names); }
  /// With just these changes put in or left out. Null if it then has errors.
  GamePtr exactly(const Places& places, Way way);
  Mix around(std::size_t place, Way way);
  /// About how much it has compiled so far, in nodes.
  std::uint64_t compiled() const { return compiled_; }

private:
  /// One name, in each version that declares it.
  struct Declared {
    const Entry* before = nullptr;
    const Entry* after = nullptr;
    std::vector<std::size_t> changes;
  };

  GamePtr compile(const Places& places, Way way);
  std::vector<std::size_t> remedies_for(const Diagnostic& error, const Places& tried) const;

  const Game& before_;
  const Game& after_;
  const std::vector<ClauseChange>& changes_;
  Job job_;
  std::shared_ptr<const Stack> stack_;
  std::vector<Declared> declared_;
  std::vector<std::string> wanted_;
  std::uint64_t compiled_ = 0;
};

}  // namespace adjutant
