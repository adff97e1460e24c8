#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/layers/files.hpp"

namespace adjutant::service {

/// Bytes that may be too many to hold, or that may not all have come yet.
class Stream {
public:
  virtual ~Stream() = default;
  /// Adds some to `bytes`, or says that there are no more. Throws a Refusal if they cannot be read.
  virtual bool read_more(std::string& bytes) = 0;
};

/// All that the service knows of the place where a host keeps files. Only read() has to be written.
class Storage : public Files {
public:
  enum class Sort : std::uint8_t { nothing, file, folder, other };

  virtual Sort what_is(const std::string& path) const;
  /// The names of what lies directly in a folder, less links to folders. Throws a Refusal.
  virtual std::vector<std::string> names_in(const std::string& folder) const;
  /// A file or a pipe of situations, where `-` is standard input. Null if there is no such thing.
  virtual std::unique_ptr<Stream> open(const std::string& path) const;
  /// The path of a folder from the root, with links followed. It need not exist.
  virtual std::string whole_path(const std::string& folder) const;
  /// Throws a Refusal if it is plain beforehand that the host could not write there.
  virtual void require_writable(const std::string& /*path*/) const {}
};

/// Texts in memory, which hide the files of the same paths beneath them.
class Overlay final : public Storage {
public:
  /// It borrows what is beneath. With nothing there, the texts are all the files.
  explicit Overlay(const Storage* beneath = nullptr) : beneath_(beneath) {}

  /// With no text, the file beneath shows again. Gives back the text that lay there.
  std::optional<std::string> lay(const std::string& path, std::optional<std::string> text);

  std::optional<FoundFile> read(const std::string& path) const override;
  std::optional<FoundFile> read_bundled(const std::string& path) const override;
  Sort what_is(const std::string& path) const override;
  std::vector<std::string> names_in(const std::string& folder) const override;
  std::unique_ptr<Stream> open(const std::string& path) const override;
  std::string whole_path(const std::string& folder) const override;
  void require_writable(const std::string& path) const override;

private:
  std::string key_of(const std::string& path) const;
  const std::string* text_at(const std::string& path) const;

  const Storage* beneath_;
  /// By whole path.
  std::map<std::string, std::string> texts_;
};

/// Texts, by path, that lie on an overlay for as long as this lives.
class LaidFiles {
public:
  LaidFiles(Overlay& overlay, const std::map<std::string, std::string>& texts);
  ~LaidFiles();
  LaidFiles(const LaidFiles&) = delete;
  LaidFiles& operator=(const LaidFiles&) = delete;

private:
  Overlay& overlay_;
  std::vector<std::pair<std::string, std::optional<std::string>>> covered_;
};

}  // namespace adjutant::service
