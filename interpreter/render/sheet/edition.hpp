#pragma once

#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "analysis/game/game.hpp"

namespace adjutant::sheet {

/// One version of the rules, indexed for writing it out. It points into its game.
class Edition {
public:
  explicit Edition(const Game& game);

  const Graph& graph() const { return game_.graph(); }
  /// By folded name. Types and values each have their own names, and so has the library.
  const Entry* find(const std::string& key, bool is_type, bool in_library = false) const;
  /// The rules' own, or else the library's.
  const syntax::Declaration* find_type(const std::string& key) const;
  /// Whether any kind has it.
  bool has_member(const std::string& key) const { return members_.contains(key); }
  /// Null for what has no value.
  const Rule* rule_of(const syntax::Declaration* declaration) const;

private:
  const Game& game_;
  std::map<std::tuple<std::string, bool, bool>, const Entry*> entries_;
  std::unordered_set<std::string> members_;
  std::unordered_map<const syntax::Declaration*, const Rule*> rules_;
};

}  // namespace adjutant::sheet
