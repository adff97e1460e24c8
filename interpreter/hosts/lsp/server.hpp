#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "service/core/storage.hpp"

namespace adjutant::lsp {

/// An editor may set these too, in `initializationOptions`.
struct Settings {
  /// Whether `check` follows when there are no errors.
  bool check = true;
  /// What goes before the path of a built-in file, to make a URI that the editor can show. Without it, no
  /// place in such a file is sent.
  std::string bundled_uri;
};

/// The Language Server Protocol, a message at a time. It has no transport and no thread of its own. A host
/// hands it each message that has come, calls answer(), and after a pause lets it work while idle.
class Server {
public:
  using Send = std::function<void(std::string_view message)>;
  /// Passes what has come meanwhile to receive(), without waiting, and says whether the editor is still
  /// there. Long work calls it now and then, from any thread but from one at a time. A host may leave it
  /// empty.
  using Listen = std::function<bool()>;

  /// It borrows the storage, which may be null.
  Server(const service::Storage* files, Send send, Settings settings = {});
  ~Server();

  /// Only queues it, so that a request can be cancelled before its turn. Any bytes will do.
  void receive(std::string_view message);
  /// Deals with all that is queued, and then publishes the errors that have changed.
  void answer(const Listen& listen = {});

  bool has_idle_work();
  /// Checks one layer. It gives up as soon as a message is queued, and is then to be called again.
  void work_while_idle(const Listen& listen = {});

  bool was_shut_down() const;
  bool has_exited() const;

private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace adjutant::lsp
