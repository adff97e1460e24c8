#include "service/arguments/serve.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include "hosts/wasm/host.hpp"

/// Takes one request of `adjutant serve` from the host, and gives it the answer.
extern "C" void serve() {
  using namespace adjutant;
  const Job job{.on_progress = [](const Progress& so_far) {
    wasm::ask_host("progress", so_far.subject, fmt::format("{} {}", so_far.done, so_far.total));
  }};
  const std::string request = wasm::ask_host("request").value_or("");
  wasm::ask_host("reply", service::serve_request(wasm::commands(), request, {wasm::workspace(), job}));
}

/// For a test that nothing leaks. The size of the memory would not show it, since that grows in great steps.
extern "C" std::size_t bytes_in_use() {
  return static_cast<std::size_t>(mallinfo().uordblks);  // NOLINT(clang-diagnostic-deprecated-declarations)
}
