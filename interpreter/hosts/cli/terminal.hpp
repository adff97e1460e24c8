#pragma once

#include <cstdio>
#include <string_view>

#include "hosts/cli/progress.hpp"
#include "service/core/context.hpp"
#include "service/core/reply.hpp"

namespace adjutant::cli {

bool is_terminal(std::FILE* stream);
/// In colour only on a terminal, and not under NO_COLOR.
report::Look look_of(std::FILE* stream = stdout);

/// `text` has been through a Page or a Json, which make it safe for a terminal.
void print(std::string_view text, std::FILE* stream = stdout);
inline void print(const report::Page& page, std::FILE* stream = stdout) {
  print(report::as_text(page, look_of(stream)), stream);
}

/// Gives the exit status, which is the reply's unless it could not be put into words.
service::Exit show(const service::Reply& reply, bool as_json);

/// Standard output and standard error. It borrows the progress line, which gives way to the first answer.
class TerminalOutlet final : public service::Outlet {
public:
  explicit TerminalOutlet(ProgressLine& progress);
  bool put(std::string_view answers) override;
  void remark(std::string_view text) override;

private:
  ProgressLine& progress_;
};

}  // namespace adjutant::cli
