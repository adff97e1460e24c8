// Each request: one call to the editing service, and its result in the protocol's form.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/source/text.hpp"
#include "hosts/lsp/editor.hpp"
#include "service/core/commands.hpp"
#include "service/core/page_file.hpp"
#include "service/editing/fixes.hpp"
#include "service/editing/hover.hpp"
#include "service/editing/outline.hpp"
#include "service/editing/rename.hpp"
#include "service/editing/uses.hpp"

namespace adjutant::lsp {
namespace {

/// The protocol's CompletionItemKind and SymbolKind, in the order of Suggestion::Sort.
constexpr std::array completion_kinds{14, 6, 21, 3, 13, 20, 5, 10, 6, 17};
constexpr std::array symbol_kinds{20, 13, 14, 12, 10, 22, 8, 7, 13, 1};

Json nothing() {
  return Json::raw("null");
}

Json suggestion_json(const editing::Suggestion& suggestion, const Location& typed, bool takes_snippets) {
  const auto literal = [](const std::string& text) {
    return replace_all(replace_all(replace_all(text, "\\", "\\\\"), "$", "\\$"), "}", "\\}");
  };
  const bool is_snippet = takes_snippets && !suggestion.blank.empty();
  const std::string start = suggestion.label + suggestion.lead;
  const std::string text = is_snippet ? fmt::format("{}${{1:{}}}{}", literal(start),
                                                    literal(suggestion.blank), literal(suggestion.tail))
                                      : start + suggestion.blank + suggestion.tail;
  return Json::object()
      .set("label", suggestion.label)
      .set("kind", completion_kinds.at(static_cast<std::size_t>(suggestion.sort)))
      .set_if_any("detail", suggestion.detail)
      .set_if_any("documentation", suggestion.description)
      .set("insertTextFormat", is_snippet ? 2 : 1)
      .set("textEdit", Json::object().set("range", range_json(typed)).set("newText", text));
}

Json completion(Editor& editor, const Message& params, const Job& /*job*/) {
  const auto spot = editor.spot_in(params);
  if (!spot) return nothing();
  const editing::Completion found = editing::complete(*spot);
  const bool takes_snippets = editor.can("/textDocument/completion/completionItem/snippetSupport");
  std::size_t rank = 0;
  const auto item = [&](const editing::Suggestion& suggestion) {
    return suggestion_json(suggestion, found.typed, takes_snippets)
        .set("sortText", fmt::format("{:04}", rank++));
  };
  return Json::object()
      .set("isIncomplete", found.is_partial)
      .set("items", Json::array(found.suggestions, item));
}

Json hover(Editor& editor, const Message& params, const Job& /*job*/) {
  const auto spot = editor.spot_in(params);
  const auto found = spot ? editing::hover(editor.session, *spot) : std::nullopt;
  if (!found) return nothing();
  const Message::json_pointer pointer("/textDocument/hover/contentFormat");
  const Message formats =
      editor.capabilities->contains(pointer) ? editor.capabilities->at(pointer) : Message();
  const bool takes_markdown = std::find(formats.begin(), formats.end(), "markdown") != formats.end();
  std::string text = takes_markdown ? report::as_markdown_code(found->rule, "adjutant") : found->rule;
  for (const report::Text& remark : found->remarks)
    text.append("\n\n").append(takes_markdown ? report::as_markdown(remark) : remark.to_string());
  return Json::object()
      .set("contents",
           Json::object().set("kind", takes_markdown ? "markdown" : "plaintext").set("value", text))
      .set("range", range_json(found->name));
}

Json definition(Editor& editor, const Message& params, const Job& /*job*/) {
  const auto spot = editor.spot_in(params);
  const auto place = spot ? editing::definition(*spot) : std::nullopt;
  return place ? editor.location_json(*place).value_or(nothing()) : nothing();
}

Json references(Editor& editor, const Message& params, const Job& /*job*/) {
  const auto spot = editor.spot_in(params);
  if (!spot) return nothing();
  const bool with_declaration = params.value("context", Message::object()).value("includeDeclaration", false);
  Json places = Json::array();
  for (const Location& place : editing::mentions(editor.session, *spot, with_declaration)) {
    if (const auto json = editor.location_json(place)) places.add(*json);
  }
  return places;
}

Json prepare_rename(Editor& editor, const Message& params, const Job& /*job*/) {
  const auto spot = editor.spot_in(params);
  return spot ? range_json(Location(editing::name_to_rename(*spot))) : nothing();
}

Json rename(Editor& editor, const Message& params, const Job& /*job*/) {
  // An editor may not say when files change on disk, and a layer that is missed would be left broken.
  editor.session.reread();
  const auto spot = editor.spot_in(params);
  return spot ? editor.edit_json(editing::rename(editor.session, *spot, params.at("newName"))) : nothing();
}

Json symbol_json(const editing::OutlineItem& item) {
  return Json::object()
      .set("name", item.name)
      .set("kind", symbol_kinds.at(static_cast<std::size_t>(item.sort)));
}

Json nested_json(const editing::OutlineItem& item) {
  return symbol_json(item)
      .set("detail", item.detail)
      .set("range", range_json(item.whole))
      .set("selectionRange", range_json(item.named_at))
      .set("children", Json::array(item.parts, nested_json));
}

void add_flat(const Editor& editor, const std::vector<editing::OutlineItem>& items, std::string_view outer,
              Json& all) {
  for (const editing::OutlineItem& item : items) {
    all.add(symbol_json(item)
                .set("location", *editor.location_json(item.whole))
                .set_if_any("containerName", outer));
    add_flat(editor, item.parts, item.name, all);
  }
}

Json outline(Editor& editor, const Message& params, const Job& /*job*/) {
  const auto file = editor.session.parsed(editor.path_in(params));
  if (!file) return nothing();
  if (editor.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"))
    return Json::array(editing::outline(*file), nested_json);
  Json all = Json::array();
  add_flat(editor, editing::outline(*file), "", all);
  return all;
}

Json formatting(Editor& editor, const Message& params, const Job& /*job*/) {
  const auto file = editor.session.parsed(editor.path_in(params));
  return file ? Json::array(editing::layout(*file), text_edit_json) : nothing();
}

Json colours(Editor& editor, const Message& params, const Job& /*job*/) {
  const auto file = editor.session.parsed(editor.path_in(params));
  if (!file) return nothing();
  Json data = Json::array();
  EditorPosition last;
  for (const editing::Coloured& run : editing::colours(*file)) {
    const EditorPosition from = run.place.from;
    data.add(from.line - last.line).add(from.column - (from.line == last.line ? last.column : 0));
    data.add(run.place.to.column - from.column).add(static_cast<int>(run.sort)).add(0);
    last = from;
  }
  return Json::object().set("data", data);
}

Json quick_fixes(Editor& editor, const Message& params, const Job& job) {
  const EditorPosition from = position_in(params.at("range").at("start"));
  const EditorPosition to = position_in(params.at("range").at("end"));
  const Message only = params.value("context", Message::object()).value("only", Message());
  Json actions = Json::array();
  if (only.is_array() && std::find(only.begin(), only.end(), "quickfix") == only.end()) return actions;
  auto problems = editor.session.problems();
  for (const editing::Problem& problem : problems[editor.path_in(params)]) {
    if (problem.place.to.line < from.line || problem.place.from.line > to.line) continue;
    job.stop_if_cancelled();
    const auto fix = editing::fix_for(editor.session, problem);
    if (!fix) continue;
    actions.add(Json::object()
                    .set("title", fix->title)
                    .set("kind", "quickfix")
                    .set("diagnostics", Json::array().add(editor.diagnostic_json(problem)))
                    .set("edit", editor.edit_json(fix->edits)));
  }
  return actions;
}

/// The page that a command makes of the document's layer, unsaved text and all.
Json page_of(const service::Command& command, Editor& editor, const Message& params, const Job& job) {
  const editing::LoadedLayer* layer = editor.session.layer_of(editor.path_in(params));
  if (layer == nullptr) refuse(Code::file, {}, "No rules that I can find read this file.");
  const service::Request request{.command = &command,
                                 .words = {layer->path},
                                 .options = {{service::output_option.name, {"page.html"}}},
                                 .keeps_files = false};
  const service::Reply reply = command.run(request, {editor.session.workspace(), job});
  return Json::object().set("html", reply.files.at(0).bytes);
}

Json sheet(Editor& editor, const Message& params, const Job& job) {
  return page_of(service::sheet_command(), editor, params, job);
}

Json changes(Editor& editor, const Message& params, const Job& job) {
  return page_of(service::diff_command(), editor, params, job);
}

Json bundled_text(Editor& /*editor*/, const Message& params, const Job& /*job*/) {
  const auto file = bundled_files().find(params.at("path").get<std::string>());
  return file != bundled_files().end() ? Json(file->second) : nothing();
}

}  // namespace

Method method_named(std::string_view name) {
  static const std::map<std::string_view, Method> methods{
      {"textDocument/completion", completion},
      {"textDocument/hover", hover},
      {"textDocument/definition", definition},
      {"textDocument/references", references},
      {"textDocument/prepareRename", prepare_rename},
      {"textDocument/rename", rename},
      {"textDocument/documentSymbol", outline},
      {"textDocument/formatting", formatting},
      {"textDocument/semanticTokens/full", colours},
      {"textDocument/codeAction", quick_fixes},
      {"adjutant/sheet", sheet},
      {"adjutant/changes", changes},
      {"adjutant/bundled", bundled_text},
  };
  const auto found = methods.find(name);
  return found != methods.end() ? found->second : nullptr;
}

Json server_json() {
  // The legend is in the order of Coloured::Sort.
  static const Message capabilities = Message::parse(R"({
    "positionEncoding": "utf-16",
    "textDocumentSync": {"openClose": true, "change": 2, "save": true},
    "completionProvider": {"triggerCharacters": [".", "["]},
    "hoverProvider": true,
    "definitionProvider": true,
    "referencesProvider": true,
    "renameProvider": {"prepareProvider": true},
    "documentSymbolProvider": true,
    "documentFormattingProvider": true,
    "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    "semanticTokensProvider": {
      "full": true,
      "legend": {"tokenTypes": ["keyword", "comment", "string", "number", "type", "function"], "tokenModifiers": []}
    },
    "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
  })");
  return Json::object()
      .set("capabilities", Json::raw(capabilities.dump()))
      .set("serverInfo", Json::object().set("name", "adjutant").set("version", service::version()));
}

}  // namespace adjutant::lsp
