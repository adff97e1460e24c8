#include "support/pages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "base/source/text.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::string_view any_lines = "...";

std::string joined(Lines lines) {
  std::string text;
  for (const std::string_view line : lines) text.append(line).append("\n");
  return text;
}

Lines without_blank_end(Lines lines) {
  while (!lines.empty() && lines.back().empty()) lines = lines.first(lines.size() - 1);
  return lines;
}

bool matches(Lines expected, Lines actual) {
  if (expected.empty()) return actual.empty();
  if (trimmed(expected.front()) == any_lines) {
    return matches(expected.subspan(1), actual) || (!actual.empty() && matches(expected, actual.subspan(1)));
  }
  return !actual.empty() && expected.front() == actual.front() &&
         matches(expected.subspan(1), actual.subspan(1));
}

class PageRunner {
public:
  explicit PageRunner(const std::filesystem::path& page)
      : page_(page), text_(read_file(page)), lines_(split(text_, '\n')) {}

  PageResult run() && {
    const Lines all = without_blank_end(lines_);
    for (auto line = all.begin(); line != all.end(); ++line) {
      keep({line, 1});
      const std::string_view fence = line->substr(0, line->find_first_not_of('`'));
      if (fence.size() < 3) continue;
      const auto end = std::find(line + 1, all.end(), fence);
      if (end == all.end()) {
        fault(*line, "This block is never closed.");
        return result_;
      }
      run_block(line->substr(fence.size()), {line + 1, end});
      keep({end, 1});
      line = end;
    }
    if (was_refreshed_) write_file(page_, refreshed_);
    return result_;
  }

private:
  void keep(Lines lines) { refreshed_ += joined(lines); }

  /// `line` is a view into the page.
  void fault(std::string_view line, const std::string& words) {
    result_.faults +=
        fmt::format("{}:{}: {}\n", page_.string(), std::count(text_.data(), line.data(), '\n') + 1, words);
  }

  void run_block(std::string_view info, Lines lines) {
    const std::string_view sort = split(info, ' ').front();
    const std::string name(trimmed(info.substr(sort.size())));
    if (sort == "console") return run_console(lines);
    keep(lines);
    if (!name.empty() && (sort == "rules" || sort == "csv" || sort == "tsv" || sort == "json")) {
      scratch_.write(name, joined(lines));
    } else if (sort == "rules") {
      scratch_.write("unnamed.rules", joined(lines));
      const Output output = scratch_.run("adjutant test unnamed.rules 2>&1");
      if (output.exit > 1) fault(info, "This does not compile:\n" + output.text);
    }
  }

  void run_console(Lines lines) {
    const auto is_prompt = [](std::string_view line) { return line.starts_with("$ "); };
    auto start = std::find_if(lines.begin(), lines.end(), is_prompt);
    keep({lines.begin(), start});
    while (start != lines.end()) {
      auto output = start + 1;
      while (output != lines.end() && (output - 1)->ends_with('\\')) ++output;
      const auto end = std::find_if(output, lines.end(), is_prompt);
      run_command({start, output}, {output, end});
      start = end;
    }
  }

  void run_command(Lines typed, Lines below) {
    keep(typed);
    std::string command = joined(typed).substr(2);
    if (command.starts_with("./run ")) command.replace(0, 5, "adjutant");
    if (!command.starts_with("adjutant") && !command.starts_with("cat ") && command != "echo $?\n")
      return keep(below);

    const Output output = scratch_.run(fmt::format("exec 2>&1; (exit {}); {}", last_exit_, command));
    last_exit_ = output.exit;
    ++result_.commands;
    const std::vector<std::string_view> printed = split(output.text, '\n');
    const Lines actual = without_blank_end(printed);
    const Lines expected = without_blank_end(below);
    if (matches(expected, actual)) return keep(below);

    const bool skips = std::any_of(below.begin(), below.end(),
                                   [](std::string_view line) { return trimmed(line) == any_lines; });
    if (std::getenv("ADJUTANT_REFRESH") != nullptr && !skips) {
      keep(actual);
      keep(below.subspan(expected.size()));
      was_refreshed_ = true;
      return;
    }
    keep(below);
    fault(typed.front(),
          fmt::format("{}-- should print:\n{}-- but prints:\n{}", command, joined(expected), output.text));
  }

  std::filesystem::path page_;
  const std::string text_;
  const std::vector<std::string_view> lines_;
  Scratch scratch_;
  int last_exit_ = 0;
  std::string refreshed_;
  bool was_refreshed_ = false;
  PageResult result_;
};

}  // namespace

PageResult run_page(const std::filesystem::path& page) {
  return PageRunner(page).run();
}

std::vector<std::filesystem::path> pages_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> pages;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path().lexically_normal());
  }
  std::sort(pages.begin(), pages.end());
  return pages;
}

}  // namespace adjutant::test
