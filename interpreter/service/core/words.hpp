#pragma once

// The words that several commands share.

#include <string>
#include <vector>

#include "render/report/ruling.hpp"
#include "service/core/context.hpp"
#include "service/core/request.hpp"

namespace adjutant::service {

inline constexpr Option with_option{"--with", "LAYER", "Play with this errata file or variant too.", true};
inline constexpr Option situation_option{"--situation", "FILE",
                                         "Read the situation from a JSON file. A name=value overrides it."};

/// `file`, then each `--with` layer.
report::Paths paths_of(const Request& request, const std::string& file);
/// The game of these paths, which has no errors.
GamePtr game_for(const Request& request, const Context& context, const report::Paths& paths);
/// Likewise for one question, which may be put in spite of errors.
GamePtr game_to_ask(const Request& request, const Context& context, const report::Paths& paths);
/// Whether a word is meant as a rule file, though there may be no such file.
bool names_rule_file(const std::string& word);
/// The words from `first` on, each as `name=value`.
std::vector<Setting> settings_of(const Request& request, std::size_t first);
/// Reads `FILE QUERY name=value…`, or a query alone, with `--with` and `--situation`.
report::Asked read_question(const Request& request, const Storage& files);

}  // namespace adjutant::service
