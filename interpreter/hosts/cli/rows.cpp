#include "hosts/cli/rows.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/source/diagnostic.hpp"

namespace adjutant::cli {
namespace {

[[noreturn]] void refuse_unreadable_rows(const std::string& path) {
  refuse(Code::file, {}, fmt::format("I cannot read the situations in `{}`.", path));
}

/// Takes tokens of JSON from the front of a line, each with the spaces before it.
struct Tokens {
  std::string_view rest;

  bool take(std::string_view token) {
    while (rest.starts_with(' ')) rest.remove_prefix(1);
    if (!rest.starts_with(token)) return false;
    rest.remove_prefix(token.size());
    return true;
  }

  std::string_view take_while(bool (*belongs)(char)) {
    const std::string_view run(rest.begin(), std::find_if_not(rest.begin(), rest.end(), belongs));
    rest.remove_prefix(run.size());
    return run;
  }

  /// After its opening quote.
  std::optional<std::string_view> take_text() {
    const std::string_view text =
        take_while([](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
    return take("\"") ? std::optional(text) : std::nullopt;
  }

  std::optional<std::string_view> take_value() {
    if (take("\"")) return take_text();
    if (take("true")) return "yes";
    if (take("false")) return "no";
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const std::string_view start = rest;
    rest.remove_prefix(rest.starts_with('-') ? 1 : 0);
    const std::string_view whole = take_while(is_digit);
    if (whole.empty() || (whole.size() > 1 && whole[0] == '0')) return std::nullopt;
    if (rest.starts_with('.') && take(".") && take_while(is_digit).empty()) return std::nullopt;
    return start.substr(0, start.size() - rest.size());
  }
};

}  // namespace

LineReader::LineReader(std::string path, std::function<void()> before_waiting)
    : path_(std::move(path)),
      before_waiting_(std::move(before_waiting)),
      descriptor_(path_ == "-" ? dup(STDIN_FILENO) : open(path_.c_str(), O_RDONLY)) {
  if (descriptor_ < 0) refuse_unreadable_rows(path_);
}

LineReader::~LineReader() {
  close(descriptor_);
}

bool LineReader::read_more() {
  constexpr std::size_t block = 65'536;
  if (has_ended_) return false;
  before_waiting_();
  const std::size_t size = buffer_.size();
  buffer_.resize(size + block);
  ssize_t count = 0;
  do {
    count = read(descriptor_, buffer_.data() + size, block);
  } while (count < 0 && errno == EINTR);
  if (count < 0) refuse_unreadable_rows(path_);
  buffer_.resize(size + static_cast<std::size_t>(count));
  has_ended_ = count == 0;
  return !has_ended_;
}

std::optional<std::string_view> LineReader::next_of_any() {
  const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
  for (std::size_t searched = start_;;) {
    const std::string_view held = buffer_;
    const auto end =
        static_cast<std::size_t>(std::find_if(held.begin() + searched, held.end(), is_end) - held.begin());
    if (end < held.size()) {
      const bool ends_last_line = follows_return_ && end == start_ && held[end] == '\n';
      follows_return_ = held[end] == '\r';
      const std::size_t start = std::exchange(start_, searched = end + 1);
      if (!ends_last_line) return held.substr(start, std::min(end - start, longest_line + 1));
      continue;
    }
    buffer_.erase(0, std::exchange(start_, 0));
    buffer_.resize(searched = std::min(buffer_.size(), longest_line + 1));
    if (read_more()) continue;
    start_ = buffer_.size();
    return buffer_.empty() ? std::nullopt : std::optional<std::string_view>(buffer_);
  }
}

std::optional<std::string_view> LineReader::next() {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  while (auto line = next_of_any()) {
    if (++number_ == 1 && line->starts_with(byte_order_mark)) line->remove_prefix(byte_order_mark.size());
    if (line->find_first_not_of(' ') != std::string_view::npos) return line;
  }
  return std::nullopt;
}

bool read_flat_object(std::string_view line, std::vector<Member>& members) {
  members.clear();
  Tokens tokens{line};
  if (!tokens.take("{")) return false;
  do {
    const auto name = tokens.take("\"") ? tokens.take_text() : std::nullopt;
    const auto value = name && tokens.take(":") ? tokens.take_value() : std::nullopt;
    if (!value) return false;
    members.emplace_back(*name, *value);
  } while (tokens.take(","));
  return tokens.take("}") && tokens.take("") && tokens.rest.empty();
}

}  // namespace adjutant::cli
