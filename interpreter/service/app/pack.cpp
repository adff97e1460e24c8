#include "service/app/pack.hpp"

#include <filesystem>
#include <map>
#include <set>

#include "analysis/layers/stack.hpp"

namespace adjutant::web {
namespace {

namespace fs = std::filesystem;
using report::Json;

/// The disk as seen from one folder, with a copy kept of each file that is read.
class Recorder final : public Files {
public:
  explicit Recorder(const service::Storage& disk) : disk_(disk) {}

  /// What to ask this for, in place of a path that the user gave.
  std::string adopt(const std::string& path) {
    if (!disk_.read(path))
      return *only_bundled_.insert(fs::path(path).lexically_normal().generic_string()).first;
    const fs::path whole = (fs::path(disk_.whole_path(".")) / path).lexically_normal();
    if (folder_.empty()) folder_ = whole.parent_path();
    return whole.lexically_relative(folder_).generic_string();
  }

  std::optional<FoundFile> read(const std::string& path) const override {
    if (only_bundled_.contains(path)) return std::nullopt;
    return keep(path, disk_.read((folder_ / path).lexically_normal().string()));
  }
  std::optional<FoundFile> read_bundled(const std::string& path) const override {
    return keep(path, disk_.read_bundled(path));
  }

  Json shelf(bool is_bundled) const {
    Json json = Json::object();
    for (const auto& kept : kept_) {
      if (kept.first.first == is_bundled) json.set(kept.first.second, kept.second);
    }
    return json;
  }

private:
  std::optional<FoundFile> keep(const std::string& path, std::optional<FoundFile> file) const {
    if (!file) return file;
    file->path = path;
    const std::size_t identity = identities_.emplace(file->identity, identities_.size()).first->second;
    kept_.emplace(
        std::pair(file->is_bundled, path),
        Json::object().set("identity", identity).set("text", SourceFile::make(path, file->bytes)->text()));
    return file;
  }

  const service::Storage& disk_;
  fs::path folder_;
  std::set<std::string> only_bundled_;
  mutable std::map<std::pair<bool, std::string>, Json> kept_;
  mutable std::map<std::string, std::size_t> identities_;
};

}  // namespace

Json pack_rules(const std::vector<std::string>& paths, const service::Storage& storage) {
  Recorder files(storage);
  std::vector<std::string> roots;
  roots.reserve(paths.size());
  for (const std::string& path : paths) roots.push_back(files.adopt(path));
  load_stack(roots, files);
  return Json::object().set("paths", roots).set("disk", files.shelf(false)).set("bundled", files.shelf(true));
}

}  // namespace adjutant::web
