#pragma once

// What the server knows of its editor, and the protocol's forms of what they both speak of.

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "hosts/lsp/documents.hpp"
#include "hosts/lsp/server.hpp"
#include "render/report/json.hpp"
#include "service/editing/session.hpp"

namespace adjutant::lsp {

/// What is read. Whatever finds it in the wrong shape throws, and the request is then refused.
using Message = nlohmann::json;
/// What is written.
using report::Json;

struct Editor {
  Editor(const service::Storage* files, Settings chosen) : session(files), settings(std::move(chosen)) {}

  /// Whether it has claimed a capability, such as `/textDocument/completion/completionItem/snippetSupport`.
  bool can(const char* capability) const;
  /// Empty unless the request's document is open.
  std::string path_in(const Message& params) const;
  std::optional<editing::Spot> spot_in(const Message& params);

  /// Nothing for a built-in file that it cannot show.
  std::optional<Json> location_json(const Location& place) const;
  Json edit_json(const editing::Edits& edits);
  Json diagnostic_json(const editing::Problem& problem) const;

  editing::Session session;
  Documents documents;
  Settings settings;
  std::shared_ptr<const Message> capabilities;
};

EditorPosition position_in(const Message& position);
Json range_json(const Location& place);
Json text_edit_json(const editing::Edit& edit);

using Method = Json (*)(Editor& editor, const Message& params, const Job& job);
/// Null for a request that is not served.
Method method_named(std::string_view name);
/// What `initialize` answers.
Json server_json();

}  // namespace adjutant::lsp
