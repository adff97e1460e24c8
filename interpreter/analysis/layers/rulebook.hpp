#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/layers/respelling.hpp"
#include "analysis/layers/roster_edit.hpp"
#include "analysis/layers/stack.hpp"
#include "grammar/syntax.hpp"

namespace adjutant {

/// One event in the history of a declaration.
struct Revision {
  /// Null where the declaration was first made.
  const syntax::Amendment* amendment = nullptr;
  std::size_t layer = 0;
  /// What it touched, as declared: `melee.cover.wall`, `Formation.square`, `move_rate`.
  std::string id;
  /// That thing's heading before and after; empty where it did not exist, and for a table's keys.
  std::string before;
  std::string after;
  /// Where it was first made, this stands for `after`. Wording every declaration would slow each load.
  std::shared_ptr<const syntax::Declaration> first;
  Span span;
};

/// A declaration as amended.
struct Entry {
  std::shared_ptr<const syntax::Declaration> declaration;
  /// Oldest first, and never empty.
  std::vector<Revision> history;
  /// Amendments to a table's keys, oldest first. Only types can say what they reach, so they are applied
  /// when the table is compiled.
  std::vector<const syntax::Amendment*> table_edits;
  /// Likewise a roster's own rows, and then the amendments to its members and cells.
  std::vector<std::shared_ptr<const RosterEdit>> roster_edits;
  /// The amounts of the clauses that were removed from a block.
  std::vector<syntax::ExprPtr> removed_amounts;
  bool in_library = false;
  /// An error in it, or in an amendment to it, that leaves its meaning open.
  Cause failure;

  /// Its name where it was first declared, which decides who may name it.
  Span declared_at() const { return history.front().span; }
  /// The last revision that set the working of the clause, field or member with this full id, or of the
  /// declaration itself.
  const Revision& last_set(std::string_view id) const;
};

/// The rules as some layers of a stack leave them.
struct Rulebook {
  /// What the players have agreed in place of one `?`, wherever the condition holds. Whoever adds it keeps
  /// its texts alive.
  struct Agreement {
    Span blank;
    syntax::ExprPtr condition;
    syntax::ExprPtr value;
  };

  std::shared_ptr<const Stack> stack;
  /// The layers that apply, ascending, and those of them that no other amends.
  std::vector<std::size_t> layers;
  std::vector<std::size_t> tops;
  /// In the order written, lower layers first. `accept` lines are apart.
  std::vector<Entry> entries;
  /// As they last stood. The last revision of each removes it.
  std::vector<Entry> removed;
  std::vector<const syntax::Declaration*> accepts;
  /// From the `questions` lines, lower layers first.
  std::vector<syntax::Name> questions;
  bool has_renames = false;
  Synonyms synonyms;
  /// Only the compiler can say what each name means, so a Game fills this in, and respells the declarations.
  Respelling respelling;
  /// What `accepts` points to, where that is respelt.
  std::vector<std::shared_ptr<const syntax::Declaration>> respelt_accepts;
  /// The errors of the files and of their amendments.
  Diagnostics errors;
  std::vector<Agreement> agreements;
  /// If there are any, the graph has only these rules, the facts and the assumptions, with all that they
  /// read. Folded.
  std::vector<std::string> wanted;
  /// An error that may be why a name is missing, by folded name.
  std::unordered_map<std::string, Cause> excuses;
  /// An error that kept some rules from being read at all.
  Cause lost;
  /// An error that could change any answer.
  Cause doubt;

  /// Where there is one, a missing name needs no error of its own.
  Cause excuse_for(const std::string& key) const;
};

using Amendments = std::vector<const syntax::Amendment*>;

/// Applies `tops` and all beneath them, as though those `left_out` had not been written.
Rulebook apply_layers(std::shared_ptr<const Stack> stack, const std::vector<std::size_t>& tops,
                      const Amendments& left_out = {});

}  // namespace adjutant
