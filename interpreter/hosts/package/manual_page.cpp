#include <fmt/format.h>

#include "base/source/text.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/package/describe.hpp"
#include "service/arguments/help.hpp"

namespace adjutant::package {
namespace {

/// As it is typed, so that it can be copied from the page.
std::string roff_code(std::string_view text) {
  std::string result = replace_all(text, "\\", "\\e");
  result = replace_all(result, "-", "\\-");
  return "\\&" + replace_all(result, "'", "\\(aq");
}

/// What stands in backticks is bold.
std::string roff_prose(std::string_view text) {
  std::string result = "\\&";
  bool is_code = false;
  for (const std::string_view part : split(text, '`')) {
    result += is_code ? "\\fB" + roff_code(part) + "\\fR" : replace_all(part, "\\", "\\e");
    is_code = !is_code;
  }
  return result + "\n";
}

std::string roff_option(const service::Option& option) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}{}", roff_code(option.name), roff_code(option.value),
                     roff_prose(option.help), option.repeats ? "It may be repeated.\n" : "");
}

std::string roff_command(const service::Command& command) {
  std::string text = fmt::format(".SS {}\n{}.PP\n.nf\n", command.name, roff_prose(command.summary));
  for (const std::string_view form : command.forms)
    text += fmt::format("\\fBadjutant {}\\fR {}\n", command.name, roff_code(form));
  text += ".fi\n";
  for (const std::string_view paragraph : split(command.details, '\n'))
    text += ".PP\n" + roff_prose(paragraph);
  for (const service::Option& option : command.options) text += roff_option(option);
  for (const service::Example& example : command.examples)
    text += fmt::format(".PP\n{}.RS 4\n\\fBadjutant {}\\fR\n.RE\n", roff_prose(example.purpose),
                        roff_code(example.words));
  return text;
}

}  // namespace

std::string manual_page() {
  std::string page = fmt::format(R"(.\" -*- coding: UTF-8 -*-
.TH ADJUTANT 1 "" "Adjutant {}" "User Commands"
.nh
.ad l
.SH NAME
adjutant \- an umpire for wargame rules
.SH SYNOPSIS
\fBadjutant\fR \fICOMMAND\fR [\fIWORD\fR ...] [\fIOPTION\fR ...]
.SH DESCRIPTION
Adjutant{}
.SH OPTIONS
Every command takes these.
)",
                                 service::version(), service::introduction);
  page += roff_option(service::json_option) + roff_option(service::help_option) +
          roff_option({"--version", "", "Give the version."}) + ".SH COMMANDS\n";
  for (const service::Command& command : cli::commands()) page += roff_command(command);
  page += ".SH EXIT STATUS\n";
  for (std::size_t status = 0; status < service::exit_meanings.size(); ++status)
    page += fmt::format(".TP\n{}\n{}", status, roff_prose(service::exit_meanings[status]));
  return page + R"(.SH ENVIRONMENT
.TP
.B NO_COLOR
Unless it is empty, nothing is printed in colour.
.SH FILES
Under the folder that Adjutant is installed in, such as \fI/usr\fR:
.TP
.I share/doc/adjutant
The manual, which teaches the rules language.
.TP
.I share/adjutant
Copies of the bundled games and of the standard library, to read and to start from.
)";
}

}  // namespace adjutant::package
