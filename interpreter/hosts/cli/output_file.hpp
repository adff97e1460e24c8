#pragma once

// Every file that a command writes goes through here, so that none is ever left half written.
// Both throw a Refusal if they cannot write, and then leave the disk as it was.

#include <string>
#include <string_view>

namespace adjutant::cli {

/// Replaces any file that is there, keeping its permissions and any link that leads to it.
void write_file(const std::string& path, std::string_view text);
/// Refuses if anything is there already.
void write_new_file(const std::string& path, std::string_view text);

}  // namespace adjutant::cli
