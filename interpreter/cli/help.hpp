#pragma once

#include "cli/command.hpp"
#include "report/page.hpp"

namespace adjutant::cli {

/// Every command, with an example of each.
void write_help(report::Page& page);
void write_help(report::Page& page, const Command& command);

}  // namespace adjutant::cli
