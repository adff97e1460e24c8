#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "service/core/workspace.hpp"

namespace adjutant::editing {

/// An editor names its files from the root, a drive or a share. The games and modules that are built in have
/// no such path.
inline bool is_bundled(std::string_view path) {
  return !path.starts_with("/") && !path.starts_with(R"(\\)") && path.find(":/") != 1;
}

inline bool is_editable(const Label& label) {
  return label.file && !is_bundled(label.file->path());
}

std::string file_name(const std::string& path);

/// The file or chart of a stack that has this path, or null.
const SourceFile* source_at(const Stack& stack, const std::string& path);
/// Likewise, of its rule files alone.
const syntax::File* rules_at(const Stack& stack, const std::string& path);

/// A file says what it uses and amends, but not what uses or amends it. To find that out, this looks through
/// the editor's folders, and in the file's own folder and the two above it.
class Neighbours {
public:
  /// Of files and folders, beneath all of the editor's folders together.
  static constexpr std::size_t most_entries = 20'000;

  /// `saved` is what lies beneath the workspace, and may be null.
  Neighbours(service::Workspace& workspace, const service::Storage* saved)
      : workspace_(workspace), saved_(saved) {}

  /// They count from the next forget().
  void set_folders(std::vector<std::string> folders) { folders_ = std::move(folders); }
  /// Any file may have come, gone or changed.
  void forget();
  /// Of an open file, which counts wherever it lies.
  void note_text(const std::string& path, std::string_view text);

  /// The file that opens the layer which `path` is part of. Nothing for a chart that no rules read.
  std::optional<std::string> layer_of(const std::string& path);
  /// Its own, and each that amends it, directly or through others.
  std::set<std::string> layers_reaching(const std::string& path);
  /// The folders held more than `most_entries`, so some layers may have been missed.
  bool is_cut_short() const { return is_cut_short_; }

private:
  void look_in(const std::string& folder, std::vector<std::string>* inner_folders);
  void look_around(const std::string& path);
  /// The rule files that may name it. Only loading them can tell for sure.
  std::vector<std::string> mentioning(const std::string& path);

  service::Workspace& workspace_;
  const service::Storage* saved_;
  std::vector<std::string> folders_;
  std::set<std::string> seen_folders_;
  bool has_searched_ = false;
  bool is_cut_short_ = false;
  /// For each rule file, its lines that hold the name of a file.
  std::map<std::string, std::string> mentions_;
  std::map<std::string, std::optional<std::string>> layers_;
};

}  // namespace adjutant::editing
