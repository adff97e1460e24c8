#include "service/editing/neighbours.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/source/text.hpp"
#include "service/core/words.hpp"

namespace adjutant::editing {
namespace {

bool starts_with_extension(std::string_view text) {
  constexpr std::array<std::string_view, 5> extensions{"rules", "csv", "tsv", "txt", "md"};
  return std::any_of(extensions.begin(), extensions.end(), [&](std::string_view extension) {
    return text.size() >= extension.size() &&
           std::equal(extension.begin(), extension.end(), text.begin(),
                      [](char lower, char typed) { return lower == (typed | 0x20); });
  });
}

std::string lines_naming_files(std::string_view text) {
  std::string lines;
  for (std::size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
    if (!starts_with_extension(text.substr(dot + 1))) continue;
    const std::size_t begin = text.rfind('\n', dot) + 1;
    dot = std::min(text.find('\n', dot), text.size());
    lines.append(text.substr(begin, dot - begin)) += '\n';
  }
  return composed(lines);
}

/// A file that could not be read is in no stack, but its error is in the file that names it.
std::optional<std::size_t> layer_holding(const Stack& stack, const std::string& path) {
  if (const SourceFile* source = source_at(stack, path)) return stack.layer_of(Span::whole(*source));
  for (const auto& file : stack.files) {
    for (const Diagnostic& error : file->errors) {
      if (error.place.file && error.place.file->path() == path)
        return stack.layer_of(Span::whole(*file->source));
    }
  }
  return std::nullopt;
}

}  // namespace

std::string file_name(const std::string& path) {
  return std::filesystem::path(path).filename().string();
}

const syntax::File* rules_at(const Stack& stack, const std::string& path) {
  for (const auto& file : stack.files) {
    if (file->source->path() == path) return file.get();
  }
  return nullptr;
}

const SourceFile* source_at(const Stack& stack, const std::string& path) {
  if (const syntax::File* file = rules_at(stack, path)) return file->source.get();
  for (const SourcePtr& chart : stack.charts) {
    if (chart->path() == path) return chart.get();
  }
  return nullptr;
}

void Neighbours::forget() {
  has_searched_ = is_cut_short_ = false;
  seen_folders_.clear();
  mentions_.clear();
  layers_.clear();
}

void Neighbours::note_text(const std::string& path, std::string_view text) {
  if (!service::names_rule_file(path)) return;
  std::string lines = lines_naming_files(text);
  std::string& known = mentions_[path];
  // A slip elsewhere in the file can hide the line that names a part, and mending it brings that back.
  std::erase_if(layers_, [&](const auto& layer) {
    const std::string name = file_name(layer.first);
    return lines != known || (layer.first != path && lines.find(name) != std::string::npos);
  });
  known = std::move(lines);
}

void Neighbours::look_in(const std::string& folder, std::vector<std::string>* inner_folders) {
  if (!seen_folders_.insert(folder).second) return;
  const service::Storage& files = workspace_.files();
  const auto if_readable = [](FunctionRef<void()> read) {
    try {
      read();
    } catch (const Refusal&) {
      // What cannot be read names nothing. If any rules need it, they say so.
    }
  };
  if_readable([&] {
    for (const std::string& name : files.names_in(folder)) {
      if (name.starts_with('.') || name == "node_modules") continue;
      const std::string path = normal_path((std::filesystem::path(folder) / name).generic_string());
      if (!service::names_rule_file(path)) {
        if (inner_folders != nullptr) inner_folders->push_back(path);
        continue;
      }
      if_readable([&] {
        if (const auto file = files.read(path)) mentions_[path] = lines_naming_files(file->bytes);
      });
    }
  });
}

void Neighbours::look_around(const std::string& path) {
  if (!has_searched_ && saved_ != nullptr) {
    has_searched_ = true;
    std::vector<std::string> entries = folders_;
    for (std::size_t i = 0; i < std::min(entries.size(), most_entries); ++i) {
      const std::string entry = entries[i];
      if (saved_->what_is(entry) == service::Storage::Sort::folder) look_in(entry, &entries);
    }
    is_cut_short_ = entries.size() > most_entries;
  }
  constexpr int levels = 3;
  std::filesystem::path folder = std::filesystem::path(path).parent_path();
  for (int level = 0; level < levels && !is_bundled(path) && !folder.empty(); ++level) {
    // Without its slash, a drive stands for whichever of its folders is current.
    look_in(folder.generic_string() + (folder.string().ends_with(':') ? "/" : ""), nullptr);
    folder = folder.parent_path();
  }
}

std::vector<std::string> Neighbours::mentioning(const std::string& path) {
  look_around(path);
  const std::string name = file_name(path);
  std::vector<std::string> found;
  for (const auto& file : mentions_) {
    if (file.first != path && file.second.find(name) != std::string::npos) found.push_back(file.first);
  }
  return found;
}

std::optional<std::string> Neighbours::layer_of(const std::string& path) {
  if (const auto known = layers_.find(path); known != layers_.end()) return known->second;
  // It is set beforehand, so that a ring of files comes to an end.
  std::optional<std::string>& layer = layers_[path];
  if (service::names_rule_file(path)) layer = path;
  for (const std::string& other : mentioning(path)) {
    const auto stack = workspace_.stack({other});
    if (!stack->roots.empty() && layer_holding(*stack, path) == stack->roots.front())
      return layer = layer_of(other);
  }
  return layer;
}

std::set<std::string> Neighbours::layers_reaching(const std::string& path) {
  std::vector<std::string> files{path};
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (std::string& other : mentioning(std::string(files[i]))) {
      if (std::find(files.begin(), files.end(), other) == files.end() &&
          layer_holding(*workspace_.stack({other}), files[i]))
        files.push_back(std::move(other));
    }
  }
  std::set<std::string> layers;
  for (const std::string& file : files) {
    if (const auto layer = is_bundled(file) ? std::nullopt : layer_of(file)) layers.insert(*layer);
  }
  return layers;
}

}  // namespace adjutant::editing
