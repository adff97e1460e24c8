#include "render/report/odds.hpp"

#include <fmt/format.h>

#include "service/asking/each.hpp"
#include "service/asking/question.hpp"
#include "service/core/commands.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

constexpr Option approx_option{"--approx", "", "Use floating point, for what is too large to be exact."};

struct OddsTableResult {
  Posed posed;
  OddsTable table;
  bool as_csv = false;

  Exit exit() const { return exit_for(table.remarks); }
  report::Json json() const { return report::odds_table_json(*posed.game, table, posed.type()); }
  std::string text(const report::Look& look) const {
    if (as_csv) return report::odds_table_csv(table, posed.type());
    return on_page(look, [&](report::Page& page) {
      report::write_odds_table(page, *posed.game, table, posed.type(), posed.asked);
    });
  }
  std::string remarks(const report::Look& look) const {
    return OddsResult{posed, table.remarks, as_csv}.remarks(look);
  }
};

std::optional<std::size_t> top_for(const Request& request, const Posed& posed) {
  const Type& type = posed.type();
  if (request.has(top_option) && !type.is(Shape::number) && !type.is(Shape::yes_no)) {
    request.misused(fmt::format("`--top` needs a number or a yes/no to rank by, and `{}` is {}.",
                                posed.asked.query, in_words(type)),
                    "Ask whether it is some outcome, or for one of its fields.");
  }
  return top_of(request);
}

Reply run_odds(const Request& request, const Context& context) {
  const bool as_csv = request.has(csv_option);
  if (as_csv && request.has(json_option)) request.misused("Choose one of `--csv` and `--json`.");
  if (request.has(each_option) && request.has(vary_option))
    request.misused("Choose one of `--each` and `--vary`.");
  if (request.has(top_option) && !request.has(vary_option))
    request.misused("`--top` keeps some of the cases of `--vary`, so it needs one.");
  Posed posed = pose(request, context);
  const OddsOptions options{.approx = request.has(approx_option), .job = context.job};
  if (request.has(each_option)) return answer_each(request, context, posed, options);
  if (!request.has(vary_option)) {
    OddsResult result = odds_on(std::move(posed), options);
    result.as_csv = as_csv;
    return result;
  }
  Variations variations;
  for (const std::string& text : request.all(vary_option))
    add_variation(variations, read_variation(*posed.game, text));
  OddsTable table = posed.circumstances.read([&](const auto& settings) {
    return odds_table(*posed.game, *posed.query.rule, settings, variations, options, top_for(request, posed));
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
      .options = {with_option, as_of_option, example_option, situation_option, each_option, vary_option,
                  top_option, csv_option, approx_option},
      .examples = {{"Keep the best three of four dice:", "odds 'highest(4d6, 3)'"},
                   {"Count the hits of ten shots:", "odds 'count(d in 10d6 where d >= 5)'"}},
      .least_words = 1,
      .activity = "Working out the odds",
      .run = run_odds};
}

}  // namespace adjutant::service
