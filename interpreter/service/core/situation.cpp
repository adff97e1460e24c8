#include "service/core/situation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "engines/umpire/settings.hpp"
#include "engines/umpire/situation_file.hpp"

namespace adjutant::service {
namespace {

/// It may be a pipe, so its size is known only by reading it.
std::string read_bytes(const Storage& files, const std::string& path) {
  const std::unique_ptr<Stream> file = files.open(path);
  if (!file) refuse(Code::file, {}, fmt::format("I cannot read the situation file `{}`.", path));
  std::string bytes;
  while (file->read_more(bytes)) {
    if (bytes.size() <= limits::file_bytes) continue;
    refuse(Code::limit, {},
           fmt::format("The situation file `{}` is over {} bytes long.", path, limits::file_bytes));
  }
  return bytes;
}

/// The key of a dotted name, whether the file has it whole or nested. Else the start of the file.
Span key_in(const SourceFile& file, const std::string& name) {
  const std::string& text = file.text();
  if (const auto at = text.find('"' + name + '"'); at != std::string::npos)
    return Span::of(file, at, at + name.size() + 2);
  Span key = Span::of(file, 0, 0);
  for (const std::string_view part : split(name, '.')) {
    const auto at = text.find(fmt::format("\"{}\"", part), key.end);
    if (at != std::string::npos) key = Span::of(file, at, at + part.size() + 2);
  }
  return key;
}

}  // namespace

Circumstances::Circumstances(const Storage& files, const std::string& path, const std::vector<Setting>& given)
    : settings(given) {
  if (path.empty()) return;
  file_ = SourceFile::make(path, read_bytes(files, path));
  settings = overlaid(parse_situation_file(path, file_->text()), given);
  for (std::size_t i = 0; i + given.size() < settings.size(); ++i)
    from_file_.push_back(composed(trimmed(settings[i].name)));
}

std::vector<Setting> Circumstances::start_from(const std::vector<Setting>& start) {
  const auto above = static_cast<std::ptrdiff_t>(settings.size());
  settings = overlaid(start, settings);
  return {settings.begin(), settings.end() - above};
}

void Circumstances::place_in_file(Diagnostics& errors) const {
  for (Diagnostic& error : errors) {
    // An error in a setting points into its `name=value`, which is in no file.
    if (!error.place.file || !error.place.file->path().empty()) continue;
    const std::string name(split(error.place.file->text(), '=').front());
    if (std::find(from_file_.begin(), from_file_.end(), name) != from_file_.end())
      error.place = Label(key_in(*file_, name), "");
  }
}

}  // namespace adjutant::service
