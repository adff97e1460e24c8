#include <fmt/format.h>

#include <filesystem>

#include "base/source/text.hpp"
#include "service/authoring/starter.hpp"
#include "service/core/commands.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

constexpr Option amends_option{"--amends", "FILE", "Start a variant of these rules, not a game of its own.",
                               true};
constexpr Option errata_option{"--errata", "", "Make it an errata file. So does `errata` in its name."};

/// A path in a rule file starts from that file's folder, unless it names a bundled game.
std::string as_seen_from(const Storage& files, const std::string& file, const std::string& path) {
  namespace fs = std::filesystem;
  const auto folder_of = [&](const fs::path& inner) {
    return fs::path(files.whole_path(inner.parent_path().generic_string()));
  };
  std::string seen = path;
  if (files.read(path) && fs::path(path).is_relative()) {
    const fs::path way = folder_of(path).lexically_relative(folder_of(file));
    seen = (way / fs::path(path).filename()).lexically_normal().generic_string();
  }
  if (plain(seen).find_first_of("\"\\\n") != std::string::npos) {
    refuse(
        Code::file, {},
        fmt::format("A rule file cannot name `{}`, since that holds a quotation mark or a backslash.", seen),
        "Rename it first.");
  }
  return seen;
}

std::string starting_text(const Request& request, const Context& context, const std::string& path) {
  const std::string title = title_for(path);
  const std::vector<std::string> amended = request.all(amends_option);
  if (amended.empty()) return starting_ruleset(title);
  const GamePtr game = context.workspace.game(amended);
  LayerPlan plan{title, request.has(errata_option) || folded(title).find("errata") != std::string::npos};
  for (const std::string& lower : amended) plan.amends.push_back(as_seen_from(context.files(), path, lower));
  return starting_layer(plan, *game);
}

struct NewFileResult {
  std::string path;

  Exit exit() const { return Exit::fine; }
  report::Json json() const { return report::Json::object().set("status", "ok").set("file", path); }
  std::string text(const report::Look& look) const {
    return on_page(look, [&](report::Page& page) {
      page.line("Wrote " + path + ". Open it in a text editor. To have it checked each time that you save:");
      page.line({"  " + report::command_line("check", {path}, "", {}) + " --watch", report::Tone::code});
    });
  }
};

Reply run_new(const Request& request, const Context& context) {
  const std::string& word = request.words[0];
  const std::filesystem::path named(word);
  if (!names_rule_file(word) && (named.has_extension() || !named.has_filename()))
    request.misused(fmt::format("The name of a rule file ends in `.rules`, and `{}` does not.", word));
  if (request.has(errata_option) && !request.has(amends_option))
    request.misused("Errata amend something. Say what, with `--amends FILE`.");
  const std::string path = names_rule_file(word) ? word : word + ".rules";
  return {NewFileResult{path}, {{MadeFile::Sort::fresh, path, starting_text(request, context, path)}}};
}

}  // namespace

Command new_command() {
  return {
      .name = "new",
      .forms = {"FILE", "LAYER --amends FILE"},
      .summary = "Start a game, a house rule or an errata file.",
      .details =
          "Alone, it writes a small game to build on. With `--amends`, it writes a layer whose comments hold "
          "amendments to that game's own rules, ready to use. It never writes over a file.",
      .options = {amends_option, errata_option},
      .examples = {{"Start your club's house rules:", "new our-club.rules --amends hill-fight/base.rules"},
                   {"Start a game of your own:", "new skirmish.rules"}},
      .least_words = 1,
      .most_words = 1,
      .run = run_new};
}

}  // namespace adjutant::service
