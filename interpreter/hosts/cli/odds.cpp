#include "render/report/odds.hpp"

#include "engines/umpire/settings.hpp"
#include "hosts/api/situation_file.hpp"
#include "hosts/cli/progress.hpp"
#include "hosts/cli/question.hpp"
#include "hosts/cli/terminal.hpp"

namespace adjutant::cli {
namespace {

constexpr Option vary_option{"--vary", "NAME=VALUES",
                             "Make a table over `1..12` or `2,4,8`, or over all that NAME can be. Up to two.",
                             true};
constexpr Option csv_option{"--csv", "", "Answer with every outcome, for a spreadsheet."};
constexpr Option approx_option{"--approx", "", "Use floating point, for what is too large to be exact."};

Exit exit_for(const Odds& odds) {
  if (odds.is_resolved()) return Exit::fine;
  return odds.unresolved.faults.empty() ? Exit::unknown : Exit::found;
}

/// One run of the command.
struct OddsRun {
  const Request& request;
  report::Asked asked = read_question(request);
  GamePtr game = Game::load(asked.paths, DiskFiles());
  Query query = game->query(asked.query);
  std::vector<Setting> given = with_situation_file(*game, asked.situation_file, asked.given);
  OddsOptions options{.approx = request.has(approx_option)};

  /// The remarks go to standard error, so that a spreadsheet gets only its rows.
  void print_csv(const std::string& rows, const Odds& remarks) const {
    print(rows);
    report::Page page(look_of(stderr));
    report::write_remarks(page, *game, remarks, asked);
    print(page, stderr);
  }

  Exit chart() const {
    const Type& type = query.rule->type;
    const Odds odds = [&] {
      const ProgressLine progress("Working out the odds");
      return odds_of(game->graph(), *query.rule, read_situation(*game, given), options);
    }();
    if (request.has(csv_option)) {
      print_csv(report::odds_csv(odds, type), odds);
    } else {
      answer(
          request, [&] { return report::odds_json(*game, odds, type); },
          [&](report::Page& page) { report::write_odds(page, *game, odds, type, asked); });
    }
    return exit_for(odds);
  }

  std::vector<Variation> variations() const {
    std::vector<Variation> all;
    for (const std::string& text : request.all(vary_option)) all.push_back(read_variation(*game, text));
    if (all.size() > 2) request.misused("A table of odds can vary two names at most.");
    if (all.size() == 2 && all[0].name == all[1].name)
      request.misused("`" + all[0].name + "` is varied twice.");
    return all;
  }

  Exit table() const {
    const Type& type = query.rule->type;
    const OddsTable table = [&] {
      ProgressLine progress("Working out the odds");
      OddsOptions watched = options;
      watched.job.on_progress = [&](const Progress& cases) { progress.advance(cases.done, cases.total); };
      return odds_table(*game, *query.rule, given, variations(), watched);
    }();
    const Odds remarks = report::remarks_on(table);
    if (request.has(csv_option)) {
      print_csv(report::odds_table_csv(table, type), remarks);
    } else {
      answer(
          request, [&] { return report::odds_table_json(*game, table, type); },
          [&](report::Page& page) { report::write_odds_table(page, *game, table, type, asked); });
    }
    return exit_for(remarks);
  }
};

Exit run_odds(const Request& request) {
  if (request.has(csv_option) && request.has(json_option))
    request.misused("Choose one of `--csv` and `--json`.");
  const OddsRun run{request};
  return request.has(vary_option) ? run.table() : run.chart();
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
      .options = {with_option, situation_option, vary_option, csv_option, approx_option},
      .examples = {{"Keep the best three of four dice:", "odds 'highest(4d6, 3)'"},
                   {"Count the hits of ten shots:", "odds 'count(d in 10d6 where d >= 5)'"}},
      .least_words = 1,
      .run = run_odds};
}

}  // namespace adjutant::cli
