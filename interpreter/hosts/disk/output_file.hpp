#pragma once

// Every file that a command writes goes through here, so that none is ever left half written.
// Each throws a Refusal if it cannot write, and then leaves the disk as it was.

#include <string>
#include <string_view>

namespace adjutant {

void refuse_if_unwritable(const std::string& path);
void make_folder_for(const std::string& path);
/// Replaces any file that is there, keeping its permissions and any link that leads to it.
void write_file(const std::string& path, std::string_view text);
/// Refuses if anything is there already.
void write_new_file(const std::string& path, std::string_view text);

}  // namespace adjutant
