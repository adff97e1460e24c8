#pragma once

#include "service/asking/asking.hpp"
#include "service/core/commands.hpp"

namespace adjutant::service {

inline constexpr Option each_option{
    "--each", "FILE", "Answer for each row of a CSV or JSON Lines file. With `-`, read standard input."};

/// With `odds`, each row gets its odds and not its ruling. Where there is a seed, each row's is one more than
/// that of the row before.
Reply answer_each(const Request& request, const Context& context, const Posed& posed,
                  const std::optional<OddsOptions>& odds = std::nullopt);

}  // namespace adjutant::service
