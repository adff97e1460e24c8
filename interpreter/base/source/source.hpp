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

/// A place as editors count it: both from 0, the column in UTF-16 units, and a byte-order mark not at all.
struct EditorPosition {
  std::size_t line = 0;
  std::size_t column = 0;
  bool operator==(const EditorPosition&) const = default;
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

  /// The file as it was saved, with its own line ends, byte-order mark and accents.
  std::string_view saved() const { return saved_.empty() ? text_ : saved_; }
  /// Between offsets in text() and places in saved(). One past the end of a line is taken as that end.
  std::size_t saved_offset(std::size_t offset) const;
  std::size_t offset_of_saved(std::size_t saved_offset) const;
  EditorPosition editor_position(std::size_t offset) const;
  std::size_t offset_of(EditorPosition position) const;

private:
  SourceFile(std::string path, std::string text, std::string_view bytes = {});

  /// Where a line starts in saved(), and its letters there.
  std::size_t saved_line_start(std::size_t number) const;
  std::string_view saved_line(std::size_t number) const;

  std::string path_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
  /// Both are empty where the file was saved just as text() has it.
  std::string saved_;
  std::vector<std::uint32_t> saved_line_starts_;
};

/// A run of bytes in a file, which someone else keeps alive.
struct Span {
  const SourceFile* file = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  static Span of(const SourceFile& file, std::size_t begin, std::size_t end) {
    return {&file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }
  /// `part` points into the file's text.
  static Span over(const SourceFile& file, std::string_view part) {
    const auto begin = static_cast<std::size_t>(part.data() - file.text().data());
    return of(file, begin, begin + part.size());
  }
  static Span whole(const SourceFile& file) { return of(file, 0, file.text().size()); }

  std::string_view text() const {
    return file != nullptr ? std::string_view(file->text()).substr(begin, end - begin) : std::string_view();
  }
  Position position() const { return file != nullptr ? file->position(begin) : Position{}; }
  bool holds(Span inner) const { return file == inner.file && begin <= inner.begin && inner.end <= end; }
  bool operator==(const Span&) const = default;
};

}  // namespace adjutant
