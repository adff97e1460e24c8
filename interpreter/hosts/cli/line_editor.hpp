#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct editline;

namespace adjutant::cli {

/// Reads lines from the terminal, with the usual editing keys, and completion on Tab.
class LineEditor {
public:
  LineEditor();

  /// Without its line end. Nothing at the end of the input.
  std::optional<std::string> read(std::string_view prompt, std::vector<std::string> choices);

private:
  static LineEditor& of(editline* editor);
  static char* prompt_of(editline* editor);
  static unsigned char complete(editline* editor, int key);

  std::unique_ptr<editline, void (*)(editline*)> editor_;
  std::string prompt_;
  std::vector<std::string> choices_;
};

}  // namespace adjutant::cli
