#pragma once

// The words that several commands share.

#include <string>
#include <vector>

#include "hosts/cli/command.hpp"
#include "render/report/ruling.hpp"

namespace adjutant::cli {

/// `file`, then each `--with` layer.
report::Paths paths_of(const Request& request, const std::string& file);
/// Whether a word is meant as a rule file, though there may be no such file.
bool names_rule_file(const std::string& word);
/// The words from `first` on, each as `name=value`.
std::vector<Setting> settings_of(const Request& request, std::size_t first);
/// Reads `FILE QUERY name=value…`, or a query alone, with `--with` and `--situation`.
report::Asked read_question(const Request& request);

}  // namespace adjutant::cli
