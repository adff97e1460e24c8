#include "render/report/coverage.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"
#include "render/report/excerpt.hpp"
#include "render/report/findings.hpp"

namespace adjutant::report {

void write_coverage(Page& page, const Coverage& coverage, const std::string& path) {
  page.gap();
  page.paragraph(fmt::format("The examples of {} reach {} of its {} clauses, rows and columns.{}", path,
                             coverage.total - coverage.unreached.size(), coverage.total,
                             coverage.unreached.empty() ? "" : " None reaches these:"));
  std::vector<Row> rows;
  rows.reserve(coverage.unreached.size());
  for (const Coverage::Part& part : coverage.unreached)
    rows.push_back({Text(part.id, Tone::strong), Text(place_name(part.place.span), Tone::faint)});
  page.columns(rows, 2);
  if (coverage.sampled.empty() || coverage.unreached.empty()) return;
  page.paragraph(fmt::format("I could not follow every throw of {}, so a rare one may reach more.",
                             listed(coverage.sampled)));
}

Json coverage_json(const Coverage& coverage, const std::string& path) {
  const auto part_json = [](const Coverage::Part& part) {
    Json json = Json::object();
    set_place(json.set("id", part.id), part.place.span);
    return json;
  };
  return Json::object()
      .set("file", path)
      .set("total", coverage.total)
      .set("unreached", Json::array(coverage.unreached, part_json))
      .set("sampled", coverage.sampled);
}

}  // namespace adjutant::report
