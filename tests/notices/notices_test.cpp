#include <nlohmann/json.hpp>
#include <set>

#include "base/source/text.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

namespace fs = std::filesystem;

void add_first_arguments(std::set<std::string>& names, const std::string& text, const std::string& call) {
  for (auto at = text.find(call); at != std::string::npos; at = text.find(call, at)) {
    at += call.size();
    names.insert(text.substr(at, text.find_first_of(" )", at) - at));
  }
}

/// CodeMirror comes as many packages, under one notice.
std::string family_of(const std::string& package) {
  return package.starts_with("@codemirror/") || package.starts_with("@lezer/") ? "CodeMirror" : package;
}

/// What the build of the product asks CMake or npm for.
std::set<std::string> dependencies() {
  std::vector<fs::path> files{"CMakeLists.txt"};
  for (auto entry = fs::recursive_directory_iterator("interpreter"); entry != fs::end(entry); ++entry) {
    if (entry->path().filename() == "node_modules") entry.disable_recursion_pending();
    files.push_back(entry->path());
  }
  std::set<std::string> names;
  for (const fs::path& file : files) {
    if (file.filename() == "CMakeLists.txt" || file.extension() == ".cmake") {
      add_first_arguments(names, read_file(file), "find_package(");
      add_first_arguments(names, read_file(file), "pkg_check_modules(");
    } else if (file.filename() == "package.json") {
      const auto packages =
          nlohmann::json::parse(read_file(file)).value("dependencies", nlohmann::json::object());
      for (const auto& package : packages.items()) names.insert(family_of(package.key()));
    }
  }
  for (const char* tool : {"PkgConfig", "Threads"}) names.erase(tool);
  return names;
}

TEST_CASE("Each library that the product is built with has its notice") {
  const std::string notices = folded(read_file("NOTICES"));
  const std::set<std::string> names = dependencies();
  CHECK(names.contains("pegtl"));
  for (const std::string& name : names) {
    INFO(name);
    CHECK(notices.find("\n  " + folded(replace_all(name, "_", "/")) + " ") != std::string::npos);
  }
}

}  // namespace
}  // namespace adjutant::test
