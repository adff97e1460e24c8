#pragma once

#include "hosts/cli/command.hpp"
#include "render/report/ruling.hpp"

namespace adjutant::cli {

inline constexpr Option each_option{
    "--each", "FILE", "Answer for each row of a CSV or JSON Lines file. With `-`, read standard input."};

/// `eval --each`. Where there is a seed, each row's is one more than that of the row before.
Exit answer_each(const Request& request, const report::Asked& asked, std::optional<std::uint64_t> seed);

}  // namespace adjutant::cli
