#include "render/report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "render/report/excerpt.hpp"

namespace adjutant::report {
namespace {

constexpr std::size_t longest_message = 2'000;

Tone tone_of(Severity severity) {
  if (severity == Severity::error) return Tone::bad;
  return severity == Severity::warning ? Tone::warning : Tone::note;
}

/// Keeps the line breaks that the words have.
void write_sentences(Page& page, Text head, std::string_view words, Tone tone) {
  const std::string shown = clipped(words, longest_message);
  for (const std::string_view line : split(shown, '\n')) {
    page.hanging(head, prose(line, tone));
    head = spaces(head.width());
  }
}

void write_witness(Page& page, const Witness& witness, const Paths& paths) {
  if (!witness.given.empty()) page.hanging(Text("  When: ", Tone::strong), situation_text(witness.given));
  page.line(Text("  Try:  ", Tone::strong) +
            Text(command_line(witness.needs_odds ? "odds" : "eval", paths, witness.query, witness.given),
                 Tone::code));
}

void write_finding(Page& page, const Diagnostic& finding, const Paths& paths) {
  const Tone tone = tone_of(finding.severity);
  const Text head(fmt::format("{}[{}]: ", to_text(finding.severity), to_text(finding.code)), tone);
  write_sentences(page, head, finding.message, Tone::strong);
  write_excerpts(page, finding, tone);
  if (finding.witness) write_witness(page, *finding.witness, paths);
  if (!finding.hint.empty()) write_sentences(page, Text("  Hint: ", Tone::strong), finding.hint, Tone::plain);
}

/// In brief, since nothing need be done. Its last place is the `accept`, with the reason.
void write_accepted(Page& page, const Diagnostic& finding, const Paths& paths) {
  write_sentences(page, Text(fmt::format("accepted[{}]: ", to_text(finding.code)), Tone::note),
                  finding.message, Tone::plain);
  if (!finding.other_places.empty())
    page.hanging(Text("  Why:  ", Tone::strong), finding.other_places.back().text);
  if (finding.witness) write_witness(page, *finding.witness, paths);
}

/// As one note, since a book that is known only in part may have scores of them.
void write_blanks(Page& page, const Diagnostics& findings) {
  Text names;
  for (const Diagnostic& finding : findings) {
    if (finding.severity == Severity::note && finding.code == Code::not_given)
      names.then(Text(finding.name, Tone::code), ", ");
  }
  if (names.empty()) return;
  page.gap();
  page.hanging(Text("note[not-given]: ", Tone::note),
               prose("There is a `?`, for what the source does not give, in ") + names + ".");
}

Json label_json(const Label& label) {
  Json json = Json::object();
  set_place(json, label.span);
  return json.set("message", label.text);
}

Json finding_json(const Diagnostic& finding) {
  Json json = Json::object();
  json.set("code", to_text(finding.code))
      .set("severity", to_text(finding.severity))
      .set("message", finding.message)
      .set("name", finding.name);
  set_place(json, finding.place.span);
  json.set_if_any("label", finding.place.text).set_if_any("hint", finding.hint);
  if (!finding.other_places.empty()) json.set("other_places", Json::array(finding.other_places, label_json));
  if (finding.witness) json.set("query", finding.witness->query).set("witness", finding.witness->given);
  return json;
}

}  // namespace

void write_findings(Page& page, const Diagnostics& findings, const Paths& paths) {
  for (const Diagnostic& finding : findings) {
    page.gap();
    write_finding(page, finding, paths);
  }
}

void write_check(Page& page, const Diagnostics& findings, const Paths& paths) {
  for (const Severity severity : {Severity::error, Severity::warning, Severity::accepted, Severity::note}) {
    for (const Diagnostic& finding : findings) {
      if (finding.severity != severity || (severity == Severity::note && finding.code == Code::not_given))
        continue;
      page.gap();
      (severity == Severity::accepted ? write_accepted : write_finding)(page, finding, paths);
    }
  }
  write_blanks(page, findings);
  const auto has = [&](auto is_it) { return std::any_of(findings.begin(), findings.end(), is_it); };
  const bool has_errors = has([](const Diagnostic& finding) { return finding.severity == Severity::error; });
  const bool is_open = has([](const Diagnostic& finding) { return finding.code == Code::undecided; });
  page.gap();
  if (findings.empty()) {
    page.paragraph(Text("Nothing is wrong.", Tone::good) +
                   " No situation has a gap or a conflict, and every claim and example holds.");
  } else if (has_errors) {
    page.line({tally(findings) + ".", Tone::bad});
  } else {
    page.line(Text(is_open ? "No error found, but not all is proved." : "No errors.",
                   is_open ? Tone::warning : Tone::good) +
              " " + tally(findings) + ".");
  }
}

Text situation_text(const std::vector<Setting>& settings) {
  Text text;
  for (const Setting& setting : settings) {
    text.then(Text::unbroken(setting.name + " = " + clipped(setting.text, longest_message)), ", ");
  }
  return text;
}

std::string tally(const Diagnostics& findings) {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note, Severity::accepted}) {
    const auto count = static_cast<std::size_t>(
        std::count_if(findings.begin(), findings.end(),
                      [&](const Diagnostic& found) { return found.severity == severity; }));
    if (count > 0)
      counts.push_back(counted(count, severity == Severity::accepted ? "accepted fault" : to_text(severity)));
  }
  return listed(counts);
}

void set_place(Json& json, Span span) {
  const Position position = span.position();
  json.set("file", span.file != nullptr ? span.file->path() : std::string())
      .set("line", position.line)
      .set("column", position.column);
}

Json findings_json(const Diagnostics& findings) {
  return Json::array(findings, finding_json);
}

Json refusal_json(const Diagnostics& findings) {
  return Json::object().set("status", "error").set("findings", findings_json(findings));
}

}  // namespace adjutant::report
