#pragma once

// Reading a file of situations, one to a line, in constant memory.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "service/core/storage.hpp"

namespace adjutant::service {

class LineReader {
public:
  /// Of a line longer than `longest`, only one byte more is given. `before_waiting` is called whenever it
  /// must ask for more, so that a program at the other end of a pipe gets its answers.
  LineReader(std::unique_ptr<Stream> stream, std::size_t longest, std::function<void()> before_waiting = {});

  /// The next line that is not blank, without its end. It is good until the next call.
  std::optional<std::string_view> next();
  /// Of that line, from 1.
  std::size_t number() const { return number_; }

private:
  std::optional<std::string_view> next_of_any();
  bool read_more();

  std::unique_ptr<Stream> stream_;
  std::size_t longest_;
  std::function<void()> before_waiting_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t number_ = 0;
  bool follows_return_ = false;
  bool has_ended_ = false;
};

}  // namespace adjutant::service
