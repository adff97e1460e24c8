#pragma once

#include "base/source/diagnostic.hpp"
#include "render/document/page.hpp"
#include "render/report/command_line.hpp"
#include "render/report/json.hpp"

namespace adjutant::report {

/// Each with its lines, its hint and its witness. `paths` are for the command that shows the witness.
void write_findings(Page& page, const Diagnostics& findings, const Paths& paths = {});
/// The findings of `check`, and what they come to.
void write_check(Page& page, const Diagnostics& findings, const Paths& paths);
/// `name = text, name = text`
Text situation_text(const std::vector<Setting>& settings);
/// "2 errors and 1 warning"
std::string tally(const Diagnostics& findings);

/// Sets `file`, `line` and `column`.
void set_place(Json& json, Span span);
/// The `findings` array.
Json findings_json(const Diagnostics& findings);
/// All that a command answers when it could not run.
Json refusal_json(const Diagnostics& findings);

}  // namespace adjutant::report
