#include "grammar/printer.hpp"
#include "render/report/findings.hpp"
#include "render/report/listing.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

Json listed_cell_json(const ListedCell& cell) {
  Json json = Json::object();
  set_credit(json.set("text", cell.text), cell.credit);
  return json;
}

Json event_json(const Game& game, const Revision& revision) {
  Credit credit = Provenance(game).of(revision);
  credit.layer = game.stack().layers[revision.layer].title();
  Json json = Json::object();
  json.set("id", revision.id)
      .set("event", verb_of(revision))
      .set_if_any("old", revision.before)
      .set_if_any("new", revision.after);
  set_credit(json, credit);
  set_place(json, revision.span);
  return json;
}

Json declaration_json(const Game& game, const ListedDeclaration& listed) {
  Json json = line_json(listed.lines.front());
  json.set("keyword", syntax::to_text(listed.entry->declaration->keyword));
  if (listed.is_removed) json.set("removed", true);
  json.set("parts", Json::array(std::span(listed.lines).subspan(1), line_json));
  if (!listed.grid.empty()) {
    json.set("rows",
             Json::array(listed.grid, [](const auto& row) { return Json::array(row, listed_cell_json); }));
  }
  if (!listed.history.empty()) {
    json.set("history", Json::array(listed.history,
                                    [&](const Revision* revision) { return event_json(game, *revision); }));
  }
  return json;
}

Json layer_json(const Layer& layer) {
  Json json = Json::object();
  json.set("file", layer.path())
      .set("title", layer.title())
      .set("sort", layer.is_library ? "module" : sort_of(layer.header()));
  return json.set_if_any("dated", layer.header() ? layer.header()->date : "");
}

}  // namespace

Json line_json(const ListedLine& line) {
  Json json = Json::object();
  json.set_if_any("id", line.id)
      .set("text", line.text)
      .set_if_any("description", line.description)
      .set_if_any("cite", line.cite);
  set_credit(json, line.credit);
  set_place(json, line.span);
  return json;
}

Json listing_json(const Listing& listing) {
  const Game& game = *listing.game;
  const auto layer = [&](std::size_t index) { return layer_json(game.stack().layers[index]); };
  const auto declaration = [&](const ListedDeclaration& listed) { return declaration_json(game, listed); };
  return Json::object()
      .set("layers", Json::array(game.rulebook().layers, layer))
      .set("declarations", Json::array(listing.declarations, declaration));
}

}  // namespace adjutant::report
