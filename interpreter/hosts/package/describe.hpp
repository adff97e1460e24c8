#pragma once

// The commands of cli/commands.hpp, as other programs want them told.

#include <string>

namespace adjutant::package {

/// For `man`.
std::string manual_page();

std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();

}  // namespace adjutant::package
