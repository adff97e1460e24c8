#pragma once

#include "service/proving/comparing.hpp"

namespace adjutant::service {

inline constexpr Option ask_option{"--ask", "QUERY",
                                   "Prove nothing, but give the odds of this query under both versions."};
inline constexpr Option by_change_option{"--by-change", "",
                                         "With `--ask`, say what each changed clause does alone."};
inline constexpr Option markdown_option{"--markdown", "", "Write it as an errata sheet, to post to a club."};

/// `diff --ask`. The path is empty if no page was asked for.
Reply run_diff_ask(const Request& request, const Context& context, const Versions& versions,
                   const std::string& page_path);

}  // namespace adjutant::service
