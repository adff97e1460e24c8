#pragma once

// What the names in an expression stand for, as far as its wording needs to know.

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/game/game.hpp"
#include "render/document/text.hpp"

namespace adjutant::report {

/// The declarations of one game, by folded name. It points into its game.
class Vocabulary {
public:
  explicit Vocabulary(const Game& game);

  const Game& game() const { return game_; }
  /// Types and values each have their own names, and so has the library.
  const Entry* find(const std::string& key, bool is_type, bool in_library = false) const;
  /// False of one that has been removed.
  bool stands(const Entry& entry) const;
  /// The rules' own, or else the library's.
  const Entry* find_type(const std::string& key) const;
  /// Whether any kind has it.
  bool has_member(const std::string& key) const { return members_.contains(key); }
  bool has_no_sequence() const { return has_no_sequence_; }
  /// Each is null if there is none. A roster is a kind.
  const Type* type_named(const std::string& key) const;
  const Type* kind_named(const std::string& key) const;
  /// The table behind a field of a roster. Null for any other type or name.
  const Rule* roster_field(const Type& owner, const std::string& key) const;
  /// Null for what has no value.
  const Rule* rule_of(const syntax::Declaration* declaration) const;

private:
  const Game& game_;
  std::map<std::tuple<std::string, bool, bool>, const Entry*> entries_;
  bool has_no_sequence_ = true;
  std::unordered_set<std::string> members_;
  std::unordered_map<const syntax::Declaration*, const Rule*> rules_;
};

/// What a reference calls a declaration, on any page that has it.
std::string anchor_of(std::string_view name, bool is_type, bool in_library);
std::string anchor_of(const Entry& entry);

/// Folded, with dots between, and each name as it is now shown.
std::string id_of(std::span<const syntax::Name> path);

/// The names that are in sight at one place in a declaration.
class Scope {
public:
  /// A parameter, or the item of a `for`.
  struct Local {
    std::string key;
    std::string words;
    const Type* type = nullptr;
    /// A fact has the same words, so this is "that unit".
    bool has_namesake = false;
  };

  Scope(const Vocabulary& vocabulary, const syntax::Declaration* declaration);
  Scope with(Local local) const;

  const Vocabulary& vocabulary() const { return *vocabulary_; }
  /// The declaration's parameters come first.
  const std::vector<Local>& locals() const { return locals_; }
  const Local* local(const syntax::Name& name) const;
  /// Of a name or a call. Null for a local, a member and a built-in function.
  const Rule* rule(const syntax::Expr& expr) const;
  /// Of a name, a call or a field, where that can be told.
  const Type* type_of(const syntax::Expr& expr) const;
  bool is_member(const syntax::Expr& expr) const;
  /// A name, a call or a field by its last word, as a reference to what defines it.
  Text word_for(const syntax::Expr& expr) const;

private:
  const Vocabulary* vocabulary_;
  std::vector<Local> locals_;
  bool in_library_ = false;
};

/// Looks through `previous`, though not into the condition of an `if` group, which has a scope of its own.
const syntax::Expr& meant(const syntax::Expr& expr);

}  // namespace adjutant::report
