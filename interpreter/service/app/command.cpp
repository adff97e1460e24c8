#include <fmt/format.h>

#include "service/app/app.hpp"
#include "service/core/commands.hpp"
#include "service/core/page_file.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

/// A name without an ending is a folder's, unless a file has it.
bool names_folder(const std::string& path, const Storage& files) {
  const Storage::Sort sort = files.what_is(path);
  const bool has_ending = path.find('.', path.find_last_of("/\\") + 1) != std::string::npos;
  return !path.empty() && (sort == Storage::Sort::folder || (sort == Storage::Sort::nothing && !has_ending));
}

/// A site that Adjutant wrote is renewed. Each of its files says so near its start.
void require_own(const std::string& path, const Storage& files) {
  constexpr std::size_t start = 600;
  const auto old = files.read(path);
  if (!old || old->bytes.substr(0, start).find("Adjutant's phone page") != std::string::npos) return;
  refuse(Code::file, {},
         fmt::format("`{}` is there already and is not Adjutant's, so it was left alone.", path),
         "Give `-o` a folder of its own.");
}

Reply write_site(const Request& request, const Context& context, const std::string& folder) {
  const report::Paths paths = paths_of(request, context, request.words[0]);
  std::vector<MadeFile> made;
  for (auto& file : web::app_site(*context.workspace.game(paths), paths, context.files())) {
    const std::string path = folder + (folder.ends_with('/') ? "" : "/") + file.first;
    if (request.keeps_files) require_own(path, context.files());
    made.push_back({MadeFile::Sort::in_folder, path, std::move(file.second)});
  }
  return {PageResult{folder,
                     "Put the folder on a web site. Once a phone has opened it there, it needs no network."},
          std::move(made)};
}

Reply run_app(const Request& request, const Context& context) {
  if (names_folder(request.text(output_option), context.files()))
    return write_site(request, context, request.text(output_option));
  const std::string path = page_path(request, context.files());
  const report::Paths paths = paths_of(request, context, request.words[0]);
  return page_reply(path, web::app_page(*context.workspace.game(paths), paths, context.files()),
                    "Open it in a browser, or send it to a phone. It needs no network.");
}

}  // namespace

Command app_command() {
  return {
      .name = "app",
      .forms = {"FILE -o PAGE", "FILE -o FOLDER"},
      .summary = "Make an umpire for a phone, which works offline.",
      .details =
          "It writes one HTML file that holds the rules and Adjutant's own engine. A player picks a "
          "question, taps in the situation, and sees the ruling, its reasons and the odds. Each errata "
          "file and variant that goes into the page can be switched off there.\n"
          "With a folder after `-o`, it writes the page for a web site, from which a phone can install it.",
      .options = {output_option, with_option, as_of_option},
      .examples = {{"Put the club's rules and the errata in a pocket:",
                    "app hill-fight/club.rules --with hill-fight/errata.rules -o game.html"}},
      .least_words = 1,
      .most_words = 1,
      .run = run_app};
}

}  // namespace adjutant::service
