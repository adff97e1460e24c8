#include "service/asking/asking.hpp"

#include "engines/umpire/settings.hpp"
#include "render/report/odds.hpp"

namespace adjutant::service {

Posed pose(GamePtr game, report::Asked asked, const Storage& files) {
  Query query = game->query(asked.query);
  Circumstances circumstances(files, asked.situation_file, asked.given);
  return {std::move(game), std::move(asked), std::move(query), std::move(circumstances)};
}

Situation Posed::situation() const {
  return circumstances.read([&](const auto& settings) { return read_situation(*game, settings); });
}

RulingResult ruling_on(Posed posed, const std::optional<Situation>& situation, const Job& job) {
  Ruling ruling = rule_on(*posed.game, *posed.query.rule, situation ? *situation : posed.situation(),
                          {.seed = posed.asked.seed, .job = job});
  return {std::move(posed), std::move(ruling)};
}

Exit exit_for(const Value& ruling) {
  if (ruling.is_known()) return Exit::fine;
  return ruling.is_unknown() ? Exit::unknown : Exit::found;
}

Exit RulingResult::exit() const {
  return exit_for(ruling.value);
}

report::Json RulingResult::json() const {
  return report::ruling_json(*posed.game, ruling, posed.asked);
}

std::string RulingResult::explanation(const report::Look& look, bool everything) const {
  return (was_prompted ? "\n" : "") + on_page(look, [&](report::Page& page) {
           report::write_ruling(page, *posed.game, ruling, posed.asked, everything);
           if (!was_prompted || ruling.value.is_unknown()) return;
           page.gap();
           page.line({"To ask this again without the questions:", report::Tone::faint});
           page.line(report::command_text(posed.asked));
         });
}

OddsResult odds_on(Posed posed, const OddsOptions& options, const std::optional<Situation>& situation) {
  Odds odds =
      odds_of(posed.game->graph(), *posed.query.rule, situation ? *situation : posed.situation(), options);
  return {std::move(posed), std::move(odds)};
}

Exit exit_for(const Odds& odds) {
  if (odds.is_resolved()) return Exit::fine;
  return odds.unresolved.faults.empty() ? Exit::unknown : Exit::found;
}

Exit OddsResult::exit() const {
  return exit_for(odds);
}

report::Json OddsResult::json() const {
  return report::odds_json(*posed.game, odds, posed.type());
}

std::string OddsResult::text(const report::Look& look) const {
  if (as_csv) return report::odds_csv(odds, posed.type());
  return on_page(look, [&](report::Page& page) {
    report::write_odds(page, *posed.game, odds, posed.type(), posed.asked);
  });
}

// A spreadsheet gets only its rows.
std::string OddsResult::remarks(const report::Look& look) const {
  if (!as_csv) return {};
  return on_page(look,
                 [&](report::Page& page) { report::write_remarks(page, *posed.game, odds, posed.asked); });
}

}  // namespace adjutant::service
