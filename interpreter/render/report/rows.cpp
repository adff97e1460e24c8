#include "render/report/rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "render/report/findings.hpp"
#include "render/report/odds.hpp"
#include "render/report/phrases.hpp"
#include "render/report/spreadsheet.hpp"

namespace adjutant::report {
namespace {

using Standing = RowResult::Standing;

Diagnostics findings_of_row(const RowResult& row) {
  if (row.standing() != Standing::fault) return row.refusal;
  return row.odds ? row.odds->unresolved.faults : Diagnostics{row.value.fault().finding};
}

/// How many outcomes have a column each. Those of other types cannot be known before the first row.
std::size_t outcome_columns(const Type& type) {
  if (type.is(Shape::yes_no)) return 2;
  return type.is(Shape::kind) ? type.kind->members.size() : 0;
}

std::string odds_cell(const Odds& odds, const Type& type, std::size_t column, char separator) {
  if (type.is(Shape::number)) return csv_number(*odds.mean(), separator);
  if (outcome_columns(type) > 0) return csv_number({odds.weight_of(Number(column)), odds.total}, separator);
  return csv_outcomes(odds, type, separator);
}

}  // namespace

Standing RowResult::standing() const {
  if (!refusal.empty()) return Standing::refused;
  if (odds ? odds->is_resolved() : value.is_known()) return Standing::answered;
  return (odds ? odds->unresolved.faults.empty() : value.is_unknown()) ? Standing::unknown : Standing::fault;
}

std::string_view status_text(Standing standing) {
  if (standing >= Standing::fault) return "error";
  return standing == Standing::unknown ? "unknown" : "ok";
}

void write_row_trouble(Page& page, const RowResult& row, std::string_view file, std::size_t line) {
  constexpr std::size_t longest = 500;
  const Text place(fmt::format("{}:{}: ", file, line), Tone::strong);
  for (const Diagnostic& finding : findings_of_row(row)) {
    Text words = Text(fmt::format("error[{}]: ", to_text(finding.code)), Tone::bad) +
                 prose(clipped(replace_all(finding.message, "\n", " "), longest));
    const Span span = finding.place.span;
    if (span.file != nullptr && !span.file->path().empty())
      words.then(Text(fmt::format("See {}:{}.", span.file->path(), span.position().line), Tone::faint), " ");
    page.line(place + words);
  }
  if (row.standing() != Standing::unknown) return;
  const Missing missing = row.odds ? row.odds->unresolved.missing : row.value.missing();
  Text words("unknown:", Tone::warning);
  if (!missing.needs.empty())
    words.then(prose(fmt::format("It needs {}.", in_backticks(missing.needs))), " ");
  if (!missing.not_given.empty())
    words.then(prose(fmt::format("The rules give no value in {}.", in_backticks(missing.not_given))), " ");
  if (row.odds && !row.odds->unresolved.never_stops.empty())
    words.then(prose(fmt::format("After some throws, {} never stops.",
                                 in_backticks(row.odds->unresolved.never_stops))),
               " ");
  page.line(place + words);
}

Json RowAnswers::as_item(const RowResult& row, std::size_t line) const {
  Json json = Json::object();
  json.set("line", line);
  if (row.odds) {
    set_odds(json, game, *row.odds, type);
    return json;
  }
  if (row.standing() == Standing::answered)
    return json.set("status", "ok")
        .set("text", to_text(row.value, type))
        .set("value", plain_json(row.value, type));
  if (const Diagnostics findings = findings_of_row(row); !findings.empty())
    return json.set("status", "error").set("findings", findings_json(findings));
  const Missing missing = row.value.missing();
  return json.set("status", "unknown").set("needs", missing.needs).set("not_given", missing.not_given);
}

std::string RowAnswers::as_member(const RowResult& row) const {
  if (row.standing() != Standing::answered) return "null";
  if (!row.odds)
    return (type.is_discrete() ? plain_json(row.value, type) : Json(to_text(row.value, type))).text();
  if (type.is(Shape::number))
    return Json(exact_or_decimal(*row.odds->mean(), *row.odds).append(suffix(type.measure))).text();
  Json chances = Json::object();
  for (const Outcome& outcome : row.odds->outcomes)
    chances.set(to_text(outcome.value, type), exact_or_decimal(row.odds->chance(outcome), *row.odds));
  return chances.text();
}

void RowAnswers::append_captions(std::string& line, char separator) const {
  const std::size_t columns = are_odds ? outcome_columns(type) : 0;
  for (std::size_t column = 0; column < columns; ++column) {
    if (column > 0) line += separator;
    append_cell(line, "chance of " + to_text(Number(column), type), separator);
  }
  const std::string_view prefix = type.is(Shape::number) ? "mean of " : "odds of ";
  if (columns == 0) append_cell(line, are_odds ? std::string(prefix) + query : query, separator);
  line += '\n';
}

void RowAnswers::append_cells(std::string& line, const RowResult& row, char separator) const {
  const Standing standing = row.standing();
  const std::size_t columns = std::max<std::size_t>(are_odds ? outcome_columns(type) : 0, 1);
  for (std::size_t column = 0; column < columns; ++column) {
    if (column > 0) line += separator;
    if (standing == Standing::unknown) line += '?';
    if (standing != Standing::answered) continue;
    append_value(line, are_odds ? odds_cell(*row.odds, type, column, separator) : to_text(row.value, type),
                 are_odds ? Shape::any : type.shape, separator);
  }
  line += '\n';
}

}  // namespace adjutant::report
