#include "service/core/reply.hpp"

#include <fmt/format.h>

#include <new>

#include "base/source/job.hpp"
#include "render/report/findings.hpp"

namespace adjutant::service {

report::Json Refused::json() const {
  return report::refusal_json(findings);
}

std::string Refused::remarks(const report::Look& look) const {
  return on_page(look, [&](report::Page& page) { report::write_findings(page, findings); });
}

Reply or_refused(FunctionRef<Reply()> work) {
  try {
    return work();
  } catch (Refusal& refusal) {
    return Refused{std::move(refusal.diagnostics)};
  } catch (const Cancelled&) {
    throw;
  } catch (const std::bad_alloc&) {
    return Refused{{Diagnostic(Code::limit, "This needs more memory than I can have.")}};
  } catch (const std::exception& error) {
    return Refused{
        {Diagnostic(Code::limit, fmt::format("Something went wrong in Adjutant itself: {}.", error.what()))}};
  }
}

std::string on_page(const report::Look& look, FunctionRef<void(report::Page&)> write) {
  report::Page page;
  write(page);
  return report::as_text(page, look);
}

}  // namespace adjutant::service
