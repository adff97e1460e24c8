// The engine for a page or an app that only asks: no proof, no sheets, and no games but those that it is
// given.

#include "hosts/wasm/host.hpp"
#include "hosts/wasm/prepared.hpp"
#include "service/core/commands.hpp"
#include "service/form/commands.hpp"

namespace adjutant {

/// The linker then has no need of the bundle.
const std::map<std::string_view, std::string_view>& bundled_files() {
  static const std::map<std::string_view, std::string_view> none;
  return none;
}

const service::Commands& wasm::commands() {
  static const service::Commands all = [] {
    service::Commands commands = service::form_commands();
    commands.push_back(service::eval_command());
    commands.push_back(service::odds_command());
    for (service::Command& command : prepared_commands()) commands.push_back(std::move(command));
    return commands;
  }();
  return all;
}

}  // namespace adjutant
