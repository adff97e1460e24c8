#pragma once

#include <string>
#include <string_view>

#include "service/arguments/arguments.hpp"

namespace adjutant::service {

/// Answers `{"id", "args", "files", "despite_errors"}` with `{"id", "exit", "result"}`, on one line. What the
/// command would have written is in the result: a page as `html`, and rule files as `files`, by path.
/// Only Cancelled is thrown.
std::string serve_request(const Commands& commands, std::string_view request, const Context& context);

/// Answers each line of standard input so, through the context's outlet, until the input ends.
Reply serve_lines(Commands served, const Context& context);
/// `run` hands the host's own commands to serve_lines().
Command serve_command(Reply (*run)(const Request&, const Context&));

}  // namespace adjutant::service
