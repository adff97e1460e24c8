// A fix writes just what its error says, so that the two can never disagree.

#include "service/editing/fixes.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant::editing {
namespace {

/// What stands between `opening` and the next backtick. Empty if the words do not hold that.
std::string named_after(std::string_view words, std::string_view opening) {
  const std::size_t at = words.rfind(opening);
  if (at == std::string_view::npos) return {};
  words.remove_prefix(at + opening.size());
  return std::string(words.substr(0, words.find('`')));
}

std::optional<Fix> respelt(const Diagnostic& error) {
  const std::string meant = named_after(error.hint, "Did you mean `");
  const Span slip = error.place.span;
  if (meant.empty()) return std::nullopt;
  const bool is_bare = error.code == Code::syntax || is_in_row(slip) || meant.find('.') != std::string::npos;
  const bool is_quoted = plain(slip.text()).starts_with('"');
  return Fix{fmt::format("Change to {}", meant),
             {Edit(slip, is_quoted ? '"' + meant + '"'
                         : is_bare ? meant
                                   : quoted_if_needed(meant))}};
}

std::optional<Fix> brought_up_to_date(const Diagnostic& error) {
  const std::string stands = named_after(error.message, "it is `");
  if (stands.empty()) return std::nullopt;
  return Fix{fmt::format("Say that it was {}", stands), {Edit(error.place.span, stands)}};
}

}  // namespace

std::optional<Fix> fix_for(Session& session, const Problem& problem) {
  const Diagnostic& finding = *problem.finding;
  if (finding.code == Code::gap) return fix_for_gap(session, problem);
  if (!finding.place.file || is_bundled(finding.place.file->path())) return std::nullopt;
  return finding.code == Code::stale ? brought_up_to_date(finding) : respelt(finding);
}

}  // namespace adjutant::editing
