#include "analysis/layers/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/source/diagnostic.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

namespace fs = std::filesystem;

fs::path as_spelt_on_disk(const fs::path& wanted) {
  std::error_code ignored;
  if (wanted.empty() || fs::exists(wanted, ignored) || !wanted.has_relative_path()) return wanted;
  const fs::path folder = as_spelt_on_disk(wanted.parent_path());
  const std::string name = composed(wanted.filename().string());
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (composed(entry.path().filename().string()) == name) return folder / entry.path().filename();
  }
  return wanted;
}

/// An unaltered copy of a bundled file is that file, so that a stack which reaches both counts it once.
std::string identity_of(const fs::path& real, std::string_view bytes) {
  std::string path = real.generic_string();
  for (const auto& bundled : bundled_files()) {
    if (path.ends_with(bundled.first) && bytes == bundled.second)
      return fmt::format("bundled:{}", bundled.first);
  }
  return path;
}

}  // namespace

std::string path_on_disk(const std::string& path) {
  return as_spelt_on_disk(path).string();
}

std::optional<FoundFile> Files::read_bundled(const std::string& path) const {
  const auto found = bundled_files().find(path);
  if (found == bundled_files().end()) return std::nullopt;
  return FoundFile{path, "bundled:" + path, std::string(found->second), true};
}

std::optional<FoundFile> DiskFiles::read(const std::string& path) const {
  constexpr std::size_t longest_path = 4096;
  if (path.size() > longest_path) return std::nullopt;
  std::error_code error;
  const fs::path real = fs::canonical(as_spelt_on_disk(path), error);
  if (error) return std::nullopt;
  if (!fs::is_regular_file(real, error))
    refuse(Code::file, {}, fmt::format("`{}` is not an ordinary file.", path));
  if (folded(real.extension().string()) != folded(fs::path(path).extension().string())) {
    refuse(Code::file, {},
           fmt::format("`{}` is a link to a file of another sort, so I will not read it.", path));
  }
  const auto size = fs::file_size(real, error);
  if (!error && size > limits::file_bytes) {
    refuse(Code::limit, {},
           fmt::format("`{}` is larger than the limit of {} MB.", path, limits::file_bytes / 1'000'000));
  }
  std::string bytes(error ? 0 : size, '\0');
  if (!std::ifstream(real, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    refuse(Code::file, {}, fmt::format("I cannot read `{}`.", path),
           "Check that you are allowed to open it.");
  }
  std::string identity = identity_of(real, bytes);
  return FoundFile{path, std::move(identity), std::move(bytes)};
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
