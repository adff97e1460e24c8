#include "service/editing/fixes.hpp"

#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant::editing {
namespace {

/// With the quotes that the slip had, or that the name needs there.
std::string respelt(const Diagnostic& error) {
  const std::string& meant = error.correction;
  if (plain(error.place.span.text()).starts_with('"')) return '"' + meant + '"';
  const bool is_bare =
      error.code == Code::syntax || is_in_row(error.place.span) || meant.find('.') != std::string::npos;
  return is_bare ? meant : quoted_if_needed(meant);
}

}  // namespace

std::optional<Fix> fix_for(Session& session, const Problem& problem) {
  const Diagnostic& finding = *problem.finding;
  if (finding.code == Code::gap) return fix_for_gap(session, problem);
  if (finding.correction.empty() || !is_editable(finding.place)) return std::nullopt;
  if (finding.code == Code::stale)
    return Fix{"Say that it was " + finding.correction, {Edit(finding.place.span, finding.correction)}};
  return Fix{"Change to " + finding.correction, {Edit(finding.place.span, respelt(finding))}};
}

}  // namespace adjutant::editing
