#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/source/text.hpp"
#include "grammar/formatter.hpp"
#include "render/report/findings.hpp"
#include "service/core/commands.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

constexpr Option check_layout_option{"--check", "",
                                     "Change nothing, and exit with 1 if a file is not laid out."};

/// Hidden folders are left alone.
void add_rule_files_in(const Storage& files, const std::string& folder, std::vector<std::string>& paths) {
  for (const std::string& name : files.names_in(folder)) {
    if (name.starts_with('.')) continue;
    std::string path = (std::filesystem::path(folder) / name).lexically_normal().generic_string();
    if (files.what_is(path) == Storage::Sort::folder) {
      add_rule_files_in(files, path, paths);
    } else if (names_rule_file(path)) {
      paths.push_back(std::move(path));
    }
  }
}

/// The file itself, or the rule files in a folder and beneath it.
std::vector<std::string> rule_files_at(const Storage& files, const std::string& path) {
  if (files.what_is(path) != Storage::Sort::folder) return {path};
  std::vector<std::string> paths;
  add_rule_files_in(files, path, paths);
  if (paths.empty()) refuse(Code::file, {}, fmt::format("There are no `.rules` files in `{}`.", path));
  std::sort(paths.begin(), paths.end());
  return paths;
}

/// How a file was saved is its editor's business, and no part of its layout.
std::string saved_like(std::string_view original, const std::string& text) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  const std::size_t first_end = std::min(original.find_first_of("\r\n"), original.size());
  return std::string(original.starts_with(byte_order_mark) ? byte_order_mark : "") +
         (original.substr(first_end).starts_with("\r\n") ? replace_all(text, "\n", "\r\n") : text);
}

/// Nothing if the file is in shape.
std::optional<std::string> laid_out(const Storage& files, const std::string& path) {
  if (!names_rule_file(path))
    refuse(Code::file, {}, fmt::format("I lay out only `.rules` files, and `{}` is not one.", path));
  const std::optional<FoundFile> file = files.read(path);
  if (!file) refuse(Code::file, {}, fmt::format("I cannot find `{}`.", path));
  const SourcePtr source = SourceFile::make(path, file->bytes);
  const std::string text = syntax::formatted(source);
  return text == source->text() ? std::nullopt : std::optional(saved_like(file->bytes, text));
}

struct LayoutResult {
  bool may_write = true;
  std::size_t file_count = 0;
  std::vector<std::string> changed;
  Diagnostics findings;

  Exit exit() const {
    if (!findings.empty()) return Exit::could_not_run;
    return may_write || changed.empty() ? Exit::fine : Exit::found;
  }
  report::Json json() const {
    return report::Json::object()
        .set("status", findings.empty() ? "ok" : "error")
        .set("changed", changed)
        .set("findings", report::findings_json(findings));
  }
  std::string text(const report::Look& look) const {
    return on_page(look, [&](report::Page& page) {
      report::write_findings(page, findings);
      page.gap();
      for (const std::string& path : changed)
        page.line(may_write ? "Laid out " + path : path + " is not laid out");
      if (changed.empty() && findings.empty()) page.line(counted(file_count, "file") + " laid out already.");
      if (!changed.empty() && !may_write)
        page.paragraph(report::prose("Leave out `--check`, and I will do it."));
    });
  }
};

Reply run_fmt(const Request& request, const Context& context) {
  std::vector<std::string> paths;
  for (const std::string& word : request.words) {
    for (std::string& path : rule_files_at(context.files(), word)) {
      if (std::find(paths.begin(), paths.end(), path) == paths.end()) paths.push_back(std::move(path));
    }
  }
  LayoutResult result{!request.has(check_layout_option), paths.size()};
  std::vector<MadeFile> rewritten;
  for (const std::string& path : paths) {
    try {
      std::optional<std::string> text = laid_out(context.files(), path);
      if (!text) continue;
      if (result.may_write && request.keeps_files) context.files().require_writable(path);
      if (result.may_write) rewritten.push_back({MadeFile::Sort::rewritten, path, std::move(*text)});
      result.changed.push_back(path);
    } catch (const Refusal& refusal) {
      result.findings.insert(result.findings.end(), refusal.diagnostics.begin(), refusal.diagnostics.end());
    }
  }
  return {std::move(result), std::move(rewritten)};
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

}  // namespace adjutant::service
