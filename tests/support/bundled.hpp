#pragma once

#include <string>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant::test {

/// Every bundled ruleset, errata file and variant, without the parts that they use.
inline std::vector<std::string> bundled_layers() {
  std::vector<std::string> paths;
  for (const auto& file : bundled_files()) {
    const std::string text = "\n" + std::string(file.second);
    const auto opens = [&](const char* line) { return text.find(line) != std::string::npos; };
    if (!file.first.starts_with("stdlib/") &&
        (opens("\nruleset ") || opens("\nerrata ") || opens("\nvariant ")))
      paths.emplace_back(file.first);
  }
  return paths;
}

}  // namespace adjutant::test
