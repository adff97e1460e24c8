#include "service/asking/rows.hpp"

#include <algorithm>
#include <utility>

namespace adjutant::service {

LineReader::LineReader(std::unique_ptr<Stream> stream, std::size_t longest,
                       std::function<void()> before_waiting)
    : stream_(std::move(stream)),
      longest_(longest),
      before_waiting_(std::move(before_waiting)),
      has_ended_(!stream_) {}

bool LineReader::read_more() {
  if (has_ended_) return false;
  if (before_waiting_) before_waiting_();
  has_ended_ = !stream_->read_more(buffer_);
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
      if (!ends_last_line) return held.substr(start, std::min(end - start, longest_ + 1));
      continue;
    }
    buffer_.erase(0, std::exchange(start_, 0));
    buffer_.resize(searched = std::min(buffer_.size(), longest_ + 1));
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

}  // namespace adjutant::service
