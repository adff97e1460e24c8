#include <random>

#include "base/source/text.hpp"
#include "hosts/lsp/conversation.hpp"
#include "hosts/lsp/progress.hpp"
#include "hosts/lsp/uris.hpp"
#include "lsp/games.hpp"
#include "support/matchers.hpp"
#include "support/seeds.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

/// The code of the error that each message gets, or 0 for a result.
std::vector<int> codes_for(Client& client, const std::vector<std::string>& messages) {
  client.take_sent();
  for (const std::string& message : messages) client.server().receive(message);
  client.server().answer();
  std::vector<int> codes;
  for (const Message& sent : client.take_sent()) {
    if (sent.contains("id")) codes.push_back(sent.value("error", Message::object()).value("code", 0));
  }
  return codes;
}

const std::string any_request = R"({"id": 7, "method": "adjutant/bundled", "params": {"path": ""}})";

TEST_CASE("Places count UTF-16 units, in text with any line ends and accents") {
  Client client({});
  const std::string ending = GENERATE("\n", "\r\n", "\r");
  client.open("a.rules", "kind K = \"😀\" | e\u0301te\u0301" + ending +
                             "value a = \"😀\" is e\u0301te\u0301 or ‸" + ending);
  client.change("a.rules", client.cursor, client.cursor, "mystery");
  CHECK(client.problems("a.rules") == "name@mystery");
  CHECK(client.diagnostics["a.rules"][0]["range"]["start"]["character"] == 27);
  client.go_to("a.rules", "e\u0301te\u0301 or");
  CHECK(client.place(client.ask("definition")["result"]) == "a.rules:1 e\u0301te\u0301");
}

TEST_CASE("Half of a surrogate pair keeps its place, and joins its other half") {
  Client client({});
  client.open("a.rules", "kind K = \"😀\" | b\nvalue a = \"😀\" is b");
  int version = 1;
  const auto edit = [&](int from, int to, const std::string& escaped) {
    const Message range{{"start", {{"line", 1}, {"character", from}}},
                        {"end", {{"line", 1}, {"character", to}}}};
    const Message params{{"textDocument", {{"uri", Client::uri("a.rules")}, {"version", ++version}}},
                         {"contentChanges", Message::array({{{"range", range}, {"text", "TEXT"}}})}};
    client.server().receive(replace_all(
        Message{{"method", "textDocument/didChange"}, {"params", params}}.dump(), "TEXT", escaped));
    client.server().answer();
    const Message& errors = client.diagnostics.at("a.rules");
    return errors.empty() ? "" : errors[0]["message"].get<std::string>();
  };
  CHECK_THAT(edit(12, 13, ""), Contains("\uFFFD"));
  CHECK(edit(12, 12, R"(\ude00)").empty());
  CHECK_THAT(edit(11, 13, R"(\ud83d\ud83d\ude00\\ud83d)"), Contains("\uFFFD😀\\ud83d"));
  CHECK_THAT(edit(12, 20, ""), Contains("\uFFFD"));
  CHECK(edit(12, 12, R"(\uDE00)").empty());
  CHECK_THAT(edit(18, 19, "mystery"), Contains("`mystery`"));
  CHECK(client.diagnostics["a.rules"][0]["range"]["start"]["character"] == 18);
}

TEST_CASE("URIs may have spaces, accents and drive letters") {
  CHECK(lsp::path_of_uri("file:///C%3A/My%20Rules/%C3%A9t%C3%A9.rules") == "c:/My Rules/été.rules");
  CHECK(lsp::path_of_uri("file:///c:/a/../b.rules") == "c:/b.rules");
  CHECK(lsp::path_of_uri("FILE://localhost/a%2") == "/a%2");
  CHECK(lsp::path_of_uri("file:/a.rules") == "/a.rules");
  CHECK(!lsp::path_of_uri("untitled:Untitled-1"));
  CHECK(lsp::uri_of_path("c:/My Rules/#1.rules") == "file:///c:/My%20Rules/%231.rules");

  Client client({});
  const auto open = [&](const std::string& uri, const std::string& text) {
    client.notify(
        "textDocument/didOpen",
        {{"textDocument", {{"uri", uri}, {"languageId", "adjutant"}, {"version", 1}, {"text", text}}}});
  };
  open("file:///C:/My%20Rules/base.rules", "value a = 1");
  open("file:///c%3A/My%20Rules/club.rules", club_header + "change a to 2 was 3");
  CHECK(client.diagnostics.at(
            "file:///c%3A/My%20Rules/club.rules")[0]["relatedInformation"][0]["location"]["uri"] ==
        "file:///C:/My%20Rules/base.rules");
  open("untitled:Untitled-1", "value a = b");
  CHECK(client.diagnostics.at("untitled:Untitled-1")[0]["code"] == "name");
}

