// The rules of an earlier day are named by the files that were on top then, so that every command, and every
// command that one suggests, takes them as it would any others.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/source/text.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

bool is_date(const std::string& text) {
  constexpr std::string_view form = "0000-00-00";
  const auto fits = [](char c, char wanted) { return wanted == '0' ? c >= '0' && c <= '9' : c == wanted; };
  if (!std::equal(text.begin(), text.end(), form.begin(), form.end(), fits)) return false;
  const auto part = [&](std::size_t at, std::size_t size) { return std::stoi(text.substr(at, size)); };
  return (std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2)).ok();
}

/// By place in Stack::layers.
std::vector<bool> layers_after(const Stack& stack, const std::string& day) {
  std::vector<bool> is_later;
  for (const Layer& layer : stack.layers) {
    const bool is_on_later = std::any_of(layer.amends.begin(), layer.amends.end(),
                                         [&](std::size_t lower) -> bool { return is_later[lower]; });
    is_later.push_back(is_on_later || (layer.header() && layer.header()->date > day));
  }
  return is_later;
}

/// A bundled layer is named by a path that a file of the user's own may have too.
void require_same_file(const Storage& files, const Layer& layer) {
  const std::optional<FoundFile> found = files.read(layer.path());
  if (!found || SourceFile::make(found->path, found->bytes)->text() == layer.files.front()->source->text())
    return;
  refuse(
      Code::file, {},
      fmt::format("The rules of that day end with the bundled `{}`, which a file here hides.", layer.path()),
      "Run this from another folder.");
}

}  // namespace

report::Paths paths_in_force(const Request& request, const Context& context, const report::Paths& paths) {
  if (!request.has(as_of_option)) return paths;
  const std::string day = plain(request.text(as_of_option));
  if (!is_date(day))
    request.misused(fmt::format("`{}` is no date.", day),
                    "Write the year, the month, then the day: 2016-05-21.");
  const auto stack = context.workspace.stack(paths);
  // Loading them says what is wrong.
  if (!stack->errors.empty()) return paths;
  const std::vector<bool> is_later = layers_after(*stack, day);
  report::Paths kept;
  std::vector<bool> is_seen(is_later.size());
  for (std::vector<std::size_t> waiting(stack->roots.rbegin(), stack->roots.rend()); !waiting.empty();) {
    const std::size_t place = waiting.back();
    const Layer& layer = stack->layers[place];
    waiting.pop_back();
    if (is_seen[place]) continue;
    is_seen[place] = true;
    if (is_later[place]) {
      waiting.insert(waiting.end(), layer.amends.rbegin(), layer.amends.rend());
    } else {
      require_same_file(context.files(), layer);
      kept.push_back(layer.path());
    }
  }
  if (kept.empty())
    request.misused(fmt::format("On {}, there were no rules yet: `{}` and all beneath it came later.", day,
                                paths.front()),
                    "Give a later day.");
  return kept;
}

}  // namespace adjutant::service
