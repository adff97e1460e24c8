#pragma once

// `adjutant lsp`, for each host that has a standard input and output.

#include <functional>
#include <string>
#include <string_view>

#include "service/core/commands.hpp"

namespace adjutant::lsp {

class Pipe : public service::Stream {
public:
  /// Whether read_more() would now return at once. Less than 0 is no limit.
  virtual bool wait(int milliseconds) = 0;
  virtual void write(std::string_view bytes) = 0;
};

/// Cuts a stream into its messages. After a header that makes no sense, it goes on at the next that does.
class Frames {
public:
  void take(std::string_view bytes, FunctionRef<void(std::string_view)> on_message);

private:
  std::string held_;
  /// What is left of a message that is too long to hold.
  std::size_t to_skip_ = 0;
};

std::string framed(std::string_view message);

/// Serves an editor until it says `exit`, or goes away.
service::Reply converse(Pipe& pipe, const service::Storage& files);

/// `run` hands the host's pipe to converse().
service::Command command(service::Reply (*run)(const service::Request&, const service::Context&));

}  // namespace adjutant::lsp
