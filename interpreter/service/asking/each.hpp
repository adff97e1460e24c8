#pragma once

#include "service/asking/asking.hpp"
#include "service/core/commands.hpp"

namespace adjutant::service {

inline constexpr Option each_option{
    "--each", "FILE", "Answer for each row of a CSV or JSON Lines file. With `-`, read standard input."};

/// `eval --each`. Where there is a seed, each row's is one more than that of the row before.
Reply answer_each(const Request& request, const Context& context, const Posed& posed);

}  // namespace adjutant::service
