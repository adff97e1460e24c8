#include "render/report/odds.hpp"

#include "service/asking/asking.hpp"
#include "service/asking/each.hpp"
#include "service/core/commands.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

constexpr Option vary_option{"--vary", "NAME=VALUES",
                             "Make a table over `1..12` or `2,4,8`, or over all that NAME can be. Up to two.",
                             true};
constexpr Option csv_option{"--csv", "", "Answer with every outcome, for a spreadsheet."};
constexpr Option approx_option{"--approx", "", "Use floating point, for what is too large to be exact."};

struct OddsTableResult {
  Posed posed;
  OddsTable table;
  bool as_csv = false;

  Exit exit() const { return exit_for(report::remarks_on(table)); }
  report::Json json() const { return report::odds_table_json(*posed.game, table, posed.type()); }
  std::string text(const report::Look& look) const {
    if (as_csv) return report::odds_table_csv(table, posed.type());
    return on_page(look, [&](report::Page& page) {
      report::write_odds_table(page, *posed.game, table, posed.type(), posed.asked);
    });
  }
  std::string remarks(const report::Look& look) const {
    return OddsResult{posed, report::remarks_on(table), as_csv}.remarks(look);
  }
};

std::vector<Variation> variations_of(const Request& request, const Game& game) {
  std::vector<Variation> all;
  for (const std::string& text : request.all(vary_option)) all.push_back(read_variation(game, text));
  if (all.size() > 2) request.misused("A table of odds can vary two names at most.");
  if (all.size() == 2 && all[0].name == all[1].name)
    request.misused("`" + all[0].name + "` is varied twice.");
  return all;
}

Reply run_odds(const Request& request, const Context& context) {
  const bool as_csv = request.has(csv_option);
  if (as_csv && request.has(json_option)) request.misused("Choose one of `--csv` and `--json`.");
  if (request.has(each_option) && request.has(vary_option))
    request.misused("Choose one of `--each` and `--vary`.");
  const report::Asked asked = read_question(request, context.files());
  Posed posed = pose(game_to_ask(request, context, asked.paths), asked, context.files());
  const OddsOptions options{.approx = request.has(approx_option), .job = context.job};
  if (request.has(each_option)) return answer_each(request, context, posed, options);
  if (!request.has(vary_option)) {
    OddsResult result = odds_on(std::move(posed), options);
    result.as_csv = as_csv;
    return result;
  }
  OddsTable table = posed.circumstances.read([&](const auto& settings) {
    return odds_table(*posed.game, *posed.query.rule, settings, variations_of(request, *posed.game), options);
  });
  return OddsTableResult{std::move(posed), std::move(table), as_csv};
}

}  // namespace

Command odds_command() {
  return {
      .name = "odds",
      .forms = {"FILE QUERY [name=value ...]", "QUERY"},
      .summary = "How likely is each outcome?",
      .details =
          "It takes the same words as `eval`, and works out the exact odds over all the dice that were not "
          "given. A query alone uses just the standard library.",
      .options = {with_option, situation_option, each_option, vary_option, csv_option, approx_option},
      .examples = {{"Keep the best three of four dice:", "odds 'highest(4d6, 3)'"},
                   {"Count the hits of ten shots:", "odds 'count(d in 10d6 where d >= 5)'"}},
      .least_words = 1,
      .activity = "Working out the odds",
      .run = run_odds};
}

}  // namespace adjutant::service
