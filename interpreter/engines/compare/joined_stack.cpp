#include "engines/compare/joined_stack.hpp"

#include <string_view>
#include <unordered_map>

namespace adjutant {
namespace {

/// For each layer of `own`, which files of `other` it sees.
std::vector<std::vector<bool>> sights_across(const Stack& own, const Stack& other) {
  const auto homes_by_path = [](const Stack& stack) {
    std::unordered_map<std::string_view, Stack::Home> homes;
    for (const auto& file : stack.files)
      homes.emplace(file->source->path(), stack.homes.at(file->source.get()));
    return homes;
  };
  const auto own_homes = homes_by_path(own);
  const auto other_homes = homes_by_path(other);
  std::vector<std::vector<bool>> sights;
  for (const Layer& layer : own.layers) {
    const auto twin = other_homes.find(layer.path());
    std::vector<bool>& sees = sights.emplace_back();
    for (const auto& file : other.files) {
      const std::string& path = file->source->path();
      const auto shared = own_homes.find(path);
      const bool is_known = shared != own_homes.end() && layer.sees[shared->second.file];
      const bool is_library = other.layers[other_homes.at(path).layer].is_library;
      sees.push_back(is_known || (twin != other_homes.end()
                                      ? other.layers[twin->second.layer].sees[sees.size()]
                                      : !layer.is_library && !is_library && shared == own_homes.end()));
    }
  }
  return sights;
}

}  // namespace

std::shared_ptr<const Stack> joined_stack(const std::shared_ptr<const Stack>& before,
                                          const std::shared_ptr<const Stack>& after) {
  if (before == after) return after;
  auto joined = std::make_shared<Stack>(*after);
  const auto new_sights = sights_across(*after, *before);
  const auto old_sights = sights_across(*before, *after);
  for (std::size_t i = 0; i < after->layers.size(); ++i)
    joined->layers[i].sees.insert(joined->layers[i].sees.end(), new_sights[i].begin(), new_sights[i].end());
  for (std::size_t i = 0; i < before->layers.size(); ++i) {
    Layer& layer = joined->layers.emplace_back(before->layers[i]);
    layer.sees.insert(layer.sees.begin(), old_sights[i].begin(), old_sights[i].end());
    for (std::size_t& lower : layer.amends) lower += after->layers.size();
  }
  for (const auto& [source, home] : before->homes)
    joined->homes.emplace(source,
                          Stack::Home{home.layer + after->layers.size(), home.file + after->files.size()});
  joined->files.insert(joined->files.end(), before->files.begin(), before->files.end());
  joined->charts.insert(joined->charts.end(), before->charts.begin(), before->charts.end());
  return joined;
}

}  // namespace adjutant
