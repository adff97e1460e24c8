#include "service/editing/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "engines/proof/check.hpp"
#include "render/report/findings.hpp"
#include "service/core/reply.hpp"
#include "service/core/words.hpp"

namespace adjutant::editing {
namespace {

/// Why the work could not be done, if it could not.
Diagnostics refusal_of(FunctionRef<void()> work) {
  const service::Reply reply = service::or_refused([&] {
    work();
    return service::Reply(service::Streamed{service::Exit::fine});
  });
  const auto* refused = reply.as<service::Refused>();
  return refused != nullptr ? refused->findings : Diagnostics();
}

/// A layer can bring about a fault in a bundled game. It is then shown where the layer has a part in it, or
/// else at the layer's opening line.
Location place_for(const Diagnostic& finding, const LoadedLayer& layer) {
  if (is_editable(finding.place)) return Location(finding.place.span);
  for (const Label& other : finding.other_places) {
    if (is_editable(other)) return Location(other.span);
  }
  const syntax::File* file = layer.game ? rules_at(layer.game->stack(), layer.path) : nullptr;
  if (file == nullptr) return Location(Span::whole(*SourceFile::make(layer.path, "")));
  return Location(line_around(*file->source, file->header ? file->header->span.begin : 0));
}

std::string message_for(const Diagnostic& finding, const LoadedLayer& layer, const std::string& shown_in) {
  std::string message = finding.message;
  const Stack* stack = layer.game && !layer.game->stack().roots.empty() ? &layer.game->stack() : nullptr;
  const SourceFile* file = stack != nullptr ? source_at(*stack, shown_in) : nullptr;
  if (file != nullptr && stack->layer_of(Span::whole(*file)) != stack->roots.front())
    message = fmt::format("With \"{}\": {}", stack->layers[stack->roots.front()].title(), message);
  if (finding.severity == Severity::accepted) message.insert(0, "Accepted: ");
  if (finding.witness && !finding.witness->given.empty())
    message += "\nWhen: " + report::situation_text(finding.witness->given).to_string();
  if (finding.code == Code::claim || finding.code == Code::example)
    message += finding.place.text.empty() ? "" : "\nHere: " + finding.place.text;
  if (!finding.hint.empty() && finding.severity != Severity::accepted) message += "\nHint: " + finding.hint;
  return message;
}

}  // namespace

const Index& LoadedLayer::index() const {
  if (!made_index) made_index = std::make_shared<const Index>(game);
  return *made_index;
}

void Session::set_folders(std::vector<std::string> folders) {
  neighbours_.set_folders(std::move(folders));
  reread();
}

void Session::lay(const std::string& path, std::optional<std::string> text) {
  touched_.insert(path);
  if (!text) {
    workspace_.files().lay(path, std::nullopt);
    open_.erase(path);
    return reread();
  }
  neighbours_.note_text(path, *text);
  workspace_.files().lay(path, std::move(text));
  last_edited_ = path;
  if (open_.insert(path).second) reread();
}

void Session::reread() {
  neighbours_.forget();
  for (const std::string& path : open_) {
    if (const auto file = workspace_.files().read(path)) neighbours_.note_text(path, file->bytes);
  }
  is_all_touched_ = true;
}

std::shared_ptr<const syntax::File> Session::parsed(const std::string& path) {
  const auto file = service::names_rule_file(path) ? workspace_.files().read(path) : std::nullopt;
  return file ? parses_.rules(*file) : nullptr;
}

LoadedLayer Session::load(const std::string& path) {
  LoadedLayer layer{path};
  layer.errors = refusal_of([&] { layer.game = workspace_.game({path}, true); });
  if (layer.game) layer.errors = layer.game->errors();
  const auto known = layers_.find(path);
  return known != layers_.end() && layer.game && known->second.game == layer.game ? known->second : layer;
}

std::vector<LoadedLayer> Session::load_edited(const std::set<std::string>& paths, const Edits& edits) {
  service::Overlay files(&workspace_.files());
  std::set<std::string> changed;
  for (const Edit& edit : edits) changed.insert(edit.place.path);
  for (const std::string& path : changed) {
    if (auto file = files.read(path)) files.lay(path, typing::edited(file->bytes, path, edits));
  }
  Session trial(&files);
  std::vector<LoadedLayer> layers;
  for (const std::string& path : paths) layers.push_back(trial.load(path));
  return layers;
}

void Session::refresh() {
  if (touched_.empty() && !is_all_touched_) return;
  const auto is_current = [&](const LoadedLayer& layer) {
    return !is_all_touched_ && layer.errors.empty() &&
           std::none_of(touched_.begin(), touched_.end(),
                        [&](const std::string& path) { return source_at(layer.game->stack(), path); });
  };
  std::map<std::string, LoadedLayer> layers;
  for (const std::string& file : open_) {
    const auto path = neighbours_.layer_of(file);
    if (!path || layers.contains(*path)) continue;
    const auto known = layers_.find(*path);
    layers.emplace(*path, known != layers_.end() && is_current(known->second) ? known->second : load(*path));
  }
  layers_ = std::move(layers);
  touched_.clear();
  is_all_touched_ = false;
}

const LoadedLayer* Session::layer_of(const std::string& path) {
  refresh();
  const auto opening = open_.contains(path) ? neighbours_.layer_of(path) : std::nullopt;
  const auto layer = opening ? layers_.find(*opening) : layers_.end();
  return layer != layers_.end() ? &layer->second : nullptr;
}

std::optional<Spot> Session::spot(const std::string& path, EditorPosition position) {
  const LoadedLayer* layer = layer_of(path);
  const SourceFile* file = layer != nullptr && layer->game ? source_at(layer->game->stack(), path) : nullptr;
  if (file == nullptr) return std::nullopt;
  return Spot{layer, file, file->offset_of(position)};
}

std::map<std::string, std::vector<Problem>> Session::problems() {
  refresh();
  // What several layers share is told once, as the lowest has it.
  std::vector<const LoadedLayer*> layers;
  for (const auto& layer : layers_) layers.push_back(&layer.second);
  const auto height = [](const LoadedLayer* layer) {
    return layer->game ? layer->game->stack().layers.size() : 0;
  };
  std::stable_sort(layers.begin(), layers.end(), [&](auto* a, auto* b) { return height(a) < height(b); });

  std::map<std::string, std::vector<Problem>> by_path;
  std::set<std::tuple<std::string, std::size_t, std::string>> told;
  for (const LoadedLayer* layer : layers) {
    for (const Diagnostic& finding : layer->findings ? *layer->findings : layer->errors) {
      if (!is_editable(finding.place) && finding.severity > Severity::warning) continue;
      const Location place = place_for(finding, *layer);
      if (told.emplace(place.path, place.begin, finding.message).second)
        by_path[place.path].push_back({place, &finding, layer, message_for(finding, *layer, place.path)});
    }
  }
  return by_path;
}

LoadedLayer* Session::unchecked() {
  const LoadedLayer* first = layer_of(last_edited_);
  LoadedLayer* next = nullptr;
  for (auto& [path, layer] : layers_) {
    if (layer.errors.empty() && !layer.findings && (next == nullptr || &layer == first)) next = &layer;
  }
  return next;
}

bool Session::has_unchecked() {
  return unchecked() != nullptr;
}

void Session::check_next(const Job& job) {
  LoadedLayer* layer = unchecked();
  if (layer == nullptr) return;
  Diagnostics refusal = refusal_of(
      [&] { layer->findings = check(*layer->game, {.job = job, .proved = &workspace_.proved()}); });
  if (!layer->findings) layer->findings = std::move(refusal);
}

}  // namespace adjutant::editing
