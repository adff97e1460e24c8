#include "analysis/layers/parse_cache.hpp"

#include "base/source/limits.hpp"
#include "grammar/parser.hpp"

namespace adjutant {

std::shared_ptr<const syntax::File> ParseCache::rules(const FoundFile& found) {
  return std::static_pointer_cast<const syntax::File>(remember(found, "rules", [](const SourcePtr& source) {
    return std::make_shared<const syntax::File>(syntax::parse_file(source));
  }));
}

std::shared_ptr<const void> ParseCache::remember(
    const FoundFile& found, const std::string& manner,
    FunctionRef<std::shared_ptr<const void>(const SourcePtr&)> make) {
  const std::string key = found.identity + '\0' + found.path + '\0' + manner;
  if (const auto known = kept_.find(key); known != kept_.end()) {
    if (known->second.source->saved() == found.bytes) return known->second.made;
    bytes_ -= known->second.source->saved().size();
    kept_.erase(known);
  }
  // A host that lives long may see any number of files. There is room for two versions of the largest game.
  if (bytes_ > 2 * limits::stack_bytes || kept_.size() > 2 * limits::files) {
    kept_.clear();
    bytes_ = 0;
  }
  ++misses_;
  const SourcePtr source = SourceFile::make(found.path, found.bytes);
  auto made = make(source);
  kept_.emplace(key, Kept{source, made});
  bytes_ += found.bytes.size();
  return made;
}

}  // namespace adjutant
