#include <poll.h>
#include <unistd.h>

#include "hosts/cli/commands.hpp"
#include "hosts/cli/terminal.hpp"
#include "hosts/lsp/conversation.hpp"

namespace adjutant::cli {
namespace {

class StandardPipe final : public lsp::Pipe {
public:
  explicit StandardPipe(const service::Storage& files) : input_(files.open("-")) {}

  bool wait(int milliseconds) override {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, milliseconds) > 0;
  }
  bool read_more(std::string& bytes) override { return input_ != nullptr && input_->read_more(bytes); }
  void write(std::string_view bytes) override { print(bytes); }

private:
  std::unique_ptr<service::Stream> input_;
};

}  // namespace

service::Command lsp_command() {
  return lsp::command([](const service::Request& /*request*/, const service::Context& context) {
    StandardPipe pipe(context.files());
    return lsp::converse(pipe, context.files());
  });
}

}  // namespace adjutant::cli
