#include "hosts/cli/conversation.hpp"

#include "hosts/cli/terminal.hpp"

namespace adjutant::cli {

using report::Tone;

std::optional<std::string> TerminalPlayer::answer(const service::Prompt& prompt) {
  report::Page page;
  if (!editor_)
    page.paragraph(
        {"Tab completes a choice. Type ? for what you do not know, or Ctrl-D to stop.", Tone::faint});
  for (const report::Text& line : prompt.lines) page.paragraph(line);
  print((editor_ && !prompt.lines.empty() ? "\n" : "") + report::as_text(page, look_of()));
  LineEditor& editor = editor_ ? *editor_ : editor_.emplace();
  std::optional<std::string> line = editor.read(prompt.name + "? ", prompt.choices);
  if (!line) print("\n");
  return line;
}

void TerminalPlayer::hear_objection(const Diagnostics& why) {
  report::Page page;
  for (const Diagnostic& objection : why)
    page.paragraph(report::prose(objection.message, Tone::bad).then(report::prose(objection.hint), " "));
  print(page);
}

}  // namespace adjutant::cli
