#include "hosts/lsp/editor.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "hosts/lsp/uris.hpp"

namespace adjutant::lsp {
namespace {

Json position_json(EditorPosition position) {
  return Json::object().set("line", position.line).set("character", position.column);
}

}  // namespace

EditorPosition position_in(const Message& position) {
  const auto count = [&](const char* key) {
    if (!position.at(key).is_number_unsigned()) throw std::invalid_argument("A position counts from 0.");
    return static_cast<std::size_t>(
        std::min<std::uint64_t>(position.at(key).get<std::uint64_t>(), UINT32_MAX));
  };
  return {count("line"), count("character")};
}

Json range_json(const Location& place) {
  return Json::object().set("start", position_json(place.from)).set("end", position_json(place.to));
}

Json text_edit_json(const editing::Edit& edit) {
  return Json::object().set("range", range_json(edit.place)).set("newText", edit.text);
}

bool Editor::can(const char* capability) const {
  const Message::json_pointer pointer(capability);
  return capabilities && capabilities->contains(pointer) && capabilities->at(pointer) == true;
}

std::string Editor::path_in(const Message& params) const {
  return documents.path_of(params.at("textDocument").at("uri"));
}

std::optional<editing::Spot> Editor::spot_in(const Message& params) {
  return session.spot(path_in(params), position_in(params.at("position")));
}

std::optional<Json> Editor::location_json(const Location& place) const {
  const bool is_bundled = editing::is_bundled(place.path);
  if (is_bundled && settings.bundled_uri.empty()) return std::nullopt;
  return Json::object()
      .set("uri",
           is_bundled ? settings.bundled_uri + percent_encoded(place.path) : documents.uri_of(place.path))
      .set("range", range_json(place));
}

Json Editor::edit_json(const editing::Edits& edits) {
  std::map<std::string, Json> by_path;
  for (const editing::Edit& edit : edits)
    by_path.try_emplace(edit.place.path, Json::array()).first->second.add(text_edit_json(edit));
  // With versions, the editor can refuse edits that were made for older text.
  const bool has_versions = can("/workspace/workspaceEdit/documentChanges");
  Json changes = has_versions ? Json::array() : Json::object();
  for (const auto& [path, own] : by_path) {
    if (!has_versions) {
      changes.set(documents.uri_of(path), own);
      continue;
    }
    const Document* open = documents.at(path);
    const Json document = Json::object()
                              .set("uri", documents.uri_of(path))
                              .set("version", open != nullptr ? Json(open->version) : Json::raw("null"));
    changes.add(Json::object().set("textDocument", document).set("edits", own));
  }
  return Json::object().set(has_versions ? "documentChanges" : "changes", changes);
}

Json Editor::diagnostic_json(const editing::Problem& problem) const {
  const Diagnostic& finding = *problem.finding;
  Json related = Json::array();
  const auto relate = [&](const Label& label, std::string_view otherwise) {
    if (const auto place = label.file ? location_json(Location(label.span)) : std::nullopt)
      related.add(
          Json::object().set("location", *place).set("message", label.text.empty() ? otherwise : label.text));
  };
  if (finding.place.file && finding.place.file->path() != problem.place.path)
    relate(finding.place, "it is here");
  for (const Label& other : finding.other_places) relate(other, "see here");
  // The protocol's error, warning, information and hint are in the order of our four.
  return Json::object()
      .set("range", range_json(problem.place))
      .set("severity", static_cast<int>(finding.severity) + 1)
      .set("code", to_text(finding.code))
      .set("source", "adjutant")
      .set("message", problem.message)
      .set("relatedInformation", related);
}

}  // namespace adjutant::lsp
