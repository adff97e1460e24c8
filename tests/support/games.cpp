#include "support/games.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/umpire/ruling.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant::test {

GamePtr game_of(const std::string& text) {
  return stack_of({{"game.rules", text}});
}

GamePtr stack_of(const Texts& files, const std::vector<std::string>& beside) {
  std::vector<std::string> paths{files.back().first};
  paths.insert(paths.end(), beside.begin(), beside.end());
  return Game::load(paths, MemoryFiles({files.begin(), files.end()}));
}

std::vector<Setting> settings_of(const std::string& settings) {
  std::vector<Setting> parsed;
  for (const std::string_view setting : split(settings, ';')) {
    if (!trimmed(setting).empty()) parsed.push_back(parse_setting(setting));
  }
  return parsed;
}

std::string ask(const GamePtr& game, const std::string& query, const std::string& settings) {
  try {
    const Query compiled = game->query(query);
    const Ruling ruling = rule_on(*game, *compiled.rule, read_situation(*game, settings_of(settings)));
    if (ruling.value.is_known()) return to_text(ruling.value, ruling.type);
    if (ruling.value.is_fault()) {
      const Diagnostic& fault = ruling.value.fault().finding;
      return fmt::format("{} in {}", to_text(fault.code), fault.name);
    }
    const Missing missing = ruling.value.missing();
    std::vector<std::string> parts;
    if (!missing.needs.empty()) parts.push_back(fmt::format("needs {}", fmt::join(missing.needs, ", ")));
    if (!missing.not_given.empty())
      parts.push_back(fmt::format("not given {}", fmt::join(missing.not_given, ", ")));
    return fmt::format("{}", fmt::join(parts, "; "));
  } catch (const Refusal& refusal) {
    return fmt::format("refused: {}", to_text(refusal.diagnostics.front().code));
  }
}

std::string errors_of(const std::string& text) {
  return stack_errors_of({{"game.rules", text}});
}

std::string stack_errors_of(const Texts& files, const std::vector<std::string>& beside) {
  std::vector<std::string> errors;
  try {
    stack_of(files, beside);
  } catch (const Refusal& refusal) {
    for (const Diagnostic& error : refusal.diagnostics) {
      const Span place = error.place.span;
      errors.push_back(fmt::format("{} at {}:{}", to_text(error.code),
                                   place.file != nullptr ? place.file->path() : "", place.position().line));
    }
  }
  return fmt::format("{}", fmt::join(errors, "; "));
}

}  // namespace adjutant::test
