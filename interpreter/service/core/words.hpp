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
inline constexpr Option as_of_option{
    "--as-of", "DATE", "Leave out the layers that are dated after this day, such as 2024-05-01."};
inline constexpr Option example_option{
    "--example", "NAME", "Start from the situation of this example. All else that is given overrides it."};
inline constexpr Option vary_option{
    "--vary", "NAME=VALUES",
    "Make a table over `1..12` or `2,4,8`, or over all that NAME can be. Up to four.", true};
inline constexpr Option top_option{"--top", "N", "Keep only the N greatest of those cases."};
inline constexpr Option csv_option{"--csv", "", "Answer with a table for a spreadsheet."};

/// `file`, then each `--with` layer, as they stood on any `--as-of` day.
report::Paths paths_of(const Request& request, const Context& context, const std::string& file);
/// Whatever the day.
report::Paths paths_as_named(const Request& request, const std::string& file);
/// With each layer that came after any `--as-of` day put aside for those beneath it.
report::Paths paths_in_force(const Request& request, const Context& context, const report::Paths& paths);
/// That of the request's first word.
GamePtr game_for(const Request& request, const Context& context);

/// Whether a word is meant as a rule file, though there may be no such file.
bool names_rule_file(const std::string& word);
/// The words from `first` on, each as `name=value`.
std::vector<Setting> settings_of(const Request& request, std::size_t first);
/// Reads `FILE QUERY name=value…`, or a query alone, with `--with` and `--situation`.
report::Asked read_question(const Request& request, const Context& context);
/// The number after any `--top`.
std::optional<std::size_t> top_of(const Request& request);

}  // namespace adjutant::service
