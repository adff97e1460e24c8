#pragma once

// From the words of a command line to a reply, for every host that takes such words.

#include <string>
#include <vector>

#include "service/core/context.hpp"
#include "service/core/reply.hpp"
#include "service/core/request.hpp"

namespace adjutant::service {

/// All that follows `adjutant`.
using Arguments = std::vector<std::string>;

bool wants_json(const Arguments& arguments);

/// Reads the arguments and hands the request to `perform`, unless they ask for help or the version.
/// What cannot run is a reply too: only Cancelled is thrown.
Reply respond(const Commands& commands, const Arguments& arguments, FunctionRef<Reply(Request&)> perform);
/// Likewise, where the command is simply run.
Reply respond(const Commands& commands, const Arguments& arguments, const Context& context);

/// What goes to standard output. Reply::remarks() goes to standard error, unless the answer is JSON.
std::string printed(const Reply& reply, bool as_json, const report::Look& look);

}  // namespace adjutant::service
