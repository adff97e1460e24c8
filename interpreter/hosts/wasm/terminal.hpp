#pragma once

#include "service/arguments/arguments.hpp"

namespace adjutant::wasm {

/// Runs a command line, and has the host write its files and print its answer.
service::Exit run_at_terminal(const service::Commands& commands, const service::Arguments& arguments);

service::Command lsp_command();

}  // namespace adjutant::wasm
