#include "hosts/wasm/host_files.hpp"

#include <fmt/format.h>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "hosts/wasm/host.hpp"

namespace adjutant::wasm {
namespace {

/// The host gives the file's identity, a zero byte, and the file: of one that is too large, one byte too
/// many.
std::optional<FoundFile> found(std::string_view verb, const std::string& path) {
  const auto answer = ask_host(verb, path, std::to_string(limits::file_bytes + 1));
  if (!answer) return std::nullopt;
  const std::size_t end = answer->find('\0');
  FoundFile file{path, answer->substr(0, end), answer->substr(end + 1)};
  refuse_if_too_large(path, file.bytes.size());
  file.identity = identity_of(file.identity, file.bytes);
  return file;
}

class HostStream final : public service::Stream {
public:
  explicit HostStream(std::string handle) : handle_(std::move(handle)) {}
  ~HostStream() override { ask_host("close", handle_); }
  HostStream(const HostStream&) = delete;
  HostStream& operator=(const HostStream&) = delete;

  bool read_more(std::string& bytes) override {
    const std::string more = ask_host("readMore", handle_).value_or("");
    bytes += more;
    return !more.empty();
  }

private:
  std::string handle_;
};

}  // namespace

std::optional<FoundFile> HostFiles::read(const std::string& path) const {
  return found("read", path);
}

std::optional<FoundFile> HostFiles::read_bundled(const std::string& path) const {
  std::optional<FoundFile> file = found("readBundled", path);
  if (!file) return Storage::read_bundled(path);
  file->is_bundled = true;
  return file;
}

service::Storage::Sort HostFiles::what_is(const std::string& path) const {
  const auto sort = ask_host("whatIs", path);
  if (!sort) return Storage::what_is(path);
  if (*sort == "nothing") return Sort::nothing;
  return *sort == "file" ? Sort::file : *sort == "folder" ? Sort::folder : Sort::other;
}

std::vector<std::string> HostFiles::names_in(const std::string& folder) const {
  const std::string answer = ask_host("namesIn", folder).value_or("");
  std::vector<std::string> names;
  for (const std::string_view name : split(answer, '\0')) {
    if (!name.empty()) names.emplace_back(name);
  }
  return names;
}

std::unique_ptr<service::Stream> HostFiles::open(const std::string& path) const {
  const auto handle = ask_host("open", path);
  if (!handle) return Storage::open(path);
  return handle->empty() ? nullptr : std::make_unique<HostStream>(*handle);
}

std::string HostFiles::whole_path(const std::string& folder) const {
  return ask_host("wholePath", folder).value_or(Storage::whole_path(folder));
}

void HostFiles::require_writable(const std::string& path) const {
  ask_host("requireWritable", path);
}

service::Workspace& workspace() {
  static service::Workspace& only = *new service::Workspace(new HostFiles());
  return only;
}

}  // namespace adjutant::wasm
