#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "service/core/workspace.hpp"
#include "support/games.hpp"

namespace adjutant::test {

using Sent = nlohmann::json;

/// Stands in for the page: it asks what the page asks, and keeps what it is given.
class Clicker {
public:
  Clicker(const Texts& texts, std::string rules, bool is_own_layer);

  Sent ask(std::vector<std::string> args);
  Sent view() { return ask({"rules-view"}); }
  /// The refusal's message, or nothing if it was done.
  std::string act(const Sent& sent);
  /// What an act adds to the end of the layer, or `refused: ` and why.
  std::string added_by(const Sent& sent);
  GamePtr game();

  std::map<std::string, std::string> files;
  std::string top;
  bool is_own;

private:
  service::Workspace workspace_;
};

}  // namespace adjutant::test
