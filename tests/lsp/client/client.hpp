#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "hosts/lsp/server.hpp"

namespace adjutant::test {

using Message = nlohmann::json;
using FileTexts = std::map<std::string, std::string>;

/// Plays an editor whose folder is `/my game`. Files go by their names there. It counts places by itself, and
/// throws where the server breaks the protocol.
class Client {
public:
  explicit Client(FileTexts saved, const Message& capabilities = all_capabilities(),
                  const Message& options = {});

  static Message all_capabilities();
  static std::string uri(const std::string& name);
  /// Of a byte of the text.
  static Message position(std::string_view text, std::size_t offset);

  /// A `‸` in the text is left out, and puts the cursor there.
  void open(const std::string& name, std::string text);
  void open(const std::string& name) { open(name, texts.at(name)); }
  /// Likewise, as a change of the whole text.
  void retype(const std::string& name, std::string text);
  void change(const std::string& name, std::size_t begin, std::size_t end, const std::string& text);
  void close(const std::string& name);
  void save_elsewhere(const std::string& name, const std::string& text);
  /// Puts the cursor at the start of the first such text.
  void go_to(const std::string& name, const std::string& text);
  /// Takes a WorkspaceEdit, and opens each file that it changes.
  void apply(const Message& edit);
  void apply(const std::string& name, Message edits);

  void notify(const std::string& method, const Message& params);
  /// The whole response.
  Message request(const std::string& method, const Message& params);
  /// Likewise of `textDocument/METHOD` at the cursor.
  Message ask(const std::string& method, Message params = Message::object());
  /// Lets the server do all its idle work.
  void pause();
  /// What it has sent since this was last called.
  std::vector<Message> take_sent() { return std::exchange(sent_, {}); }

  /// As `code@text marked`, with `; ` between.
  std::string problems(const std::string& name) const;
  /// `name:line text` for a Location.
  std::string place(const Message& location) const;

  /// As the editor has them.
  FileTexts texts;
  /// The last that were published, by name.
  std::map<std::string, Message> diagnostics;
  std::string cursor_file;
  std::size_t cursor = 0;

  lsp::Server& server() { return server_; }

private:
  static std::string name_of(const std::string& uri);
  std::string text_in(const std::string& name, const Message& range) const;
  void hear(std::string_view message);
  std::string without_cursor(const std::string& name, std::string text);

  service::Overlay disk_;
  lsp::Server server_;
  std::map<std::string, int> versions_;
  std::vector<Message> sent_;
  int last_id_ = 0;
};

/// A ruleset, a layer over it, and what to type and ask in them, with a line of `===` between. The bytes are
/// also sent just as they are. It throws if a request goes unanswered or fails within, or if the errors at
/// the end are not those that a new server finds.
void fuzz_editing(std::string_view bytes);

}  // namespace adjutant::test
