#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/layers/files.hpp"
#include "grammar/syntax.hpp"

namespace adjutant {

class ParseCache;

/// A ruleset, errata or variant with the parts that it uses, or a module of the standard library.
struct Layer {
  /// Its own file first.
  std::vector<const syntax::File*> files;
  /// Places in Stack::layers.
  std::vector<std::size_t> amends;
  /// The longest chain of `amends` beneath it.
  std::size_t depth = 0;
  bool is_library = false;
  /// By place in Stack::files: its own, those beneath it, and the modules that any of them uses.
  std::vector<bool> sees;

  const std::string& path() const { return files.front()->source->path(); }
  const std::optional<syntax::Header>& header() const { return files.front()->header; }
  /// Its path, if it has no title.
  const std::string& title() const { return header() && !header()->title.empty() ? header()->title : path(); }
};

/// Every file that some rule files lead to, parsed.
struct Stack {
  /// Modules first; then by depth, then by path, so each comes after all that it amends.
  std::vector<Layer> layers;
  /// The layers that were asked for, in the order asked.
  std::vector<std::size_t> roots;
  /// With their charts filled in. A file or chart that cannot be had is an error of the file that names it.
  std::vector<std::shared_ptr<const syntax::File>> files;
  std::vector<SourcePtr> charts;
  /// Why any of the files that were asked for is missing.
  Diagnostics errors;

  struct Home {
    std::size_t layer;
    std::size_t file;
  };
  /// A chart's is that of the file which reads it.
  std::unordered_map<const SourceFile*, Home> homes;

  /// `place` is in a file of the stack.
  std::size_t layer_of(Span place) const { return homes.at(place.file).layer; }
  /// Whether what is written at `from` may name what is written at `target`. A query sees everything.
  bool sees(Span from, Span target) const;
  /// Likewise for a name that was found by its key. A renamed thing is known only by the names that are seen.
  bool knows(const syntax::Name& written, const syntax::Name& declared) const;
  /// Neither is in a layer beneath the other's.
  bool are_siblings(Span a, Span b) const { return !sees(a, b) && !sees(b, a); }
};

/// Loads the files with all that they amend and use; with no paths, the whole standard library.
std::shared_ptr<const Stack> load_stack(const std::vector<std::string>& paths, const Files& files,
                                        ParseCache* cache = nullptr);

}  // namespace adjutant
