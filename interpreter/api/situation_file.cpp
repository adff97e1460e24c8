#include "api/situation_file.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>

#include "source/limits.hpp"
#include "umpire/settings.hpp"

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

}  // namespace

std::vector<Setting> with_situation_file(const std::string& path, const std::vector<Setting>& given) {
  if (path.empty()) return given;
  return overlaid(parse_situation_file(path, read_bytes(path)), given);
}

}  // namespace adjutant
