#pragma once

// Runs the examples of a Markdown page, from top to bottom, in a scratch folder of its own.
//
// - A block marked `rules NAME.rules`, or `csv`, `tsv` or `json` with a name, is written to that file.
// - A block marked `rules` alone must compile.
// - In a block marked `console`, each `$ adjutant …` line must print the lines below it, where a line of
//   just `...` stands for any lines. So must `$ ./run …`, `$ cat …` and `$ echo $?`. No other line is run.
//
// With ADJUTANT_REFRESH=1 in the environment, what a command now prints is written into the page, unless
// its old lines hold a `...`.

#include <filesystem>
#include <string>
#include <vector>

namespace adjutant::test {

struct PageResult {
  std::size_t commands = 0;
  /// Each that went wrong, with its line; empty if none did.
  std::string faults;
};

PageResult run_page(const std::filesystem::path& page);
/// The `.md` files of a folder, in order. None if there is no such folder.
std::vector<std::filesystem::path> pages_in(const std::filesystem::path& folder);

}  // namespace adjutant::test
