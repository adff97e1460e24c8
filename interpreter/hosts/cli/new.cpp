#include <fmt/format.h>

#include <filesystem>

#include "base/source/text.hpp"
#include "hosts/cli/output_file.hpp"
#include "hosts/cli/question.hpp"
#include "hosts/cli/terminal.hpp"
#include "service/author/starter.hpp"

namespace adjutant::cli {
namespace {

constexpr Option amends_option{"--amends", "FILE", "Start a variant of these rules, not a game of its own.",
                               true};
constexpr Option errata_option{"--errata", "", "Make it an errata file. So does `errata` in its name."};

/// A path in a rule file starts from that file's folder, unless it names a bundled game.
std::string as_seen_from(const std::string& file, const std::string& path) {
  namespace fs = std::filesystem;
  const bool is_on_disk = DiskFiles().read(path).has_value();
  std::string seen = is_on_disk && fs::path(path).is_relative()
                         ? (fs::relative(fs::absolute(path).parent_path(), fs::absolute(file).parent_path()) /
                            fs::path(path).filename())
                               .lexically_normal()
                               .generic_string()
                         : path;
  if (plain(seen).find_first_of("\"\\\n") != std::string::npos) {
    refuse(
        Code::file, {},
        fmt::format("A rule file cannot name `{}`, since that holds a quotation mark or a backslash.", seen),
        "Rename it first.");
  }
  return seen;
}

std::string starting_text(const Request& request, const std::string& path) {
  const std::string title = author::title_for(path);
  const std::vector<std::string> amended = request.all(amends_option);
  if (amended.empty()) return author::starting_ruleset(title);
  const GamePtr game = Game::load(amended, DiskFiles());
  author::LayerPlan plan{title,
                         request.has(errata_option) || folded(title).find("errata") != std::string::npos};
  for (const std::string& lower : amended) plan.amends.push_back(as_seen_from(path, lower));
  return author::starting_layer(plan, *game);
}

Exit run_new(const Request& request) {
  const std::string& word = request.words[0];
  const std::filesystem::path named(word);
  if (!names_rule_file(word) && (named.has_extension() || !named.has_filename()))
    request.misused(fmt::format("The name of a rule file ends in `.rules`, and `{}` does not.", word));
  if (request.has(errata_option) && !request.has(amends_option))
    request.misused("Errata amend something. Say what, with `--amends FILE`.");
  const std::string path = names_rule_file(word) ? word : word + ".rules";
  write_new_file(path, starting_text(request, path));
  answer(
      request, [&] { return report::Json::object().set("status", "ok").set("file", path); },
      [&](report::Page& page) {
        page.line("Wrote " + path +
                  ". Open it in a text editor. To have it checked each time that you save:");
        page.line({"  " + report::command_line("check", {path}, "", {}) + " --watch", report::Tone::code});
      });
  return Exit::fine;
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

}  // namespace adjutant::cli
