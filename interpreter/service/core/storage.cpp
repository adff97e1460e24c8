#include "service/core/storage.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/source/text.hpp"

namespace adjutant::service {
namespace {

namespace fs = std::filesystem;

class HeldStream final : public Stream {
public:
  explicit HeldStream(std::string bytes) : bytes_(std::move(bytes)) {}

  bool read_more(std::string& bytes) override {
    if (bytes_.empty()) return false;
    bytes += std::exchange(bytes_, {});
    return true;
  }

private:
  std::string bytes_;
};

/// What the path of each thing in a folder starts with.
std::string inside(const std::string& whole_folder) {
  if (whole_folder == ".") return "";
  return composed(whole_folder) + (whole_folder.ends_with('/') ? "" : "/");
}

}  // namespace

Storage::Sort Storage::what_is(const std::string& path) const {
  return read(path) ? Sort::file : Sort::nothing;
}

std::vector<std::string> Storage::names_in(const std::string& /*folder*/) const {
  return {};
}

std::unique_ptr<Stream> Storage::open(const std::string& path) const {
  std::optional<FoundFile> file = read(path);
  return file ? std::make_unique<HeldStream>(std::move(file->bytes)) : nullptr;
}

std::string Storage::whole_path(const std::string& folder) const {
  return fs::path(folder.empty() ? "." : folder).lexically_normal().generic_string();
}

std::string Overlay::key_of(const std::string& path) const {
  const fs::path normal = fs::path(path).lexically_normal();
  return inside(whole_path(normal.parent_path().generic_string())) + composed(normal.filename().string());
}

const std::string* Overlay::text_at(const std::string& path) const {
  const auto found = texts_.empty() ? texts_.end() : texts_.find(key_of(path));
  return found == texts_.end() ? nullptr : &found->second;
}

std::optional<std::string> Overlay::lay(const std::string& path, std::optional<std::string> text) {
  const std::string key = key_of(path);
  auto old = texts_.extract(key);
  if (text) texts_.emplace(key, std::move(*text));
  return old ? std::optional(std::move(old.mapped())) : std::nullopt;
}

std::optional<FoundFile> Overlay::read(const std::string& path) const {
  if (const std::string* text = text_at(path)) return FoundFile{path, key_of(path), *text};
  return beneath_ != nullptr ? beneath_->read(path) : std::nullopt;
}

std::optional<FoundFile> Overlay::read_bundled(const std::string& path) const {
  return beneath_ != nullptr ? beneath_->read_bundled(path) : Storage::read_bundled(path);
}

Storage::Sort Overlay::what_is(const std::string& path) const {
  if (text_at(path) != nullptr) return Sort::file;
  if (!texts_.empty()) {
    const std::string start = inside(whole_path(path));
    const auto first = texts_.lower_bound(start);
    if (first != texts_.end() && first->first.starts_with(start)) return Sort::folder;
  }
  return beneath_ != nullptr ? beneath_->what_is(path) : Sort::nothing;
}

std::vector<std::string> Overlay::names_in(const std::string& folder) const {
  std::vector<std::string> names;
  if (beneath_ != nullptr && beneath_->what_is(folder) == Sort::folder) names = beneath_->names_in(folder);
  const std::string start = inside(whole_path(folder));
  for (auto text = texts_.lower_bound(start); text != texts_.end() && text->first.starts_with(start); ++text)
    names.emplace_back(split(std::string_view(text->first).substr(start.size()), '/').front());
  // A text that was laid from the root is in no folder that has a relative path.
  std::erase(names, "");
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::unique_ptr<Stream> Overlay::open(const std::string& path) const {
  return beneath_ == nullptr || text_at(path) != nullptr ? Storage::open(path) : beneath_->open(path);
}

std::string Overlay::whole_path(const std::string& folder) const {
  return beneath_ != nullptr ? beneath_->whole_path(folder) : Storage::whole_path(folder);
}

void Overlay::require_writable(const std::string& path) const {
  if (beneath_ != nullptr && text_at(path) == nullptr) beneath_->require_writable(path);
}

LaidFiles::LaidFiles(Overlay& overlay, const std::map<std::string, std::string>& texts) : overlay_(overlay) {
  for (const auto& [path, text] : texts) covered_.emplace_back(path, overlay.lay(path, text));
}

LaidFiles::~LaidFiles() {
  // Two of the paths may name one file.
  for (auto file = covered_.rbegin(); file != covered_.rend(); ++file)
    overlay_.lay(file->first, std::move(file->second));
}

}  // namespace adjutant::service
