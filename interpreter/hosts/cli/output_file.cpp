#include "hosts/cli/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "base/source/diagnostic.hpp"

namespace adjutant::cli {
namespace {

[[noreturn]] void refuse_to_write(const std::string& path, int error) {
  refuse(Code::file, {},
         fmt::format("I cannot write `{}`: {}.", path, std::generic_category().message(error)),
         error == ENOENT ? "Make its folder first." : "");
}

mode_t mode_for_new_files() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

/// Writes a draft beside `target`, and renames it once it is safely on the disk. Returns an errno, or 0.
int put_in_place(const std::filesystem::path& target, std::string_view text, mode_t mode) {
  std::string draft = (target.parent_path() / ".adjutant-XXXXXX").string();
  const int file = mkstemp(draft.data());
  if (file < 0) return errno;
  for (ssize_t written = 0; !text.empty() && (written = write(file, text.data(), text.size())) > 0;) {
    text.remove_prefix(static_cast<std::size_t>(written));
  }
  int error = text.empty() && fsync(file) == 0 ? 0 : errno;
  // A memory stick may have no permissions to set.
  fchmod(file, mode);
  if (close(file) != 0 && error == 0) error = errno;
  if (error == 0 && rename(draft.c_str(), target.c_str()) != 0) error = errno;
  if (error != 0) unlink(draft.c_str());
  return error;
}

}  // namespace

void write_file(const std::string& path, std::string_view text) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode))
    refuse(Code::file, {}, fmt::format("I cannot write `{}`, since it is not an ordinary file.", path));
  if (exists && access(path.c_str(), W_OK) != 0) refuse_to_write(path, errno);
  const int error = exists ? put_in_place(std::filesystem::canonical(path), text, old.st_mode & 0777)
                           : put_in_place(path, text, mode_for_new_files());
  if (error != 0) refuse_to_write(path, error);
}

void write_new_file(const std::string& path, std::string_view text) {
  // Claiming the name first leaves no moment in which another's file could be replaced.
  const int claim = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
  if (claim < 0 && errno == EEXIST) {
    refuse(Code::file, {}, fmt::format("`{}` is there already, and I will not write over it.", path),
           "Choose another name.");
  }
  if (claim < 0) refuse_to_write(path, errno);
  close(claim);
  if (const int error = put_in_place(path, text, mode_for_new_files()); error != 0) {
    unlink(path.c_str());
    refuse_to_write(path, error);
  }
}

}  // namespace adjutant::cli
