#pragma once

#include "analysis/game/questions.hpp"
#include "render/report/json.hpp"
#include "render/report/page.hpp"

namespace adjutant::report {

void write_questions(Page& page, const std::vector<Askable>& questions);
Json questions_json(const std::vector<Askable>& questions);

}  // namespace adjutant::report
