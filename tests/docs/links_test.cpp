#include <algorithm>
#include <cctype>

#include "base/source/text.hpp"
#include "support/catch.hpp"
#include "support/pages.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

/// As a Markdown viewer names the place of a heading.
std::string anchor_of(std::string_view heading) {
  std::string anchor = folded(trimmed(heading.substr(heading.find_first_not_of('#'))));
  std::erase_if(anchor, [](unsigned char c) { return std::ispunct(c) != 0 && c != '-' && c != '_'; });
  return replace_all(anchor, " ", "-");
}

bool has_heading(const std::string& text, std::string_view anchor) {
  const std::vector<std::string_view> lines = split(text, '\n');
  return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) {
    return line.starts_with('#') && line.find(' ') != std::string_view::npos && anchor_of(line) == anchor;
  });
}

TEST_CASE("Every link of the manual leads to a file, and to a heading that is there") {
  std::vector<std::filesystem::path> pages = pages_in("docs");
  pages.emplace_back("README.md");
  std::size_t count = 0;
  for (const std::filesystem::path& page : pages) {
    const std::string text = read_file(page);
    for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string link = text.substr(at + 2, text.find(')', at) - at - 2);
      if (link.starts_with("https:")) continue;
      const std::vector<std::string_view> parts = split(link, '#');
      const std::filesystem::path target = parts[0].empty() ? page : page.parent_path() / parts[0];
      INFO(page << " links to " << link);
      REQUIRE(std::filesystem::exists(target));
      if (parts.size() > 1) CHECK(has_heading(read_file(target), parts[1]));
      ++count;
    }
  }
  CHECK(count > 100);
}

}  // namespace
}  // namespace adjutant::test
