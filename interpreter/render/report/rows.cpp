#include "render/report/rows.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "render/report/findings.hpp"

namespace adjutant::report {
namespace {

Diagnostics findings_of_row(const RowResult& row) {
  return row.refusal.empty() && row.value.is_fault() ? Diagnostics{row.value.fault().finding} : row.refusal;
}

std::string in_backticks(std::vector<std::string> names) {
  for (std::string& name : names) name = fmt::format("`{}`", name);
  return listed(names);
}

}  // namespace

void RowTally::add(const RowResult& row) {
  ++rows;
  if (row.is_answered()) return;
  ++(!row.refusal.empty() ? refused : row.value.is_fault() ? faults : unknown);
}

std::string_view RowTally::status() const {
  if (refused + faults > 0) return "error";
  return unknown > 0 ? "unknown" : "ok";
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
  if (!row.refusal.empty() || !row.value.is_unknown()) return;
  const Missing missing = row.value.missing();
  Text words("unknown:", Tone::warning);
  if (!missing.needs.empty())
    words.then(prose(fmt::format("It needs {}.", in_backticks(missing.needs))), " ");
  if (!missing.not_given.empty())
    words.then(prose(fmt::format("The rules give no value in {}.", in_backticks(missing.not_given))), " ");
  page.line(place + words);
}

Json row_json(const RowResult& row, const Type& type, std::size_t line) {
  Json json = Json::object();
  json.set("line", line);
  if (row.is_answered())
    return json.set("status", "ok")
        .set("text", to_text(row.value, type))
        .set("value", plain_json(row.value, type));
  if (const Diagnostics findings = findings_of_row(row); !findings.empty())
    return json.set("status", "error").set("findings", findings_json(findings));
  const Missing missing = row.value.missing();
  return json.set("status", "unknown").set("needs", missing.needs).set("not_given", missing.not_given);
}

std::string row_answer_json(const RowResult& row, const Type& type) {
  if (!row.is_answered()) return "null";
  return (type.is_discrete() ? plain_json(row.value, type) : Json(to_text(row.value, type))).text();
}

}  // namespace adjutant::report
