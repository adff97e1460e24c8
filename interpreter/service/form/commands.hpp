#pragma once

// The commands behind a form: a page on which a player taps in a situation. They answer programs only, and
// web/umpire/forms.ts describes each result.

#include "service/core/request.hpp"

namespace adjutant::service {

Commands form_commands();

}  // namespace adjutant::service
