#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/source/source.hpp"

namespace adjutant::lsp {

/// A file as the editor has it.
struct Document {
  /// As the editor spells it.
  std::string uri;
  std::int64_t version = 0;
  std::u16string text;

  /// A place past the end of a line, or of the text, is that end.
  void replace(EditorPosition from, EditorPosition to, std::string_view replacement);
};

/// The open documents, by path.
class Documents {
public:
  /// Gives its path. One that was never saved is given a path that no file has.
  std::string open(Document document, bool is_rules);
  void close(const std::string& path) { open_.erase(path); }

  /// Empty unless it is open.
  std::string path_of(const std::string& uri) const;
  /// Null unless it is open.
  Document* at(const std::string& path);
  std::string uri_of(const std::string& path) const;

private:
  std::map<std::string, Document> open_;
};

}  // namespace adjutant::lsp
