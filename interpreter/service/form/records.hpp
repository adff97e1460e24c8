#pragma once

// A record as a player would have it: field by field, and by what differs.

#include <string>
#include <vector>

#include "engines/odds/odds.hpp"
#include "render/report/json.hpp"
#include "service/form/form.hpp"

namespace adjutant::web {

/// Its fields. Where it is much like one of the form's facts, it is told as a change to that.
report::Json record_json(const Game& game, const Form& form, const Value& record, const Type& type);
/// One for each outcome. That of a record has only the fields in which the outcomes differ.
std::vector<std::string> outcome_labels(const Odds& odds, const Type& type);

}  // namespace adjutant::web
