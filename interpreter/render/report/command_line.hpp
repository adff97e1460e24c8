#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/source/diagnostic.hpp"

namespace adjutant::report {

/// A rule file and the layers beside it, as the user named them. None means the standard library.
using Paths = std::vector<std::string>;

/// In quotes, if a shell would otherwise split or alter it.
std::string shell_quoted(std::string_view word);

/// What to type to ask `query`: `adjutant eval base.rules hits 'volley=[6, 5]' --with night.rules`.
std::string command_line(std::string_view command, const Paths& paths, std::string_view query,
                         const std::vector<Setting>& given);

}  // namespace adjutant::report
