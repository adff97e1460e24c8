#include "service/proving/diff_ask.hpp"

#include "engines/movers/by_change.hpp"
#include "render/changes/movers.hpp"
#include "service/core/page_file.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

/// Without `--top`.
constexpr std::size_t rows_on_a_screen = 20;
constexpr std::size_t rows_in_markdown = 200;

struct MoversResult {
  enum class Form : std::uint8_t { text, markdown, csv };

  report::Comparison comparison;
  Movers movers;
  std::optional<std::size_t> top;
  Form form = Form::text;
  std::string page_path;

  Exit exit() const { return comparison.clauses.empty() ? Exit::fine : Exit::found; }
  report::Json json() const { return report::movers_json(comparison, movers); }
  std::string text(const report::Look& look) const {
    if (!page_path.empty())
      return PageResult{page_path, "Open it in a browser to see what moved."}.text(look);
    if (form == Form::csv) return report::movers_csv(movers);
    return form == Form::markdown ? as_markdown(page(rows_in_markdown), masthead())
                                  : as_text(page(rows_on_a_screen), look);
  }
  // A spreadsheet gets only its rows.
  std::string remarks(const report::Look& look) const {
    return form == Form::csv
               ? on_page(look, [&](report::Page& page) { report::write_movers_remarks(page, movers); })
               : "";
  }

  report::Page page(std::size_t most_rows) const {
    report::Page page;
    const bool is_in_words = !page_path.empty();
    report::write_movers(page, comparison, movers, top.value_or(most_rows), is_in_words);
    if (!is_in_words) return page;
    report::write_heat_map(page, movers);
    report::Comparison whole = comparison;
    whole.findings = std::move(page);
    return report::changes_page(whole, {report::Telling::Reader::player});
  }
  report::Masthead masthead() const {
    report::Masthead head = report::masthead_of(comparison);
    head.kicker = "What moves";
    return head;
  }
};

}  // namespace

Reply run_diff_ask(const Request& request, const Context& context, const Versions& versions,
                   const std::string& page_path) {
  using Form = MoversResult::Form;
  MoversResult result{.comparison = versions.comparison, .top = top_of(request), .page_path = page_path};
  if (request.has(markdown_option)) result.form = Form::markdown;
  if (request.has(csv_option)) result.form = Form::csv;
  const GamePtr& before = result.comparison.before.game;
  const GamePtr& after = result.comparison.after.game;
  result.comparison.clauses = diff_clauses(*before, *after);
  result.movers = versions.circumstances.read([&](const auto& given) {
    const MoversQuestion question{request.text(ask_option), given, request.all(vary_option), result.top,
                                  context.job};
    Movers movers = find_movers(before, after, question);
    if (request.has(by_change_option)) add_shares(movers, result.comparison.clauses, question);
    return movers;
  });
  if (page_path.empty()) return result;
  std::string html = as_html(result.page(rows_on_a_screen), result.masthead());
  return {std::move(result), {{MadeFile::Sort::page, page_path, std::move(html)}}};
}

}  // namespace adjutant::service
