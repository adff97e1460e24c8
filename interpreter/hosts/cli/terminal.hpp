#pragma once

#include <cstdio>
#include <string_view>

#include "adjutant/adjutant.hpp"
#include "base/source/function_ref.hpp"
#include "hosts/cli/command.hpp"
#include "render/report/json.hpp"
#include "render/report/page.hpp"

namespace adjutant::cli {

bool is_terminal(std::FILE* stream);
/// In colour only on a terminal, and not under NO_COLOR.
report::Look look_of(std::FILE* stream = stdout);
Layout layout_of(std::FILE* stream = stdout);

/// `text` has been through a Page or a Json, which make it safe for a terminal.
void print(std::string_view text, std::FILE* stream = stdout);
inline void print(const report::Page& page, std::FILE* stream = stdout) {
  print(page.text(), stream);
}
inline void print_json(const report::Json& json) {
  print(json.text() + "\n");
}

/// On standard error, or as JSON on standard output.
void show_refusal(const Diagnostics& findings, bool as_json);

/// Prints `json()` under `--json`, and otherwise the page that `write` fills.
void answer(const Request& request, FunctionRef<report::Json()> json, FunctionRef<void(report::Page&)> write);

}  // namespace adjutant::cli
