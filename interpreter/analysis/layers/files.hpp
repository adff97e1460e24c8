#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace adjutant {

struct FoundFile {
  /// As diagnostics show it.
  std::string path;
  /// The same for every way of naming one file.
  std::string identity;
  std::string bytes;
  bool is_bundled = false;
};

/// Where rule files and charts come from.
class Files {
public:
  virtual ~Files() = default;
  /// Nothing if there is no such file. Throws a Refusal if there is one that cannot be read.
  virtual std::optional<FoundFile> read(const std::string& path) const = 0;
  /// `bound-for-glory/base.rules` or `stdlib/dice.rules`.
  virtual std::optional<FoundFile> read_bundled(const std::string& path) const;
};

/// One spelling for all the ways to write a path: no `.`, `..` or doubled slashes, and accents joined.
std::string normal_path(std::string_view path);

/// A file is found under any spelling of its path.
class MemoryFiles final : public Files {
public:
  MemoryFiles() = default;
  explicit MemoryFiles(std::map<std::string, std::string> by_path) : texts(std::move(by_path)) {}
  std::optional<FoundFile> read(const std::string& path) const override;

  std::map<std::string, std::string> texts;
};

/// Of the file at a whole path. An unaltered copy of a bundled file is that file, so that a stack which
/// reaches both counts it once.
std::string identity_of(const std::string& whole_path, std::string_view bytes);
void refuse_if_too_large(const std::string& path, std::uintmax_t size);

/// The games and the standard library, which are built into the program so that it finds them from any
/// folder. By path.
const std::map<std::string_view, std::string_view>& bundled_files();

}  // namespace adjutant
