#include "service/app/workbench.hpp"

#include <filesystem>
#include <map>

#include "service/app/site.hpp"
#include "service/core/commands.hpp"
#include "service/core/page_file.hpp"

namespace adjutant::embedded {
std::string_view workbench_html(), workbench_json(), workbench_js();
}  // namespace adjutant::embedded

namespace adjutant::web {
namespace {

namespace fs = std::filesystem;

WorkbenchParts embedded_workbench() {
#ifdef ADJUTANT_HAS_WORKBENCH
  return {embedded::workbench_html(), embedded::workbench_json(), embedded::workbench_js()};
#else
  refuse(Code::usage, {}, "This copy of Adjutant was built without the engine that the workbench holds.",
         "In a checkout, `./run workbench` installs Emscripten and builds the engine.\n"
         "With CMake alone, install Emscripten, run `npm ci` in interpreter/web, and configure with "
         "`-DADJUTANT_ENGINE=ON`.");
#endif
}

std::vector<const SourceFile*> sources_in(const Stack& stack) {
  std::vector<const SourceFile*> sources;
  for (const auto& file : stack.files) {
    // It amends or uses a file that cannot be had.
    for (const Diagnostic& error : file->errors) {
      if (error.code == Code::file) throw Refusal(error);
    }
    sources.push_back(file->source.get());
  }
  for (const SourcePtr& chart : stack.charts) sources.push_back(chart.get());
  return sources;
}

/// The work that a workbench opens with: the first file, and all that any of them leads to but the bundled
/// games. Paths start from the nearest folder that holds them all. Throws a Refusal if a file is missing, but
/// not for errors, which the workbench is there to mend.
report::Json handout_json(service::Workspace& workspace, const std::vector<std::string>& paths) {
  const service::Storage& disk = workspace.files();
  const auto whole = [&](const std::string& path) {
    return (fs::path(disk.whole_path(".")) / path).lexically_normal();
  };
  std::map<fs::path, std::string> texts;
  for (const std::string& path : paths) {
    const auto stack = workspace.stack({path});
    if (!stack->errors.empty()) throw Refusal(stack->errors);
    for (const SourceFile* source : sources_in(*stack)) {
      if (disk.read(source->path())) texts.emplace(whole(source->path()), source->text());
    }
  }

  fs::path folder = texts.empty() ? fs::path() : texts.begin()->first.parent_path();
  for (const auto& text : texts) {
    while (folder.has_relative_path() && *text.first.lexically_relative(folder).begin() == "..")
      folder = folder.parent_path();
  }
  report::Json files = report::Json::object();
  for (const auto& text : texts)
    files.set(text.first.lexically_relative(folder).generic_string(), text.second);
  const fs::path first = whole(paths.front());
  const fs::path top =
      texts.contains(first) ? first.lexically_relative(folder) : fs::path(paths.front()).lexically_normal();
  return report::Json::object().set("top", top.generic_string()).set("files", files);
}

}  // namespace

service::Reply write_workbench(const service::Request& request, const service::Context& context,
                               const WorkbenchParts& parts) {
  const auto page = [&](std::string_view head) {
    const std::string handout =
        request.words.empty() ? "" : script_safe(handout_json(context.workspace, request.words));
    return filled(parts.page, {{"head", std::string(head)}, {"handout", handout}});
  };
  if (names_folder(request.text(service::output_option), context.files())) {
    return site_reply(
        request, context, site_of(page(manifest_link), std::string(parts.manifest), parts.offline),
        "Adjutant's workbench",
        "Put the folder on a web site. Once a browser has opened it there, it needs no network.");
  }
  const std::string path = service::page_path(request, context.files());
  return service::page_reply(path, page(""), "Open it in a browser. It needs no network.");
}

}  // namespace adjutant::web

namespace adjutant::service {

Command workbench_command() {
  return {
      .name = "workbench",
      .forms = {"[FILE ...] -o PAGE", "[FILE ...] -o FOLDER"},
      .summary = "Write, check and compare rules in a browser.",
      .details =
          "It writes one HTML file that holds all of Adjutant, and needs nothing installed and no network. "
          "There a player changes a rule by clicking on it, and sees what that breaks and what it does to "
          "the odds. It opens on the first FILE, if there is one, and holds the others too.\n"
          "With a folder after `-o`, it writes a web site, from which a browser can install it.",
      .options = {output_option},
      .examples = {{"Make the workbench:", "workbench -o adjutant.html"},
                   {"Hand the club its own rules:", "workbench hill-fight/club.rules -o club.html"}},
      .run = [](const Request& request, const Context& context) {
        return web::write_workbench(request, context, web::embedded_workbench());
      }};
}

}  // namespace adjutant::service
