#include <fmt/format.h>

#include "base/source/text.hpp"
#include "render/changes/movers.hpp"
#include "render/changes/teller.hpp"
#include "render/report/findings.hpp"
#include "render/report/odds.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

void write_left_out(Page& page, const Movers::Version& version, std::string_view which) {
  for (const Variation& variation : version.unshared) {
    std::vector<std::string> texts;
    texts.reserve(variation.values.size());
    for (const Value& value : variation.values)
      texts.push_back(to_text(value, variation.type, Style::for_people));
    page.paragraph(prose(fmt::format("Left out: `{}` can be {} only in the {} version.", variation.name,
                                     listed(texts, "or"), which),
                         Tone::warning));
  }
  if (version.refused == 0) return;
  page.paragraph(
      prose(fmt::format("Left out: {} that the {} version refuses. {}", counted(version.refused, "case"),
                        which, version.first_refusal.front().message),
            Tone::warning));
}

void write_names(Page& page, std::vector<std::string> names, std::string_view before,
                 std::string_view after) {
  if (names.empty()) return;

  page.paragraph(prose(fmt::format("{}{}{}", before, in_backticks(std::move(names)), after), Tone::warning));
}

void write_faults(Page& page, const Movers::Version& version, std::string_view which) {
  if (version.remarks.unresolved.faults.empty()) return;
  page.gap();
  page.paragraph(fmt::format("In the {} version, some throws run into this:", which));
  write_findings(page, version.remarks.unresolved.faults);
}

}  // namespace

void write_movers_remarks(Page& page, const Movers& movers, const Teller* teller) {
  page.gap();
  write_left_out(page, movers.before, "old");
  write_left_out(page, movers.after, "new");
  Unresolved causes = movers.after.remarks.unresolved;
  causes.add_causes(movers.before.remarks.unresolved);
  write_names(page, causes.missing.needs, "It needs ", ". Add `name=value`, `--vary` or `--example`.");
  write_names(page, causes.missing.not_given, "The rules give no value in ", ".");
  write_names(page, causes.never_stops, "After some throws, ", " never stops.");
  Odds others = movers.after.remarks;
  others.unresolved = {};
  if (teller != nullptr) others.assumed.clear();
  write_remarks(page, *movers.after.game, others, {});
  if (teller != nullptr) {
    write_assumed(page, *movers.after.game, movers.after.remarks.assumed,
                  [&](const Setting& setting) { return teller->situation({setting}); });
  }
  write_faults(page, movers.before, "old");
  write_faults(page, movers.after, "new");
}

}  // namespace adjutant::report
