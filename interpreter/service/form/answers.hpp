#pragma once

// The two answers to an enquiry. Each is that of the command, with more fields for the page.

#include "base/source/job.hpp"
#include "render/report/json.hpp"
#include "service/form/form.hpp"
#include "service/form/shelf.hpp"

namespace adjutant::web {

// Each throws a Refusal if the rules cannot be asked that.

/// With the controls that bear on it, the dice as they lie, and the agreements that it rests on.
report::Json ruling_json(const Shelf& shelf, const Enquiry& enquiry, const Job& job = {});
/// From here on, with the rolls that have been made; or, once the dice have settled the ruling, from before
/// any was made.
report::Json odds_json(const Shelf& shelf, const Enquiry& enquiry, const Job& job = {});

}  // namespace adjutant::web
