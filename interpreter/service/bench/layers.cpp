#include "service/bench/layers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "base/source/hash.hpp"
#include "base/source/text.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::bench {
namespace {

using report::Json;

/// Its own file, then its parts and its charts.
std::vector<const SourceFile*> sources_of(const Stack& stack, std::size_t layer) {
  std::vector<const SourceFile*> sources;
  for (const syntax::File* file : stack.layers[layer].files) sources.push_back(file->source.get());
  for (const SourcePtr& chart : stack.charts) {
    if (stack.homes.at(chart.get()).layer == layer) sources.push_back(chart.get());
  }
  return sources;
}

Json layer_json(const Stack& stack, std::size_t place) {
  const Layer& layer = stack.layers[place];
  const std::vector<const SourceFile*> sources = sources_of(stack, place);
  std::uint64_t stamp = 0;
  for (const SourceFile* source : sources) stamp += hash_text(source->text());
  return Json::object()
      .set("path", layer.path())
      .set("title", layer.title())
      .set("sort", report::sort_of(layer.header()))
      .set("description", layer.header() ? layer.header()->words.description : "")
      .set("amends", Json::array(layer.amends, [&](std::size_t lower) { return stack.layers[lower].path(); }))
      .set("files", Json::array(sources, [](const SourceFile* source) { return source->path(); }))
      .set("stamp", fmt::format("{:016x}", stamp));
}

}  // namespace

Json layers_json(service::Workspace& workspace, const std::vector<std::string>& paths) {
  std::vector<std::shared_ptr<const Stack>> stacks;
  std::set<std::string> passed_over;
  for (const std::string& path : paths) {
    for (const Layer& layer : stacks.emplace_back(workspace.stack({path}))->layers) {
      for (std::size_t i = 1; i < layer.files.size(); ++i) passed_over.insert(layer.files[i]->source->path());
    }
  }
  Json layers = Json::array();
  for (const auto& stack : stacks) {
    for (std::size_t i = 0; i < stack->layers.size(); ++i) {
      const Layer& layer = stack->layers[i];
      if (!layer.is_library && passed_over.insert(layer.path()).second) layers.add(layer_json(*stack, i));
    }
  }
  return Json::object().set("layers", layers);
}

std::string rebased(service::Workspace& workspace, const std::string& layer,
                    const std::vector<std::string>& beneath) {
  const auto stack = workspace.stack({layer});
  if (stack->roots.empty()) refuse(Code::file, {}, fmt::format("I cannot read `{}`.", layer));
  const std::optional<syntax::Header>& header = stack->layers[stack->roots.front()].header();
  if (!header || header->amends.empty() || beneath.empty())
    refuse(Code::usage, {}, "Only errata and variants lie on other rules, and they must lie on some.");
  const auto lowers = workspace.stack(beneath);
  for (const Layer& lower : lowers->layers) {
    if (lower.path() == layer) refuse(Code::cycle, {}, "A layer cannot lie on one that lies on it.");
  }

  const std::filesystem::path folder = std::filesystem::path(layer).parent_path();
  std::vector<std::string> names;
  for (const std::string& path : beneath) {
    if (plain(path).find('"') != std::string::npos)
      refuse(Code::file, {}, fmt::format("A rule file cannot name `{}`, for its quotation mark.", path));
    const bool is_own = workspace.files().read(path).has_value();
    names.push_back(is_own ? std::filesystem::path(path).lexically_relative(folder).generic_string() : path);
  }
  const SourceFile& source = *header->span.file;
  const std::string_view text = source.saved();
  return fmt::format("{}{}{}", text.substr(0, source.saved_offset(header->amends.front().span.begin)),
                     fmt::join(names, R"(", ")"),
                     text.substr(source.saved_offset(header->amends.back().span.end)));
}

}  // namespace adjutant::bench
