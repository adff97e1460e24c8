#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "analysis/game/game.hpp"
#include "render/document/page.hpp"
#include "render/report/json.hpp"

namespace adjutant::report {

/// What an errata file or a variant did to a rule, clause or cell. All is empty for the book's own.
struct Credit {
  /// The layer's title.
  std::string layer;
  /// What stood there before, where that is one value.
  std::string was;
  /// The amendment's own reason and cite.
  std::string reason;
  std::string cite;
  /// The condition of the `if` group that the amendment stands in.
  std::string only_if;

  bool operator==(const Credit&) const = default;
};

/// Whether the id `inner` is `outer`, or lies inside it.
bool lies_in(std::string_view inner, std::string_view outer);

/// `(Thursday club, was -2)`, with the amendment's reason if that is wanted.
Text credit_text(const Credit& credit, bool with_reason);
void set_credit(Json& json, const Credit& credit);

/// Finds which layer set each part of a game, and why.
class Provenance {
public:
  explicit Provenance(const Game& game) : game_(game) {}

  Credit of(const Revision& revision) const;
  /// Of the clause, field or member with this full id, or of the declaration itself.
  Credit of(const Entry& entry, std::string_view id) const { return of(entry.last_set(id)); }
  /// `clause` is its path inside the rule, or empty for the rule itself.
  Credit of(const Rule& rule, std::string_view clause = {});
  Credit of(const Rule& rule, const Cell& cell);
  /// Its title, if it amends anything.
  std::string amending_layer(std::size_t layer) const;

private:
  const Entry* entry_of(const Rule& rule);

  const Game& game_;
  std::unordered_map<const syntax::Declaration*, const Entry*> entries_;
};

}  // namespace adjutant::report
