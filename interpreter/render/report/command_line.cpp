#include "render/report/command_line.hpp"

#include <algorithm>

#include "base/source/text.hpp"

namespace adjutant::report {

std::string shell_quoted(std::string_view word) {
  const auto is_safe = [](char c) {
    const auto byte = static_cast<unsigned char>(c);
    return byte >= 0x80 || continues_name(byte) ||
           std::string_view("./=+-:,%@").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_safe)) return std::string(word);
  return "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::string command_line(std::string_view command, const Paths& paths, std::string_view query,
                         const std::vector<Setting>& given) {
  std::string line = "adjutant " + std::string(command);
  if (!paths.empty()) line += " " + shell_quoted(paths.front());
  if (!query.empty()) line += " " + shell_quoted(query);
  for (const Setting& setting : given) line += " " + shell_quoted(setting.name + "=" + setting.text);
  for (std::size_t i = 1; i < paths.size(); ++i) line += " --with " + shell_quoted(paths[i]);
  return line;
}

}  // namespace adjutant::report
