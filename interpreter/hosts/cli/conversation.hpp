#pragma once

#include "hosts/cli/line_editor.hpp"
#include "service/core/context.hpp"

namespace adjutant::cli {

/// A person who both types and reads.
class TerminalPlayer final : public service::Player {
public:
  std::optional<std::string> answer(const service::Prompt& prompt) override;
  void hear_objection(const Diagnostics& why) override;

private:
  /// Made for the first question, so that a ruling without any leaves the terminal alone.
  std::optional<LineEditor> editor_;
};

}  // namespace adjutant::cli
