#pragma once

#include <string>
#include <vector>

#include "base/source/diagnostic.hpp"
#include "service/core/storage.hpp"

namespace adjutant::service {

/// The settings of a situation, some of which may have come from a file.
class Circumstances {
public:
  Circumstances() = default;
  /// `given`, after all in the JSON file at `path` that it does not override. An empty path is no file.
  /// Throws a Refusal if the file cannot be read.
  Circumstances(const Storage& files, const std::string& path, const std::vector<Setting>& given);

  /// Puts `start` beneath the rest, and gives those of it that are not overridden.
  std::vector<Setting> start_from(const std::vector<Setting>& start);

  /// Does `work` on the settings. Where it refuses one from the file, the error points at its line there.
  template <class Work>
  auto read(const Work& work) const {
    try {
      return work(settings);
    } catch (Refusal& refusal) {
      place_in_file(refusal.diagnostics);
      throw;
    }
  }

  std::vector<Setting> settings;

private:
  void place_in_file(Diagnostics& errors) const;

  SourcePtr file_;
  /// The names that it gave.
  std::vector<std::string> from_file_;
};

}  // namespace adjutant::service
