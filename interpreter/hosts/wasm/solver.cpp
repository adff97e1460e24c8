// Z3 is a WebAssembly module of its own, which the host starts when it is first asked for a session.

#include <fmt/format.h>

#include "engines/proof/solving/smt.hpp"
#include "hosts/wasm/host.hpp"

namespace adjutant::proof {
namespace {

class HostSession final : public SmtSession {
public:
  explicit HostSession(std::string handle) : handle_(std::move(handle)) {}
  ~HostSession() override { wasm::ask_host("closeSolver", handle_); }
  HostSession(const HostSession&) = delete;
  HostSession& operator=(const HostSession&) = delete;

  std::string run(const std::string& commands, const SmtGuard& guard) override {
    return wasm::ask_host("runSolver", fmt::format("{} {}", handle_, guard.seconds), commands).value_or("");
  }

private:
  std::string handle_;
};

}  // namespace

std::unique_ptr<SmtSession> open_smt_session() {
  const auto handle = wasm::ask_host("openSolver");
  return handle ? std::make_unique<HostSession>(*handle) : nullptr;
}

}  // namespace adjutant::proof
