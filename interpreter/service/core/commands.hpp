#pragma once

// Every command, by the stage that a host links to have it.

#include "service/core/context.hpp"
#include "service/core/reply.hpp"
#include "service/core/request.hpp"

namespace adjutant::service {

// adjutant_asking
Command eval_command();
Command odds_command();

// adjutant_authoring
Command test_command();
Command show_command();
Command sheet_command();
Command list_command();
Command new_command();
Command fmt_command();
Command graph_command();

// adjutant_proving
Command diff_command();
Command check_command();

// adjutant_web
Command app_command();
Command workbench_command();

}  // namespace adjutant::service
