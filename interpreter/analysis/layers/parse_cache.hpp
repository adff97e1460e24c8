#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>

#include "analysis/layers/files.hpp"
#include "base/source/function_ref.hpp"
#include "grammar/syntax.hpp"

namespace adjutant {

/// Remembers what was made of each file, for as long as its bytes stay the same. It serves one thread at a
/// time, and what it hands out never changes. Its methods throw a Refusal, which is not remembered.
class ParseCache {
public:
  std::shared_ptr<const syntax::File> rules(const FoundFile& found);

  template <class Made>
  struct Chart {
    SourcePtr source;
    Made made;
  };
  /// `manner` must differ wherever `read` would make something else of the same bytes.
  template <class Made>
  std::shared_ptr<const Chart<Made>> chart(const FoundFile& found, const std::string& manner,
                                           FunctionRef<Made(const SourceFile&)> read) {
    return std::static_pointer_cast<const Chart<Made>>(
        remember(found, "chart " + manner, [&](const SourcePtr& source) {
          return std::make_shared<const Chart<Made>>(Chart<Made>{source, read(*source)});
        }));
  }

  /// How often a file had to be parsed, or a chart read.
  std::size_t misses() const { return misses_; }

private:
  struct Kept {
    SourcePtr source;
    std::shared_ptr<const void> made;
  };
  std::shared_ptr<const void> remember(const FoundFile& found, const std::string& manner,
                                       FunctionRef<std::shared_ptr<const void>(const SourcePtr&)> make);

  std::map<std::string, Kept> kept_;
  std::size_t bytes_ = 0;
  std::size_t misses_ = 0;
};

}  // namespace adjutant
