#include "hosts/api/situation_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant {
namespace {

/// It may be a pipe, so its size is known only by reading it.
std::string read_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 65'536> block{};
  while (file && bytes.size() <= limits::file_bytes) {
    file.read(block.data(), block.size());
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (bytes.size() > limits::file_bytes) {
    refuse(Code::limit, {},
           fmt::format("The situation file `{}` is over {} bytes long.", path, limits::file_bytes));
  }
  if (!file.eof()) refuse(Code::file, {}, fmt::format("I cannot read the situation file `{}`.", path));
  return bytes;
}

/// The key of a dotted name, whether the file has it whole or nested. Else the start of the file.
Span key_in(const SourceFile& file, const std::string& name) {
  const std::string& text = file.text();
  if (const auto at = text.find('"' + name + '"'); at != std::string::npos)
    return Span::of(file, at, at + name.size() + 2);
  Span key = Span::of(file, 0, 0);
  for (const std::string_view part : split(name, '.')) {
    const auto at = text.find(fmt::format("\"{}\"", part), key.end);
    if (at != std::string::npos) key = Span::of(file, at, at + part.size() + 2);
  }
  return key;
}

}  // namespace

std::vector<Setting> with_situation_file(const std::string& path, const std::vector<Setting>& given) {
  if (path.empty()) return given;
  return overlaid(parse_situation_file(path, read_bytes(path)), given);
}

std::vector<Setting> with_situation_file(const Game& game, const std::string& path,
                                         const std::vector<Setting>& given) {
  if (path.empty()) return given;
  const SourcePtr file = SourceFile::make(path, read_bytes(path));
  std::vector<Setting> settings = overlaid(parse_situation_file(path, file->text()), given);
  try {
    read_situation(game, settings);
  } catch (Refusal& refusal) {
    for (Diagnostic& error : refusal.diagnostics) {
      // An error in a setting points into its `name=value`, which is in no file.
      if (!error.place.file || !error.place.file->path().empty()) continue;
      const std::string name(split(error.place.file->text(), '=').front());
      const auto has_the_name = [&](const Setting& setting) { return composed(setting.name) == name; };
      if (std::none_of(given.begin(), given.end(), has_the_name))
        error.place = Label(key_in(*file, name), "");
    }
    throw;
  }
  return settings;
}

}  // namespace adjutant
