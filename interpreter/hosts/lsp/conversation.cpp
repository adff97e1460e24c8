#include "hosts/lsp/conversation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "hosts/lsp/server.hpp"

namespace adjutant::lsp {
namespace {

/// A message may carry the largest file, and JSON may spell a byte of it with several.
constexpr std::size_t longest_message = 4 * limits::file_bytes;
constexpr std::size_t longest_header = 1'000;
/// In milliseconds. A check that starts between two keystrokes is only wasted.
constexpr int pause_before_checking = 300;

constexpr service::Option stdio_option{"--stdio", "", "Changes nothing. Many editors add it."};

std::size_t find_length_field(std::string_view bytes, std::size_t from) {
  constexpr std::string_view field = "content-length:";
  const auto found = std::search(bytes.begin() + from, bytes.end(), field.begin(), field.end(),
                                 [](char sent, char lower) { return (sent | 0x20) == lower; });
  return found == bytes.end() ? std::string_view::npos : static_cast<std::size_t>(found - bytes.begin());
}

}  // namespace

void Frames::take(std::string_view bytes, FunctionRef<void(std::string_view)> on_message) {
  held_ += bytes;
  const std::string_view held = held_;
  std::size_t at = 0;
  while (true) {
    const std::size_t skipped = std::min(to_skip_, held.size() - at);
    at += skipped;
    to_skip_ -= skipped;
    const std::size_t field = find_length_field(held, at);
    if (field == std::string_view::npos) {
      at = std::max(at, held.size() - std::min(held.size(), longest_header));
      break;
    }
    at = field;
    const std::string_view header = held.substr(at, longest_header);
    const std::size_t end = header.find("\r\n\r\n");
    if (end == std::string_view::npos && header.size() < longest_header) break;
    const std::string_view digits = trimmed(header.substr(0, header.find('\r')).substr(header.find(':') + 1));
    std::size_t length = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), length);
    if (end == std::string_view::npos || read.ec != std::errc() ||
        read.ptr != digits.data() + digits.size()) {
      ++at;
    } else if (length > longest_message) {
      at += end + 4;
      to_skip_ = length;
      on_message("");
    } else if (held.size() - (at + end + 4) >= length) {
      on_message(held.substr(at + end + 4, length));
      at += end + 4 + length;
    } else {
      break;
    }
  }
  held_.erase(0, at);
}

std::string framed(std::string_view message) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", message.size(), message);
}

service::Reply converse(Pipe& pipe, const service::Storage& files) {
  Server server(&files, [&](std::string_view message) { pipe.write(framed(message)); });
  Frames frames;
  bool is_open = true;
  const auto listen = [&] {
    for (std::string bytes; is_open && pipe.wait(0); bytes.clear()) {
      is_open = pipe.read_more(bytes);
      frames.take(bytes, [&](std::string_view message) { server.receive(message); });
    }
    return is_open;
  };
  while (is_open && !server.has_exited()) {
    if (pipe.wait(server.has_idle_work() ? pause_before_checking : -1)) {
      listen();
    } else {
      server.work_while_idle(listen);
    }
    server.answer(listen);
  }
  return service::Streamed{server.was_shut_down() ? service::Exit::fine : service::Exit::found};
}

service::Command command(service::Reply (*run)(const service::Request&, const service::Context&)) {
  return {.name = "lsp",
          .forms = {""},
          .summary = "Help an editor with rule files, as a language server.",
          .details =
              "An editor starts it, and speaks the Language Server Protocol on standard input and output. It "
              "gives errors as you type and then the findings of `check`, completion, hover, definitions, "
              "uses, renaming, an outline, layout and quick fixes. It writes no file.",
          .options = {stdio_option},
          .examples = {{"The command to give your editor:", "lsp"}},
          .most_words = 0,
          .run = run};
}

}  // namespace adjutant::lsp
