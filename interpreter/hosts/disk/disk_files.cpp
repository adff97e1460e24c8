#include "hosts/disk/disk_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "base/source/diagnostic.hpp"
#include "base/source/text.hpp"
#include "hosts/disk/output_file.hpp"

namespace adjutant {
namespace {

namespace fs = std::filesystem;

fs::path as_spelt_on_disk(const fs::path& wanted) {
  std::error_code ignored;
  if (wanted.empty() || fs::exists(wanted, ignored) || !wanted.has_relative_path()) return wanted;
  const fs::path folder = as_spelt_on_disk(wanted.parent_path());
  const std::string name = composed(wanted.filename().string());
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (composed(entry.path().filename().string()) == name) return folder / entry.path().filename();
  }
  return wanted;
}

class DiskStream final : public service::Stream {
public:
  explicit DiskStream(int descriptor) : descriptor_(descriptor) {}
  ~DiskStream() override { close(descriptor_); }
  DiskStream(const DiskStream&) = delete;
  DiskStream& operator=(const DiskStream&) = delete;

  bool read_more(std::string& bytes) override {
    constexpr std::size_t block = 65'536;
    const std::size_t size = bytes.size();
    bytes.resize(size + block);
    ssize_t count = 0;
    do {
      count = ::read(descriptor_, bytes.data() + size, block);
    } while (count < 0 && errno == EINTR);
    if (count < 0)
      refuse(Code::file, {}, fmt::format("I cannot read on: {}.", std::generic_category().message(errno)));
    bytes.resize(size + static_cast<std::size_t>(count));
    return count > 0;
  }

private:
  int descriptor_;
};

}  // namespace

std::string path_on_disk(const std::string& path) {
  return as_spelt_on_disk(path).string();
}

std::optional<FoundFile> DiskFiles::read(const std::string& path) const {
  constexpr std::size_t longest_path = 4096;
  if (path.size() > longest_path) return std::nullopt;
  std::error_code error;
  const fs::path real = fs::canonical(as_spelt_on_disk(path), error);
  if (error) return std::nullopt;
  if (!fs::is_regular_file(real, error))
    refuse(Code::file, {}, fmt::format("`{}` is not an ordinary file.", path));
  if (folded(real.extension().string()) != folded(fs::path(path).extension().string())) {
    refuse(Code::file, {},
           fmt::format("`{}` is a link to a file of another sort, so I will not read it.", path));
  }
  const auto size = fs::file_size(real, error);
  if (!error) refuse_if_too_large(path, size);
  std::string bytes(error ? 0 : size, '\0');
  if (!std::ifstream(real, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    refuse(Code::file, {}, fmt::format("I cannot read `{}`.", path),
           "Check that you are allowed to open it.");
  }
  std::string identity = identity_of(real.generic_string(), bytes);
  return FoundFile{path, std::move(identity), std::move(bytes)};
}

service::Storage::Sort DiskFiles::what_is(const std::string& path) const {
  std::error_code missing;
  const fs::file_status status = fs::status(path, missing);
  if (fs::is_regular_file(status)) return Sort::file;
  if (fs::is_directory(status)) return Sort::folder;
  return fs::exists(status) ? Sort::other : Sort::nothing;
}

std::vector<std::string> DiskFiles::names_in(const std::string& folder) const {
  std::vector<std::string> names;
  std::error_code error;
  std::error_code dangling;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (!entry->is_symlink(dangling) || !entry->is_directory(dangling))
      names.push_back(entry->path().filename().string());
  }
  if (error)
    refuse(Code::file, {}, fmt::format("I cannot read all of the folder `{}`: {}.", folder, error.message()));
  return names;
}

std::unique_ptr<service::Stream> DiskFiles::open(const std::string& path) const {
  if (what_is(path) == Sort::folder) return nullptr;
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY);
  return descriptor < 0 ? nullptr : std::make_unique<DiskStream>(descriptor);
}

std::string DiskFiles::whole_path(const std::string& folder) const {
  std::error_code error;
  const fs::path whole = fs::weakly_canonical(fs::absolute(folder.empty() ? "." : folder, error), error);
  return error ? folder : whole.generic_string();
}

void DiskFiles::require_writable(const std::string& path) const {
  refuse_if_unwritable(path);
}

}  // namespace adjutant
