#include "lsp/client/client.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/source/text.hpp"

namespace adjutant::test {
namespace {

const std::string folder_uri = "file:///my%20game";
constexpr int internal_error = -32603;

/// Calls `visit` with each place in the text until it says yes, and gives that offset or the end.
template <class Visit>
std::size_t walk(std::string_view text, const Visit& visit) {
  std::size_t line = 0;
  std::size_t units = 0;
  for (std::size_t at = 0;; ++at) {
    const auto byte = static_cast<unsigned char>(at < text.size() ? text[at] : 0);
    if ((byte & 0xC0) == 0x80) continue;
    if (visit(at, line, units) || at == text.size()) return at;
    const bool ends_line = byte == '\n' || (byte == '\r' && !text.substr(at).starts_with("\r\n"));
    line += ends_line ? 1 : 0;
    units = ends_line ? 0 : units + (byte >= 0xF0 ? 2 : 1);
  }
}

std::size_t offset_of(std::string_view text, const Message& position) {
  const std::pair<std::size_t, std::size_t> wanted{position.at("line"), position.at("character")};
  bool is_found = false;
  const std::size_t offset = walk(text, [&](std::size_t /*at*/, std::size_t line, std::size_t units) {
    return is_found = std::pair(line, units) == wanted;
  });
  if (!is_found) throw std::logic_error("no such place in the text: " + position.dump());
  return offset;
}

}  // namespace

Message Client::all_capabilities() {
  return Message::parse(R"({
    "workspace": {"workspaceEdit": {"documentChanges": true}},
    "textDocument": {
      "completion": {"completionItem": {"snippetSupport": false}},
      "hover": {"contentFormat": ["markdown"]},
      "documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}})");
}

std::string Client::uri(const std::string& name) {
  return folder_uri + "/" + replace_all(name, " ", "%20");
}

std::string Client::name_of(const std::string& uri) {
  return uri.starts_with(folder_uri) ? replace_all(uri.substr(folder_uri.size() + 1), "%20", " ") : uri;
}

Message Client::position(std::string_view text, std::size_t offset) {
  Message found;
  walk(text, [&](std::size_t at, std::size_t line, std::size_t units) {
    if (at >= offset) found = {{"line", line}, {"character", units}};
    return at >= offset;
  });
  return found;
}

Client::Client(FileTexts saved, const Message& capabilities, const Message& options)
    : texts(std::move(saved)), server_(&disk_, [this](std::string_view message) { hear(message); }) {
  for (const auto& file : texts) disk_.lay("/my game/" + file.first, file.second);
  request("initialize",
          {{"rootUri", folder_uri}, {"capabilities", capabilities}, {"initializationOptions", options}});
  notify("initialized", Message::object());
}

void Client::hear(std::string_view message) {
  sent_.push_back(Message::parse(message));
  const Message& sent = sent_.back();
  if (sent.value("method", "") == "textDocument/publishDiagnostics")
    diagnostics[name_of(sent["params"]["uri"])] = sent["params"]["diagnostics"];
}

void Client::notify(const std::string& method, const Message& params) {
  server_.receive(Message{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump());
  server_.answer();
}

Message Client::request(const std::string& method, const Message& params) {
  sent_.clear();
  server_.receive(
      Message{{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", params}}.dump());
  server_.answer();
  const auto is_it = [&](const Message& sent) { return sent.value("id", Message()) == last_id_; };
  if (std::count_if(sent_.begin(), sent_.end(), is_it) != 1)
    throw std::logic_error("no one answer to " + method);
  const Message& response = *std::find_if(sent_.begin(), sent_.end(), is_it);
  if (response.contains("error") && response["error"]["code"] == internal_error)
    throw std::logic_error(method + ": " + response.dump());
  return response;
}

Message Client::ask(const std::string& method, Message params) {
  const Message at = position(texts.at(cursor_file), cursor);
  params["textDocument"]["uri"] = uri(cursor_file);
  params["position"] = at;
  params["range"] = {{"start", at}, {"end", at}};
  return request(method.starts_with("adjutant/") ? method : "textDocument/" + method, params);
}

void Client::pause() {
  while (server_.has_idle_work()) server_.work_while_idle();
}

std::string Client::without_cursor(const std::string& name, std::string text) {
  constexpr std::string_view mark = "‸";
  cursor_file = name;
  cursor = std::min(text.find(mark), text.size());
  return texts[name] = text.erase(cursor, mark.size());
}

void Client::open(const std::string& name, std::string text) {
  notify("textDocument/didOpen", {{"textDocument",
                                   {{"uri", uri(name)},
                                    {"languageId", "adjutant"},
                                    {"version", versions_[name] = 1},
                                    {"text", without_cursor(name, std::move(text))}}}});
}

void Client::retype(const std::string& name, std::string text) {
  notify("textDocument/didChange",
         {{"textDocument", {{"uri", uri(name)}, {"version", ++versions_.at(name)}}},
          {"contentChanges",
           Message::array({Message::object({{"text", without_cursor(name, std::move(text))}})})}});
}

void Client::change(const std::string& name, std::size_t begin, std::size_t end, const std::string& text) {
  if (!versions_.contains(name)) open(name);
  std::string& old = texts.at(name);
  const Message change{{"range", {{"start", position(old, begin)}, {"end", position(old, end)}}},
                       {"text", text}};
  old.replace(begin, end - begin, text);
  cursor_file = name;
  cursor = begin + text.size();
  notify("textDocument/didChange", {{"textDocument", {{"uri", uri(name)}, {"version", ++versions_.at(name)}}},
                                    {"contentChanges", Message::array({change})}});
}

void Client::close(const std::string& name) {
  versions_.erase(name);
  notify("textDocument/didClose", {{"textDocument", {{"uri", uri(name)}}}});
}

void Client::save_elsewhere(const std::string& name, const std::string& text) {
  disk_.lay("/my game/" + name, texts[name] = text);
  notify("workspace/didChangeWatchedFiles",
         {{"changes", Message::array({{{"uri", uri(name)}, {"type", 2}}})}});
}

void Client::go_to(const std::string& name, const std::string& text) {
  if (!versions_.contains(name)) open(name);
  cursor_file = name;
  cursor = texts.at(name).find(text);
  if (cursor == std::string::npos) throw std::logic_error("no such text: " + text);
}

void Client::apply(const Message& edit) {
  for (const Message& file : edit.at("documentChanges")) {
    const std::string name = name_of(file["textDocument"]["uri"]);
    if (file["textDocument"]["version"] != (versions_.contains(name) ? Message(versions_[name]) : Message()))
      throw std::logic_error("an edit is for another version of " + name);
    apply(name, file["edits"]);
  }
}

void Client::apply(const std::string& name, Message edits) {
  std::string text = texts.at(name);
  const auto end_of = [&](const Message& edit, const char* end) {
    return offset_of(texts[name], edit["range"][end]);
  };
  std::stable_sort(edits.begin(), edits.end(), [&](const Message& a, const Message& b) {
    return end_of(a, "start") < end_of(b, "start");
  });
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
    const std::size_t begin = end_of(*edit, "start");
    text.replace(begin, end_of(*edit, "end") - begin, (*edit)["newText"].get<std::string>());
  }
  versions_.contains(name) ? retype(name, text) : open(name, text);
}

std::string Client::text_in(const std::string& name, const Message& range) const {
  const std::string& text = texts.at(name);
  const std::size_t begin = offset_of(text, range.at("start"));
  return text.substr(begin, offset_of(text, range.at("end")) - begin);
}

std::string Client::problems(const std::string& name) const {
  std::string all;
  for (const Message& one : diagnostics.contains(name) ? diagnostics.at(name) : Message::array())
    all += fmt::format("{}{}@{}", all.empty() ? "" : "; ", one["code"].get<std::string>(),
                       text_in(name, one["range"]));
  return all;
}

std::string Client::place(const Message& location) const {
  const std::string name = name_of(location.at("uri"));
  return fmt::format("{}:{} {}", name, location["range"]["start"]["line"].get<int>() + 1,
                     text_in(name, location["range"]));
}

}  // namespace adjutant::test
