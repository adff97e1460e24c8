#pragma once

// The two questions that every host puts. The commands `eval` and `odds` read their words and call these.

#include <optional>
#include <string>
#include <vector>

#include "engines/odds/odds.hpp"
#include "render/report/ruling.hpp"
#include "service/core/reply.hpp"
#include "service/core/situation.hpp"

namespace adjutant::service {

/// A query with its situation. Its parts point into one another, so it keeps them all.
struct Posed {
  GamePtr game;
  report::Asked asked;
  Query query;
  Circumstances circumstances;

  const Type& type() const { return query.rule->type; }
  /// Throws a Refusal if the rules do not take it.
  Situation situation() const;
};

struct RulingResult {
  Posed posed;
  Ruling ruling;
  /// As under `--why`.
  bool shows_everything = false;
  /// A player was asked for some of the situation.
  bool was_prompted = false;

  Exit exit() const;
  report::Json json() const;
  std::string text(const report::Look& look) const { return explanation(look, shows_everything); }
  std::string explanation(const report::Look& look, bool everything) const;
};

struct OddsResult {
  Posed posed;
  Odds odds;
  bool as_csv = false;

  Exit exit() const;
  report::Json json() const;
  std::string text(const report::Look& look) const;
  std::string remarks(const report::Look& look) const;
};

// Each of these throws a Refusal for what it cannot take.

/// `files` has the situation file, if there is one.
Posed pose(GamePtr game, report::Asked asked, const Storage& files);
/// A form may have a situation that no settings can say, such as a list that is partly known.
RulingResult ruling_on(Posed posed, const std::optional<Situation>& situation = std::nullopt,
                       const Job& job = {});
OddsResult odds_on(Posed posed, const OddsOptions& options = {},
                   const std::optional<Situation>& situation = std::nullopt);

Exit exit_for(const Value& ruling);
Exit exit_for(const Odds& odds);

}  // namespace adjutant::service