/// Files as Windows finds them: by either slash, in any case, and only under their drive or share.
class WindowsFiles final : public service::Storage {
public:
  WindowsFiles(const std::string& folder, const FileTexts& texts) {
    for (const auto& file : texts) files_.lay(key_of(folder + '/' + file.first), file.second);
  }
  std::optional<FoundFile> read(const std::string& path) const override {
    std::optional<FoundFile> file = files_.read(key_of(path));
    if (file) file->path = path;
    return file;
  }
  Sort what_is(const std::string& path) const override { return files_.what_is(key_of(path)); }
  std::vector<std::string> names_in(const std::string& folder) const override {
    return files_.names_in(key_of(folder));
  }

private:
  static std::string key_of(const std::string& path) {
    const std::string key = folded(replace_all(path, "\\", "/"));
    return key.starts_with("//") ? "network" + key : key.ends_with(':') ? key + "/current" : key;
  }

  service::Overlay files_;
};

TEST_CASE("A part finds its game on a drive or a share, however the editor spells it") {
  using Case = std::array<std::string, 3>;
  const auto [folder, opened, sent] =
      GENERATE(Case{"C:/My Rules", "file:///C:/My%20Rules", "file:///c:/My%20Rules"},
               Case{"C:/My Rules", "file:///c%3A/My%20Rules", "file:///c:/My%20Rules"},
               Case{"C:/My Rules", "file://C:/My%20Rules", "file:///c:/My%20Rules"},
               Case{"D:", "file:///D:", "file:///d:"},
               Case{"//Server/share/club", "file://Server/share/club", "file://server/share/club"},
               Case{"//server/share", "file:////server/share", "file://server/share"});
  const WindowsFiles files(folder, hill_game());
  std::vector<Message> heard;
  lsp::Server server(&files, [&](std::string_view message) { heard.push_back(Message::parse(message)); });
  const Message part{{"uri", opened + "/parts/the%20melee.rules"},
                     {"version", 1},
                     {"text", hill_game()["parts/the melee.rules"]}};
  const Message place{{"textDocument", part}, {"position", {{"line", 2}, {"character", 17}}}};
  server.receive(R"({"id": 1, "method": "initialize", "params": {}})");
  server.receive(Message{{"method", "textDocument/didOpen"}, {"params", place}}.dump());
  server.receive(Message{{"id", 2}, {"method", "textDocument/definition"}, {"params", place}}.dump());
  server.answer();
  CAPTURE(opened);
  REQUIRE(heard.size() == 3);
  CHECK(heard[1]["result"]["uri"] == sent + "/base.rules");
  CHECK(heard[2]["params"]["uri"] == part["uri"]);
  CHECK(heard[2]["params"]["diagnostics"] == Message::array());
}

TEST_CASE("Errors carry their version, and a change to an older one is not made") {
  Client client({});
  client.open("a.rules", "value a = 1");
  client.retype("a.rules", "value a = b");
  CHECK(client.take_sent().back()["params"]["version"] == 2);
  client.notify("textDocument/didChange", Message::parse(R"({"contentChanges": [{"text": ""}],
      "textDocument": {"uri": "file:///my%20game/a.rules", "version": 2}})"));
  CHECK(client.problems("a.rules") == "name@b");
  CHECK(client.take_sent().back()["method"] == "window/logMessage");
}

TEST_CASE("Each malformed message gets its error, and the next is served") {
  Client client({});
  CHECK(
      codes_for(client,
                {"", "{\"id\": 1,", "\xFF", std::string(100'000, '[') + std::string(100'000, ']'), "[]", "7",
                 R"({"id": 1})", R"({"id": {}, "method": "shutdown"})", R"({"id": 1, "method": "dance"})",
                 R"({"id": 1, "method": "textDocument/hover", "params": 3})",
                 R"({"id": 1, "method": "textDocument/hover", "params": {"textDocument": {"uri": "file:///a"},
                               "position": {"line": -1, "character": 1e99}}})",
                 R"({"method": "textDocument/didOpen"})", R"({"method": "$/cancelRequest", "params": 3})",
                 R"({"method": "dance"})", R"({"id": 1, "result": null})", any_request}) ==
      std::vector{-32700, -32700, -32700, -32700, -32600, -32600, -32600, -32600, -32601, -32602, -32602, 0});
}

