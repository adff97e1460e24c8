#include "service/amending/amend.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "engines/umpire/examples.hpp"

#include "render/words/typeset.hpp"
#include "service/amending/edits.hpp"
#include "service/amending/naming.hpp"
#include "service/typing/typed.hpp"

namespace adjutant::amending {
namespace {

Amended new_layer(const Files& files, const std::string& top, std::string_view wanted) {
  const std::string title = typing::one_line(wanted).empty() ? "House rules" : typing::one_line(wanted);
  const auto path_for = [](const std::string& name) { return replace_all(name, "_", "-") + ".rules"; };
  const std::string path = path_for(unless_taken(name_from(title, "rules"), [&](const std::string& name) {
    return files.read(path_for(name)).has_value();
  }));
  const std::string text = top.empty()
                               ? fmt::format("ruleset {}\n", in_quotes(title))
                               : fmt::format("variant {} amends {}\n", in_quotes(title), in_quotes(top));
  return {path, {{path, text}}, title + " started"};
}

std::string title_for(const std::string& top, bool is_own, const Act& act) {
  if (top.empty()) return "New game";
  return !is_own || act.file.empty() ? "House rules" : report::capitalised(report::file_words(act.file));
}

void require_passing(const Game& game, const std::string& example) {
  for (const auto& [layers, examples] : examples_by_layer(game)) {
    for (const syntax::Declaration* declared : examples) {
      if (declared->name.text != example) continue;
      if (auto failure = run_example(game, *declared)) refuse(std::move(*failure));
    }
  }
}

Amended amend_own(service::Workspace& workspace, const std::string& layer, const Act& act, bool writes_was) {
  Draft draft(workspace.game({layer}), writes_was);
  std::string example;
  if (act.verb == "add-fact") {
    add_fact(draft, act);
  } else if (act.verb == "example") {
    example = add_example(draft, act);
  } else if (act.verb == "import") {
    bring_in_sheet(draft, workspace.files(), act);
  } else {
    const Entry& entry = draft.entry(act);
    const auto edit = entry.declaration->keyword == syntax::Keyword::roster ? edit_roster
                      : entry.declaration->table                            ? edit_table
                                                                            : edit_clause;
    edit(draft, entry, act);
  }
  Amended amended{layer, draft.texts(), draft.label};
  for (const auto& file : amended.files) {
    if (!workspace.files().read(file.first)) throw NeedsLayer();
  }
  const service::LaidFiles tried(workspace.files(), amended.files);
  try {
    const GamePtr game = workspace.game({layer});
    if (!example.empty()) require_passing(*game, example);
  } catch (const Refusal& refusal) {
    // Where one amendment reaches cells that differ, or layers beneath disagree, no `was` is true.
    if (!writes_was || refusal.diagnostics.front().code != Code::stale) throw;
    amended.layer.clear();
  }
  return amended;
}

Amended amend_own(service::Workspace& workspace, const std::string& layer, const Act& act) {
  const Amended amended = amend_own(workspace, layer, act, true);
  return amended.layer.empty() ? amend_own(workspace, layer, act, false) : amended;
}

}  // namespace

Amended amend(service::Workspace& workspace, const std::string& top, bool is_own, const Act& act) {
  if (act.verb == "start") return new_layer(workspace.files(), top, act.words);
  try {
    if (is_own && !top.empty()) return amend_own(workspace, top, act);
  } catch (const NeedsLayer&) {
    // The layer becomes the book of a new one.
  }
  Amended started = new_layer(workspace.files(), top, title_for(top, is_own, act));
  const service::LaidFiles tried(workspace.files(), started.files);
  try {
    Amended amended = amend_own(workspace, started.layer, act);
    if (amended.files.empty()) amended.layer = is_own ? top : "";
    return amended;
  } catch (const NeedsLayer&) {
    refuse_by_hand({}, "A click cannot change this.");
  }
}

}  // namespace adjutant::amending
