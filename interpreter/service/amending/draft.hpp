#pragma once

// The user's layer while one act rewrites it. Only the bytes that an act is about are touched, so comments,
// layout and line ends survive. What the layer itself declares is rewritten where it stands; all else gets an
// amendment.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/game/game.hpp"
#include "service/amending/act.hpp"

namespace adjutant::amending {

/// Thrown where an act cannot be done in the layer that declares its subject, but can in one above.
struct NeedsLayer {};

/// A piece of a file, and what takes its place.
struct Splice {
  Span span;
  std::string text;
};

/// The file as it was saved, with its own line ends.
std::string spliced(const SourceFile& file, const std::vector<Splice>& splices);
/// Puts text in a cell, quoted as its file needs. Throws a Refusal if no cell there can hold it.
Splice cell_splice(Span cell, std::string_view text, char separator);
std::string cell_for(std::string_view text, char separator);

class Draft {
public:
  /// The layer is the one that the game was loaded from.
  Draft(GamePtr game, bool writes_was);

  const Game& game() const { return *game_; }
  const Layer& layer() const { return game_->stack().layers[layer_]; }
  bool owns(Span span) const;

  /// As played. Throws a Refusal if there is none.
  const Entry& entry(const Act& act) const;
  const Rule& rule(const Entry& entry) const;
  /// As the layers beneath leave it, or null.
  const syntax::Declaration* beneath(const Entry& entry);
  /// The layer's own, to the working of a clause or else to the declaration itself.
  std::vector<const syntax::Amendment*> amendments_to(const Entry& entry, std::string_view clause) const;
  /// Made from the words, and not yet that of anything which it could hide or be taken for.
  std::string fresh_name(std::string_view words, std::string_view otherwise, bool is_type = false);

  /// ` was OLD`, unless that is not known.
  std::string was(std::string_view old) const;
  void append(std::string_view item, std::string_view description = {});
  void put(Splice splice) { splices_.push_back(std::move(splice)); }
  /// A line before the closing brace of a declaration.
  void insert_into(Span declaration, std::string_view item, std::string_view description = {});
  /// With its `##` lines.
  void erase(Span item);
  void describe(Span item, std::string_view words);

  /// The whole new text of each file that changes.
  std::map<std::string, std::string> texts() const;

  /// What was done, in a few words.
  std::string label;

private:
  GamePtr game_;
  std::size_t layer_;
  bool writes_was_;
  std::optional<Rulebook> beneath_;
  std::set<std::string> names_given_;
  std::vector<Splice> splices_;
  std::map<const SourceFile*, std::set<std::size_t>> erased_;
  std::string appended_;
};

/// By its folded id, or null.
const syntax::Clause* clause_at(const syntax::Declaration& declaration, std::string_view id);

/// For what only the text can change: the refusal points at the line.
[[noreturn]] void refuse_by_hand(Span place, std::string_view why);
[[noreturn]] void refuse_gone();

}  // namespace adjutant::amending
