#include "hosts/disk/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <random>

#include "base/source/diagnostic.hpp"

namespace adjutant {
namespace {

[[noreturn]] void refuse_to_write(const std::string& path, int error) {
  refuse(Code::file, {},
         fmt::format("I cannot write `{}`: {}.", path, std::generic_category().message(error)),
         error == ENOENT ? "Make its folder first." : "");
}

/// A file that is being written, and is in no one's way until it is whole. It has no name where the system
/// allows that, so that nothing is left if the program is killed outright.
class Draft {
public:
  explicit Draft(const std::filesystem::path& target)
      : target_(target.string()),
        name_((target.parent_path() / fmt::format(".adjutant-{:x}", std::random_device()())).string()) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0)
      file_ = open(target.has_parent_path() ? target.parent_path().c_str() : ".", O_TMPFILE | O_WRONLY, 0666);
#endif
    if (file_ >= 0) return;
    file_ = open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    has_name_ = file_ >= 0;
  }
  ~Draft() {
    if (file_ >= 0) close(file_);
    if (has_name_) unlink(name_.c_str());
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  // Each of these says whether it worked. If not, errno says why.

  bool fill(std::string_view text) const {
    if (file_ < 0) return false;
    for (ssize_t written = 0; !text.empty() && (written = write(file_, text.data(), text.size())) > 0;)
      text.remove_prefix(static_cast<std::size_t>(written));
    return text.empty() && fsync(file_) == 0;
  }

  /// A memory stick may have no permissions to set.
  bool set_mode(mode_t mode) const { return fchmod(file_, mode) == 0; }

  bool replace_target() {
    has_name_ = has_name_ || link_as(name_);
    return has_name_ && rename(name_.c_str(), target_.c_str()) == 0;
  }

  /// It leaves no moment in which another's file could be replaced.
  bool become_target() {
    if (!has_name_) return link_as(target_);
    const int claim = open(target_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    return claim >= 0 && close(claim) == 0 && replace_target();
  }

private:
  bool link_as(const std::string& name) const {
    const std::string self = fmt::format("/proc/self/fd/{}", file_);
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  std::string target_;
  std::string name_;
  int file_ = -1;
  bool has_name_ = false;
};

/// While it lives, a signal that would end the program waits.
class HeldSignals {
public:
  HeldSignals() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

private:
  sigset_t before_{};
};

}  // namespace

void refuse_if_unwritable(const std::string& path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode))
    refuse(Code::file, {}, fmt::format("I cannot write `{}`, since it is not an ordinary file.", path));
  if (exists && access(path.c_str(), W_OK) != 0) refuse_to_write(path, errno);
  const std::filesystem::path target =
      exists ? std::filesystem::canonical(path) : std::filesystem::path(path);
  if (access(target.has_parent_path() ? target.parent_path().c_str() : ".", W_OK) != 0)
    refuse_to_write(path, errno);
}

void make_folder_for(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), error);
  if (error) refuse_to_write(path, error.value());
}

void write_file(const std::string& path, std::string_view text) {
  refuse_if_unwritable(path);
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  const HeldSignals held;
  Draft draft(exists ? std::filesystem::canonical(path) : std::filesystem::path(path));
  if (!draft.fill(text)) refuse_to_write(path, errno);
  if (exists) draft.set_mode(old.st_mode & 0777);
  if (!draft.replace_target()) refuse_to_write(path, errno);
}

void write_new_file(const std::string& path, std::string_view text) {
  const HeldSignals held;
  Draft draft(path);
  if (draft.fill(text) && draft.become_target()) return;
  if (errno != EEXIST) refuse_to_write(path, errno);
  refuse(Code::file, {}, fmt::format("`{}` is there already, and I will not write over it.", path),
         "Choose another name.");
}

}  // namespace adjutant
