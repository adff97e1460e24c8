#pragma once

// What the players have agreed for the blanks of a game. Each agreement is compiled where its one `?` stands,
// so it reaches no printed cell, and the odds follow it as the ruling does.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "service/form/blanks.hpp"
#include "service/form/entries.hpp"

namespace adjutant::web {

class Agreed {
public:
  /// It borrows the entries.
  Agreed(service::Workspace& workspace, GamePtr as_written, const Entries& entries);

  const GamePtr& as_written() const { return as_written_; }
  /// With its blanks filled in.
  const GamePtr& game() const { return filled_->game; }
  const Blanks& blanks() const { return *blanks_; }
  /// The key of one of game()'s agreements.
  const std::string& key_of(const Rulebook::Agreement& agreement) const;
  /// Those of the agreements in any of these rules.
  std::vector<std::string> keys_in(const std::vector<std::string>& rules) const;

  /// As a player would call it: `melee base, elite, green`.
  std::string label_of(const std::string& key) const;
  /// Adds its controls, with what has been entered.
  void add_controls(const std::string& key, std::vector<Control>& controls) const;

private:
  struct Filled {
    GamePtr game;
    /// One for each of its agreements.
    std::vector<std::string> keys;
    /// Why each of the others does not compile.
    Entries refused;
    std::vector<SourcePtr> sources;
  };

  std::string read(const Blanks::Found& found, std::vector<Control>& controls) const;
  Filled fill(const Entries& values) const;

  GamePtr as_written_;
  const Entries& entries_;
  std::shared_ptr<const Blanks> blanks_;
  std::shared_ptr<const Filled> filled_;
};

}  // namespace adjutant::web
