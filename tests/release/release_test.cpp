// What each release promised, as that release answered it. Nothing in a release's folder is ever refreshed.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

const std::vector<std::string> releases{"1.0.0", "1.1.0"};

fs::path folder_of(const std::string& release) {
  return fs::absolute("tests/release") / release;
}

bool keeps(const json& promised, const json& actual, const std::string& key = {});

bool keeps_list(const json& promised, const json& actual, const std::string& key) {
  static const std::set<std::string> ordered{"outcomes", "cases", "rows", "value", "comparisons"};
  static const std::set<std::string> whole{"needs",   "not_given",  "clauses", "rulings",
                                           "changed", "all_causes", "changes"};
  if (ordered.contains(key))
    return std::equal(promised.begin(), promised.end(), actual.begin(), actual.end(),
                      [](const json& before, const json& now) { return keeps(before, now); });
  if (whole.contains(key) && promised.size() != actual.size()) return false;
  return std::all_of(promised.begin(), promised.end(), [&](const json& before) {
    return std::any_of(actual.begin(), actual.end(), [&](const json& now) { return keeps(before, now); });
  });
}

/// A later release may add fields, and items to the lists that were never said to be whole.
bool keeps(const json& promised, const json& actual, const std::string& key) {
  if (promised.is_array()) return actual.is_array() && keeps_list(promised, actual, key);
  if (!promised.is_object() || key == "assumed" || key == "only_when") return promised == actual;
  for (const auto& field : promised.items())
    if (!actual.contains(field.key()) || !keeps(field.value(), actual[field.key()], field.key()))
      return false;
  return true;
}

/// `rulings.old.given` is there if any of the rulings has it.
bool has_field(const json& actual, const std::string& path) {
  if (actual.is_array())
    return std::any_of(actual.begin(), actual.end(), [&](const json& item) { return has_field(item, path); });
  const std::size_t dot = path.find('.');
  const std::string key = path.substr(0, dot);
  return actual.contains(key) && (dot == std::string::npos || has_field(actual[key], path.substr(dot + 1)));
}

TEST_CASE("Released commands keep their exit status and their JSON, on released files") {
  const std::string release = GENERATE(from_range(releases));
  const Scratch scratch;
  fs::copy(folder_of(release) / "files", scratch.path(), fs::copy_options::recursive);
  std::istringstream lines(read_file(folder_of(release) / "commands.jsonl"));
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    const json promise = json::parse(line);
    write_file(scratch.path() / "input", promise.contains("input") ? promise["input"].dump() + "\n" : "");
    const Output output = scratch.run("adjutant " + promise["words"].get<std::string>() + " --json <input");
    INFO(promise["words"] << "\npromised " << promise["values"] << "\nbut got "
                          << output.text.substr(0, 3000));
    CHECK(output.exit == promise["exit"].get<int>());
    const json answer = json::parse(output.text);
    CHECK(keeps(promise["values"], answer));
    for (const json& field : promise["fields"]) {
      INFO(field);
      CHECK(has_field(answer, field.get<std::string>()));
    }
  }
  CHECK(count > 50);
}

TEST_CASE("A program written against a released header prints what it did") {
  const std::string release = GENERATE(from_range(releases));
  const Scratch scratch;
  fs::copy(folder_of(release) / "files", scratch.path(), fs::copy_options::recursive);
  const Output output = scratch.run("program_" + release);
  CHECK(output.exit == 0);
  CHECK(output.text == read_file(folder_of(release) / "program.txt"));
}

TEST_CASE("A layer that names every id and fact of a released game still applies") {
  const std::string release = GENERATE(from_range(releases));
  const Scratch scratch;
  // A release's layers name what it added, and amend those of the release before.
  fs::copy("tests/release", scratch.path(), fs::copy_options::recursive);
  std::size_t count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(scratch.path() / release / "names")) {
    if (!entry.path().filename().string().starts_with("over-")) continue;
    const Output output = scratch.run("adjutant eval " + entry.path().string() + " 1 2>&1");
    INFO(output.text);
    CHECK(output.exit == 0);
    ++count;
  }
  CHECK(count >= 17);
}

}  // namespace
}  // namespace adjutant::test
