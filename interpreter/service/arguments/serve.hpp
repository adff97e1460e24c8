#pragma once

#include <string>
#include <string_view>

#include "service/arguments/arguments.hpp"

namespace adjutant::service {

/// Answers `{"id", "args", "files", "despite_errors"}` with `{"id", "exit", "result"}`, on one line. What the
/// command would have written is in the result: a page as `html`, and rule files as `files`, by path.
/// Only Cancelled is thrown.
std::string serve_request(const Commands& commands, std::string_view request, const Context& context);

}  // namespace adjutant::service
