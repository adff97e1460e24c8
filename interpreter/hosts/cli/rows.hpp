#pragma once

// Reading a file of situations, one to a line, in constant memory.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::cli {

class LineReader {
public:
  /// Of a longer line, only one byte more than this is given.
  static constexpr std::size_t longest_line = 1'000'000;

  /// `-` is standard input. `before_waiting` is called whenever it must ask for more, so that a program at
  /// the other end of a pipe gets its answers. Throws a Refusal, and so does next().
  LineReader(std::string path, std::function<void()> before_waiting);
  ~LineReader();
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;

  /// The next line that is not blank, without its end. It is good until the next call.
  std::optional<std::string_view> next();
  /// Of that line, from 1.
  std::size_t number() const { return number_; }

private:
  std::optional<std::string_view> next_of_any();
  bool read_more();

  std::string path_;
  std::function<void()> before_waiting_;
  int descriptor_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t number_ = 0;
  bool follows_return_ = false;
  bool has_ended_ = false;
};

/// A name and its value, as `name=value` would write them.
using Member = std::pair<std::string_view, std::string_view>;

/// Reads the usual line of JSON, without copying it: one flat object, in ASCII and without escapes.
/// It says no to any other line, which is for parse_situation_file(), at a quarter of the speed.
bool read_flat_object(std::string_view line, std::vector<Member>& members);

}  // namespace adjutant::cli
