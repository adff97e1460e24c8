// The language server: as `adjutant lsp` under Node, and a few messages at a time for a page.

#include "hosts/lsp/conversation.hpp"
#include "hosts/lsp/server.hpp"
#include "hosts/wasm/host.hpp"
#include "hosts/wasm/terminal.hpp"

namespace adjutant::wasm {
namespace {

class HostPipe final : public lsp::Pipe {
public:
  bool wait(int milliseconds) override {
    return ask_host("waitForInput", std::to_string(milliseconds)).has_value();
  }
  bool read_more(std::string& bytes) override {
    const std::string more = ask_host("readInput").value_or("");
    bytes += more;
    return !more.empty();
  }
  void write(std::string_view bytes) override { ask_host("print", "out", bytes); }
};

}  // namespace

service::Command lsp_command() {
  return lsp::command([](const service::Request& /*request*/, const service::Context& context) {
    HostPipe pipe;
    return lsp::converse(pipe, context.files());
  });
}

}  // namespace adjutant::wasm

/// Takes messages from the host until it has no more, and gives it each that the server sends. A page's
/// worker cannot be interrupted, so nothing is checked there.
extern "C" void lsp() {
  using namespace adjutant;
  using adjutant::lsp::Server;
  static Server& server = *new Server(&wasm::workspace().files(),
                                      [](std::string_view message) { wasm::ask_host("reply", message); },
                                      {.check = false, .bundled_uri = "file:///bundled/"});
  while (const auto message = wasm::ask_host("request")) server.receive(*message);
  server.answer();
}
