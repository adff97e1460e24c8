#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/source/job.hpp"
#include "service/editing/edit.hpp"
#include "service/editing/neighbours.hpp"

namespace adjutant::editing {

/// One layer with all that lies beneath it, errors or none.
struct LoadedLayer {
  std::string path;
  /// Null where there were too many errors to go on.
  GamePtr game;
  Diagnostics errors;
  /// What `check` found in this very text, once it has run.
  std::optional<Diagnostics> findings;

  /// Made when it is first wanted. There is a game.
  const Index& index() const;
  mutable std::shared_ptr<const Index> made_index;
};

/// A place in a file, within the layer that the file is part of. That has a game.
struct Spot {
  const LoadedLayer* layer = nullptr;
  const SourceFile* file = nullptr;
  std::size_t offset = 0;

  const Game& game() const { return *layer->game; }
  const IndexedSymbol* symbol() const { return layer->index().at(*file, offset); }
};

/// An error or a finding, where an editor should show it. It points into its session.
struct Problem {
  Location place;
  const Diagnostic* finding = nullptr;
  const LoadedLayer* layer = nullptr;
  /// With its situation and its hint.
  std::string message;
};

/// The files that are open in an editor, and what is known of them. Paths are whole and normal. What it hands
/// out lasts until a file next changes.
class Session {
public:
  /// It borrows the storage, which may be null.
  explicit Session(const service::Storage* storage) : workspace_(storage), neighbours_(workspace_, storage) {}

  void set_folders(std::vector<std::string> folders);
  /// Opens a file or changes it. With no text, it closes it.
  void lay(const std::string& path, std::optional<std::string> text);
  /// Files that are not open may have come, gone or changed.
  void reread();

  /// Of the layers of all open files, by the path where each is shown.
  std::map<std::string, std::vector<Problem>> problems();
  /// Whether such a layer has no errors, and has not been checked as it stands.
  bool has_unchecked();
  /// Checks one of those, the last that was edited first. Throws Cancelled.
  void check_next(const Job& job);

  /// Null for a chart that no rules read, and for a file that is not open.
  const LoadedLayer* layer_of(const std::string& path);
  std::optional<Spot> spot(const std::string& path, EditorPosition position);
  /// A rule file by itself, without its charts. Null for any other file. Throws a Refusal if it is not text.
  std::shared_ptr<const syntax::File> parsed(const std::string& path);
  /// Any layer, open or not.
  LoadedLayer load(const std::string& path);
  /// The layers as the edits would leave them.
  std::vector<LoadedLayer> load_edited(const std::set<std::string>& paths, const Edits& edits);

  const std::set<std::string>& open_files() const { return open_; }
  service::Workspace& workspace() { return workspace_; }
  Neighbours& neighbours() { return neighbours_; }

private:
  void refresh();
  LoadedLayer* unchecked();

  service::Workspace workspace_;
  Neighbours neighbours_;
  ParseCache parses_;
  std::set<std::string> open_;
  /// Since the last refresh.
  std::set<std::string> touched_;
  bool is_all_touched_ = false;
  std::string last_edited_;
  std::map<std::string, LoadedLayer> layers_;
};

}  // namespace adjutant::editing
