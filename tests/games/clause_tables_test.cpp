#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/source/text.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

using nlohmann::json;

json answer_to(const std::string& words) {
  return json::parse(Scratch().run("adjutant --json " + words).text);
}

std::set<std::string> ids_in(const json& game) {
  std::set<std::string> ids;
  for (const json& file : game["files"]) {
    const json shown = answer_to("show " + file["file"].get<std::string>());
    for (const json& declaration : shown["declarations"]) {
      ids.insert(declaration["id"].get<std::string>());
      for (const json& part : declaration["parts"]) ids.insert(part.value("id", ""));
    }
  }
  return ids;
}

TEST_CASE("Each clause of a game's source leads to ids that the game has") {
  const json listed = answer_to("list");
  std::size_t tables = 0;
  for (const json& game : listed["games"]) {
    const std::filesystem::path path = fmt::format("rules/{}/clauses.md", game["name"].get<std::string>());
    if (!exists(path)) continue;
    ++tables;
    const std::set<std::string> ids = ids_in(game);
    const std::string table = read_file(path);
    std::set<std::string_view> clauses;
    for (const std::string_view row : split(table, '\n')) {
      if (!row.starts_with("| ") || row.starts_with("| Clause ")) continue;
      INFO(path.string() << ": " << row);
      const auto pieces = split(row, '`');
      CHECK(clauses.insert(pieces.front()).second);
      CHECK(pieces.size() >= 3);
      for (std::size_t quoted = 1; quoted < pieces.size(); quoted += 2)
        CHECK(ids.contains(std::string(pieces[quoted])));
    }
    CHECK(table.find(fmt::format("The source has {} clauses", clauses.size())) != std::string::npos);
  }
  CHECK(tables == 5);
}

}  // namespace
}  // namespace adjutant::test
