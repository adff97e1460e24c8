// To write what the commands of one page now print into that page:
//   ADJUTANT_REFRESH=1 build/release/bin/test_docs -c docs/language.md

#include <cstdlib>

#include "support/catch.hpp"
#include "support/pages.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

std::vector<std::filesystem::path> manual() {
  std::vector<std::filesystem::path> folders{".", "docs", "stdlib", "rules"};
  std::error_code missing;
  for (const auto& game : std::filesystem::directory_iterator("rules", missing))
    folders.push_back(game.path());
  std::vector<std::filesystem::path> pages;
  for (const auto& folder : folders) {
    for (const auto& page : pages_in(folder)) pages.push_back(page);
  }
  return pages;
}

PageResult run_text(const std::string& text) {
  const Scratch scratch;
  scratch.write("page.md", text);
  return run_page(scratch.path() / "page.md");
}

TEST_CASE("Every example in the manual prints what the page says") {
  const auto pages = manual();
  REQUIRE(!pages.empty());
  for (const auto& page : pages) {
    DYNAMIC_SECTION(page.string()) {
      const std::string faults = run_page(page).faults;
      INFO(faults);
      CHECK(faults.empty());
    }
  }
}

TEST_CASE("A page that is wrong is caught") {
  if (std::getenv("ADJUTANT_REFRESH") != nullptr) return;
  const std::string start = "```rules a.rules\nvalue x = 2\n```\n```console\n$ adjutant eval a.rules x\n";
  CHECK(run_text(start + "x = 2\n$ echo $?\n0\n```\n").faults.empty());
  CHECK(run_text(start + "...\nx = 2\n...\n```\n").commands == 1);
  CHECK(run_text(start + "x = 3\n```\n").faults.find("page.md:5") != std::string::npos);
  CHECK(!run_text(start + "...\nx = 3\n```\n").faults.empty());
  CHECK(!run_text(start + "```\n").faults.empty());
  CHECK(!run_text("```rules\nvalue x = y\n```\n").faults.empty());
}

}  // namespace
}  // namespace adjutant::test
