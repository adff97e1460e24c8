#include <array>
#include <stdexcept>

#include "base/source/text.hpp"
#include "hosts/lsp/conversation.hpp"
#include "lsp/client/client.hpp"

namespace adjutant::test {
namespace {

constexpr std::size_t most_steps = 40;
constexpr std::array typed{".",   "(",     ")",         "{",      "}",        "[",         "]",  "\"",
                           "\n",  "\r\n",  " ",         "|",      ":",        "#",         "é",  "e\u0301",
                           "😀",  " was ", "\nchange ", " in ",   "x",        "",          "\t", "1/",
                           " = ", " for ", "\nadd ",    " when ", "\nuse \"", "\nremove ", ",",  "“"};
constexpr std::array asked{"completion", "hover",         "definition",     "references",
                           "rename",     "prepareRename", "documentSymbol", "semanticTokens/full",
                           "formatting", "codeAction"};

std::string_view take_part(std::string_view& bytes) {
  constexpr std::string_view parting = "\n===\n";
  const std::string_view part = bytes.substr(0, bytes.find(parting));
  bytes.remove_prefix(std::min(bytes.size(), part.size() + parting.size()));
  return part;
}

/// An editor sends only UTF-8, and no byte-order mark.
std::string sendable(std::string_view bytes) {
  return replace_all(bytes.substr(0, utf8_length(bytes)), "\uFEFF", "");
}

/// Not inside a letter or a line end.
std::size_t boundary(const std::string& text, std::size_t at) {
  at = std::min(at, text.size());
  while (at > 0 && ((text[at] & 0xC0) == 0x80 || (text[at] == '\n' && text[at - 1] == '\r'))) --at;
  return at;
}

void take_step(Client& client, std::string_view step) {
  const auto byte = [&](std::size_t i) -> std::size_t { return static_cast<unsigned char>(step[i]); };
  const std::string name = byte(0) % 2 == 0 ? "base.rules" : "layer.rules";
  const std::string& text = client.texts[name];
  const std::size_t at = boundary(text, (byte(1) * 256 + byte(2)) % (text.size() + 1));
  if (byte(0) / 2 % 4 == 0) {
    client.change(name, at, boundary(text, at + (byte(0) >= 128 ? byte(3) / 16 : 0)),
                  typed[byte(3) % typed.size()]);
    client.ask("completion");
    return;
  }
  client.cursor_file = name;
  client.cursor = at;
  const std::string method = asked[byte(3) % asked.size()];
  const Message result = client.ask(method, {{"newName", "renamed"}}).value("result", Message());
  if (result.empty()) return;
  if (method == "rename") client.apply(result);
  if (method == "formatting") client.apply(name, result);
  if (method == "codeAction") client.apply(result[0]["edit"]);
}

}  // namespace

void fuzz_editing(std::string_view bytes) {
  Client stranger({});
  lsp::Frames().take(bytes, [&](std::string_view message) { stranger.server().receive(message); });
  stranger.server().receive(bytes);
  stranger.server().answer();

  const std::string base = sendable(take_part(bytes));
  const std::string layer = sendable(take_part(bytes));
  Client client({});
  client.open("base.rules", base);
  client.open("layer.rules", layer);
  for (std::size_t step = 0; step < most_steps && bytes.size() >= 4; ++step, bytes.remove_prefix(4))
    take_step(client, bytes);

  Client fresh(client.texts);
  for (const auto& file : client.texts) fresh.open(file.first);
  for (const auto& file : client.texts) {
    if (client.problems(file.first) != fresh.problems(file.first))
      throw std::logic_error("the errors of " + file.first + " are not those of its text");
  }
}

}  // namespace adjutant::test