TEST_CASE("Nothing is served before `initialize` or after `shutdown`") {
  std::string last;
  lsp::Server server(nullptr, [&](std::string_view message) { last = message; });
  server.receive(any_request);
  server.answer();
  CHECK_THAT(last, Contains("-32002"));
  Client client({});
  CHECK(codes_for(client, {R"({"id": 1, "method": "initialize"})", R"({"id": 2, "method": "shutdown"})",
                           any_request}) == std::vector{-32600, 0, -32600});
}

TEST_CASE("A request can be cancelled before its turn, or in the midst of its work") {
  Client client(hill_game());
  const std::string cancel = R"({"method": "$/cancelRequest", "params": {"id": 7}})";
  CHECK(codes_for(client, {any_request, cancel}) == std::vector{-32800});
  client.open("club.rules");
  client.server().receive(R"({"id": 7, "method": "adjutant/changes",
      "params": {"textDocument": {"uri": "file:///my%20game/club.rules"}}})");
  client.server().answer([&] { return client.server().receive(cancel), true; });
  CHECK(client.take_sent().back()["error"]["code"] == -32800);
}

TEST_CASE("A check gives way to a message, and is taken up again") {
  Client client({});
  client.open("a.rules", "fact idle: yes/no\nfact x: 1..9\nvalue a = 1 / (x - 3)");
  client.server().work_while_idle([&] { return client.server().receive(any_request), true; });
  CHECK(client.problems("a.rules").empty());
  client.server().answer();
  client.pause();
  CHECK_THAT(client.problems("a.rules"), Contains("division@"));
}

TEST_CASE("A check shows its progress only once it has taken a while") {
  std::vector<Message> sent;
  const auto keep = [&](const report::Json& message) { sent.push_back(Message::parse(message.text())); };
  lsp::ProgressReport quick(keep, "a", std::chrono::hours(1));
  quick.advance({"melee", 1, 4});
  quick.end();
  CHECK(sent.empty());
  lsp::ProgressReport slow(keep, "b", std::chrono::hours(0));
  slow.advance({"melee", 1, 4});
  slow.end();
  REQUIRE(sent.size() == 4);
  CHECK(sent[0]["method"] == "window/workDoneProgress/create");
  CHECK(sent[1]["params"]["value"]["kind"] == "begin");
  CHECK(sent[2]["params"]["value"]["percentage"] == 25);
  CHECK(sent[3]["params"] == Message::parse(R"({"token": "b", "value": {"kind": "end"}})"));
}

TEST_CASE("Messages are cut from a stream however it is split, past headers that make no sense") {
  const std::string stream =
      lsp::framed("é") + "junk\r\nContent-Length: x\r\n\r\nContent-Length: -1\r\n\r\n" +
      "Content-Type: a\r\ncontent-length:2\r\nContent-Type: b\r\n\r\nab" + lsp::framed("c");
  for (std::size_t step = 1; step <= stream.size(); ++step) {
    lsp::Frames frames;
    std::string heard;
    for (std::size_t at = 0; at < stream.size(); at += step)
      frames.take(stream.substr(at, step), [&](std::string_view message) { heard.append(message) += '|'; });
    REQUIRE(heard == "é|ab|c|");
  }
}

TEST_CASE("The command serves its standard input, and its status says whether it was shut down") {
  const Scratch scratch;
  scratch.write("base.rules", "value a = 1\n");
  const Message document{{"uri", lsp::uri_of_path((scratch.path() / "club.rules").string())},
                         {"version", 1},
                         {"text", club_header + "change a to 2 was 3"}};
  const std::string start =
      lsp::framed(R"({"id": 1, "method": "initialize", "params": {}})") +
      lsp::framed(
          Message{{"method", "textDocument/didOpen"}, {"params", {{"textDocument", document}}}}.dump());
  scratch.write("cut", start + "Content-Length: 99\r\n\r\n{");
  const Output cut = scratch.run("adjutant lsp --stdio < cut");
  CHECK(cut.exit == 1);
  CHECK_THAT(cut.text, StartsWith("Content-Length: ") && Contains("it is `1`"));
  scratch.write("whole", start + lsp::framed(R"({"id": 2, "method": "shutdown"})") +
                             lsp::framed(R"({"method": "exit"})"));
  CHECK(scratch.run("adjutant lsp < whole").exit == 0);
}

TEST_CASE("No run of edits and requests trips the server, or leaves it out of step") {
  for_each_seed(20, [](std::uint64_t seed) {
    const Generated rules = generate(seed);
    std::string bytes = rules.base + "\n===\n" + rules.layer + "\n===\n";
    std::mt19937_64 random(seed);
    for (int i = 0; i < 160; ++i) bytes += static_cast<char>(random() % 256);
    INFO(rules.listing());
    CHECK_NOTHROW(fuzz_editing(bytes));
  });
}

}  // namespace
}  // namespace adjutant::test
