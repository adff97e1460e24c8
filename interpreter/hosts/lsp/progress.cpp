#include "hosts/lsp/progress.hpp"

#include <algorithm>
#include <utility>

namespace adjutant::lsp {

using report::Json;

void ProgressReport::tell(const Json& value) const {
  send_(Json::object()
            .set("method", "$/progress")
            .set("params", Json::object().set("token", token_).set("value", value)));
}

void ProgressReport::advance(const Progress& so_far) {
  if (Clock::now() < last_ + delay_) return;
  last_ = Clock::now();
  if (!std::exchange(has_begun_, true)) {
    send_(Json::object()
              .set("id", token_)
              .set("method", "window/workDoneProgress/create")
              .set("params", Json::object().set("token", token_)));
    tell(Json::object().set("kind", "begin").set("title", "Checking the rules").set("percentage", 0));
  }
  tell(Json::object()
           .set("kind", "report")
           .set("message", so_far.subject)
           .set("percentage", 100 * so_far.done / std::max<std::size_t>(so_far.total, 1)));
}

void ProgressReport::end() {
  if (has_begun_) tell(Json::object().set("kind", "end"));
}

}  // namespace adjutant::lsp
