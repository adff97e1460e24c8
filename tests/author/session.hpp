#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "support/shell.hpp"

namespace adjutant::test {

/// A line of shell that runs on a pseudo-terminal of its own, in a scratch folder.
class Session {
public:
  Session(const Scratch& folder, const std::string& line);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// What it shows from the last wait, up to and with `text`. Throws if that does not come.
  std::string wait_for(std::string_view text);
  void type(std::string_view keys) const;
  /// Waits for a prompt, and for the line editor to take over the terminal, and then types.
  std::string answer(std::string_view prompt, std::string_view keys);
  /// The exit status, with all that it has shown since the last wait.
  Output finish();

private:
  /// Says whether there may be more.
  bool read_more();

  int terminal_ = -1;
  pid_t child_ = 0;
  std::string shown_;
};

}  // namespace adjutant::test
