#pragma once

#include "hosts/cli/command.hpp"
#include "render/report/command_line.hpp"

namespace adjutant::cli {

inline constexpr Option watch_option{"--watch", "",
                                     "Check again each time that a file is saved, until Ctrl-C."};

/// Runs `work`, and again whenever one of the files that `paths` lead to is saved, made or deleted.
/// It returns only if nobody reads what it prints.
Exit watch(const Request& request, const report::Paths& paths, Exit (*work)(const Request&));

}  // namespace adjutant::cli
