#include "engines/movers/by_change.hpp"

#include <fmt/format.h>

#include "engines/compare/patchwork.hpp"
#include "engines/compare/reach.hpp"
#include "engines/umpire/giving.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant {
namespace {

/// Nothing if that game refuses the case.
std::optional<Situation> situation_in(const Game& game, std::vector<Setting> settings) {
  std::erase_if(settings, [&](const Setting& setting) { return !can_be_given(game.graph(), setting.name); });
  try {
    return read_situation(game, settings, Assumptions::unchecked);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

void add_share(Movers& movers, const MoversQuestion& question, const Game& game, Movers::Share share) {
  std::optional<Query> query;
  try {
    query = game.query(question.query);
  } catch (const Refusal&) {
    for (Movers::Case& one : movers.cases) one.shares.push_back(share);
    return;
  }
  OddsSeries series(game.graph(), *query->rule, {.job = {question.job.should_stop}});
  Shifts shifts(movers.before.type(), query->rule->type);
  for (Movers::Case& one : movers.cases) {
    question.job.stop_if_cancelled();
    const auto situation =
        situation_in(game, overlaid(question.given, movers.variations.settings_in(one.place)));
    const Movement movement = situation ? shifts.between(one.before, series.in(*situation)) : Movement{true};
    share.shift = movement.shift;
    if (movement.has_moved && !(share.shift && share.shift->is_zero())) one.shares.push_back(share);
  }
}

}  // namespace

void add_shares(Movers& movers, const std::vector<ClauseChange>& changes, const MoversQuestion& question) {
  movers.has_shares = true;
  if (movers.cases.empty()) return;
  const Game& before = *movers.before.game;
  const Game& after = *movers.after.game;
  Patchwork patchwork(before, after, changes, question.job);
  const std::vector<std::size_t> places =
      Reach(before.graph(), after.graph(), changes).of(*movers.before.query.rule, *movers.after.query.rule);
  std::size_t done = 0;
  for (const std::size_t place : places) {
    Movers::Share share{changes[place].id};
    question.job.report({share.id, done++, places.size()});
    const Patchwork::Mix mix = patchwork.around(place, Patchwork::Way::put_in);
    if (!mix.game) {
      refuse(Code::limit, changes[place].after.span,
             fmt::format("`{}` hangs together with too many other changes to be tried alone.", share.id),
             "Ask without `--by-change`, or compare one layer at a time.");
    }
    for (const std::size_t other : mix.needs) share.needs.push_back(changes[other].id);
    add_share(movers, question, *mix.game, std::move(share));
  }
  if (movers.only_case) movers.only_case = movers.cases.front();
}

}  // namespace adjutant
