#include "service/arguments/help.hpp"

#include <algorithm>

#include "base/source/text.hpp"

namespace adjutant::service {
namespace {

using report::Page;
using report::prose;
using report::Text;
using report::Tone;

void write_heading(Page& page, std::string_view heading) {
  page.gap();
  page.line({heading, Tone::strong});
}

Text typed(const Example& example) {
  return Text("adjutant ", Tone::code) + Text(example.words, Tone::code);
}

}  // namespace

void write_help(Page& page, const Commands& commands) {
  page.paragraph(Text("Adjutant", Tone::strong) + introduction);
  write_heading(page, "Commands");
  std::size_t width = 0;
  for (const Command& command : commands) width = std::max(width, command.name.size() + 2);
  for (const Command& command : commands) {
    page.hanging("  " + Text(command.name, Tone::strong).padded(width), command.summary);
    page.line(report::spaces(width + 4) + typed(command.examples.front()));
  }
  page.gap();
  page.paragraph(
      prose("`adjutant COMMAND --help` tells more, `adjutant --version` gives the version, and "
            "`adjutant --notices` the licences of the libraries inside it. Every command takes `--json`."));
  write_heading(page, "Exit status");
  std::vector<report::Row> exits;
  exits.reserve(exit_meanings.size());
  for (const std::string_view meaning : exit_meanings)
    exits.push_back({std::to_string(exits.size()), meaning});
  page.columns(exits, 2);
}

void write_help(Page& page, const Command& command) {
  page.paragraph(command.summary);
  write_heading(page, "Usage");
  for (const std::string_view form : command.forms)
    page.line(Text("  adjutant ") + command.name + " " + form);
  for (const std::string_view paragraph : split(command.details, '\n')) {
    page.gap();
    page.paragraph(prose(paragraph));
  }
  write_heading(page, "Options");
  std::vector<report::Row> rows;
  for (const Option& option : options_of(command)) {
    rows.push_back({Text(option.name, Tone::code).then(option.value, " "),
                    prose(option.help) + (option.repeats ? " It may be repeated." : "")});
  }
  page.columns(rows, 2);
  write_heading(page, "Examples");
  for (const Example& example : command.examples) {
    page.paragraph(example.purpose, 2);
    page.line("    " + typed(example));
  }
}

}  // namespace adjutant::service
