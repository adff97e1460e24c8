#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "service/core/context.hpp"
#include "service/core/request.hpp"

namespace adjutant::wasm {

/// Puts a question to the script that runs the engine: web/engine/host.ts lists the verbs. It gives nothing
/// if the script has no answer, and throws a Refusal if the script refuses.
std::optional<std::string> ask_host(std::string_view verb, std::string_view subject = {},
                                    std::string_view bytes = {});

/// Over the host's files. It lasts as long as the engine.
service::Workspace& workspace();
/// Each size of the engine has its own.
const service::Commands& commands();

}  // namespace adjutant::wasm
