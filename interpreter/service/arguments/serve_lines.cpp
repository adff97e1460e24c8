#include <fmt/format.h>

#include <utility>

#include "base/source/limits.hpp"
#include "service/arguments/serve.hpp"

namespace adjutant::service {
namespace {

/// A request may carry all the files of a game, and JSON may spell a byte of them with several.
constexpr std::size_t longest_request = 4 * limits::stack_bytes;

/// Standard input holds the requests, so no command may read it.
class ServedFiles final : public Storage {
public:
  explicit ServedFiles(const Storage& files) : files_(files) {}

  std::optional<FoundFile> read(const std::string& path) const override { return files_.read(path); }
  Sort what_is(const std::string& path) const override { return files_.what_is(path); }
  std::vector<std::string> names_in(const std::string& folder) const override {
    return files_.names_in(folder);
  }
  std::string whole_path(const std::string& folder) const override { return files_.whole_path(folder); }
  std::unique_ptr<Stream> open(const std::string& path) const override {
    return path == "-" || what_is(path) != Sort::file ? nullptr : files_.open(path);
  }

private:
  const Storage& files_;
};

std::string too_long() {
  const Refused refused{
      {Diagnostic(Code::limit, fmt::format("A request may be at most {} bytes long.", longest_request))}};
  return report::Json::object()
      .set("exit", static_cast<int>(refused.exit()))
      .set("result", refused.json())
      .text();
}

}  // namespace

Reply serve_lines(Commands served, const Context& context) {
  // These would take standard input for themselves.
  std::erase_if(served,
                [](const Command& command) { return command.name == "serve" || command.name == "lsp"; });
  const ServedFiles files(context.files());
  Workspace workspace(&files);
  const std::unique_ptr<Stream> input = context.files().open("-");
  std::string held;
  bool is_too_long = false;
  bool is_heard = true;
  for (bool has_more = input != nullptr; has_more && is_heard;) {
    std::size_t searched = held.size();
    has_more = input->read_more(held);
    if (!has_more) held += '\n';
    std::size_t start = 0;
    for (std::size_t end = 0; (end = held.find('\n', searched)) != std::string::npos;
         start = searched = end + 1) {
      const std::string_view line = std::string_view(held).substr(start, end - start);
      if (std::exchange(is_too_long, false)) {
        is_heard = context.outlet->put(too_long() + "\n");
      } else if (line.find_first_not_of(" \t\r") != std::string_view::npos) {
        is_heard = context.outlet->put(serve_request(served, line, {workspace}) + "\n");
      }
    }
    is_too_long = is_too_long || held.size() - start > longest_request;
    held.erase(0, is_too_long ? held.size() : start);
  }
  return Streamed{Exit::fine};
}

Command serve_command(Reply (*run)(const Request&, const Context&)) {
  return {
      .name = "serve",
      .forms = {""},
      .summary = "Answer another program's questions, one after another.",
      .details =
          "It reads a request on each line of standard input, and answers each on a line of standard "
          "output. It keeps what it has compiled, reads a file again when it changes, and writes no file.\n"
          R"(A request is `{"id": 7, "args": ["odds", "2d6"]}`, and its answer has the same `id`, the `exit` )"
          "status, and what `--json` prints as `result`. With `files`, an object of paths and texts, those "
          "lie over the disk for that request.",
      .examples = {{"Answer the requests in a file:", "serve < requests.jsonl"}},
      .most_words = 0,
      .run = run};
}

}  // namespace adjutant::service
