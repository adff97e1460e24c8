#pragma once

#include "analysis/game/questions.hpp"
#include "render/document/page.hpp"
#include "render/report/json.hpp"

namespace adjutant::report {

void write_questions(Page& page, const std::vector<Askable>& questions);
Json questions_json(const std::vector<Askable>& questions);

}  // namespace adjutant::report
