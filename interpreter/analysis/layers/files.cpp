#include "analysis/layers/files.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include "base/source/diagnostic.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant {

std::string identity_of(const std::string& whole_path, std::string_view bytes) {
  for (const auto& bundled : bundled_files()) {
    if (whole_path.ends_with(bundled.first) && bytes == bundled.second)
      return fmt::format("bundled:{}", bundled.first);
  }
  return whole_path;
}

void refuse_if_too_large(const std::string& path, std::uintmax_t size) {
  if (size <= limits::file_bytes) return;
  refuse(Code::limit, {},
         fmt::format("`{}` is larger than the limit of {} MB.", path, limits::file_bytes / 1'000'000));
}

std::optional<FoundFile> Files::read_bundled(const std::string& path) const {
  const auto found = bundled_files().find(path);
  if (found == bundled_files().end()) return std::nullopt;
  return FoundFile{path, "bundled:" + path, std::string(found->second), true};
}

std::string normal_path(std::string_view path) {
  return std::filesystem::path(composed(path)).lexically_normal().generic_string();
}

std::optional<FoundFile> MemoryFiles::read(const std::string& path) const {
  std::string identity = normal_path(path);
  auto found = texts.find(path);
  if (found == texts.end()) {
    found = std::find_if(texts.begin(), texts.end(),
                         [&](const auto& text) { return normal_path(text.first) == identity; });
  }
  if (found == texts.end()) return std::nullopt;
  return FoundFile{path, std::move(identity), found->second};
}

}  // namespace adjutant
