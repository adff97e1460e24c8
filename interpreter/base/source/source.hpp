#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant {

/// Both count from 1. A column counts characters, not bytes.
struct Position {
  std::size_t line = 0;
  std::size_t column = 0;
};

class SourceFile;
using SourcePtr = std::shared_ptr<const SourceFile>;

/// Text that diagnostics can point into: composed UTF-8 whose lines end in '\n'.
class SourceFile : public std::enable_shared_from_this<SourceFile> {
public:
  /// `path` is as the user would write it, and empty for text typed on the command line.
  /// Throws a Refusal if the bytes are not UTF-8.
  static SourcePtr make(std::string path, std::string_view bytes);

  const std::string& path() const { return path_; }
  const std::string& text() const { return text_; }
  Position position(std::size_t offset) const;
  std::size_t line_count() const { return line_starts_.size(); }
  std::size_t line_start(std::size_t number) const { return line_starts_[number - 1]; }
  /// Without its line end.
  std::string_view line(std::size_t number) const;

private:
  SourceFile(std::string path, std::string text);

  std::string path_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

/// A run of bytes in a file, which someone else keeps alive.
struct Span {
  const SourceFile* file = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  static Span of(const SourceFile& file, std::size_t begin, std::size_t end) {
    return {&file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }
  static Span whole(const SourceFile& file) { return of(file, 0, file.text().size()); }

  std::string_view text() const {
    return file != nullptr ? std::string_view(file->text()).substr(begin, end - begin) : std::string_view();
  }
  Position position() const { return file != nullptr ? file->position(begin) : Position{}; }
  bool operator==(const Span&) const = default;
};

}  // namespace adjutant
