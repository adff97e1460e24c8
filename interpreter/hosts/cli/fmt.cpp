#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/source/text.hpp"
#include "grammar/formatter.hpp"
#include "hosts/cli/output_file.hpp"
#include "hosts/cli/question.hpp"
#include "hosts/cli/terminal.hpp"
#include "render/report/findings.hpp"

namespace adjutant::cli {
namespace {

constexpr Option check_layout_option{"--check", "",
                                     "Change nothing, and exit with 1 if a file is not laid out."};

/// The file itself, or the rule files in a folder and beneath it. Hidden folders are left alone.
std::vector<std::string> rule_files_at(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<std::string> paths;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (names_rule_file(entry->path().string()) && !entry->is_directory()) {
      paths.push_back(entry->path().lexically_normal().string());
    }
  }
  if (error)
    refuse(Code::file, {}, fmt::format("I cannot read all of the folder `{}`: {}.", path, error.message()));
  if (paths.empty()) refuse(Code::file, {}, fmt::format("There are no `.rules` files in `{}`.", path));
  std::sort(paths.begin(), paths.end());
  return paths;
}

/// Says whether the file was out of shape.
bool lay_out_file(const std::string& path, bool may_write) {
  if (!names_rule_file(path))
    refuse(Code::file, {}, fmt::format("I lay out only `.rules` files, and `{}` is not one.", path));
  const std::optional<FoundFile> file = DiskFiles().read(path);
  if (!file) refuse(Code::file, {}, fmt::format("I cannot find `{}`.", path));
  const std::string text = syntax::formatted(SourceFile::make(path, file->bytes));
  if (text == file->bytes) return false;
  if (may_write) write_file(path, text);
  return true;
}

Exit run_fmt(const Request& request) {
  const bool may_write = !request.has(check_layout_option);
  std::vector<std::string> paths;
  for (const std::string& word : request.words) {
    for (std::string& path : rule_files_at(word)) paths.push_back(std::move(path));
  }
  std::vector<std::string> changed;
  Diagnostics findings;
  for (const std::string& path : paths) {
    try {
      if (lay_out_file(path, may_write)) changed.push_back(path);
    } catch (const Refusal& refusal) {
      findings.insert(findings.end(), refusal.diagnostics.begin(), refusal.diagnostics.end());
    }
  }
  const auto json = [&] {
    return report::Json::object()
        .set("status", findings.empty() ? "ok" : "error")
        .set("changed", changed)
        .set("findings", report::findings_json(findings));
  };
  answer(request, json, [&](report::Page& page) {
    report::write_findings(page, findings);
    page.gap();
    for (const std::string& path : changed)
      page.line(may_write ? "Laid out " + path : path + " is not laid out");
    if (changed.empty() && findings.empty()) page.line(counted(paths.size(), "file") + " laid out already.");
    if (!changed.empty() && !may_write)
      page.paragraph(report::prose("Leave out `--check`, and I will do it."));
  });
  if (!findings.empty()) return Exit::could_not_run;
  return may_write || changed.empty() ? Exit::fine : Exit::found;
}

}  // namespace

Command fmt_command() {
  return {.name = "fmt",
          .forms = {"FILE ...", "FOLDER"},
          .summary = "Lay rule files out neatly.",
          .details =
              "It indents, spaces and aligns tables in one way, and keeps your comments and your own line "
              "breaks. "
              "It replaces a file only after making sure that it still says the same.",
          .options = {check_layout_option},
          .examples = {{"Tidy one file:", "fmt club.rules"},
                       {"Is every file in this folder tidy?", "fmt --check ."}},
          .least_words = 1,
          .run = run_fmt};
}

}  // namespace adjutant::cli
