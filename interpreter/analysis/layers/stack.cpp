// Loading follows `amends`, `use` and `from` to every file, reading each once.

#include "analysis/layers/stack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "analysis/layers/chart.hpp"
#include "analysis/layers/layering.hpp"
#include "analysis/layers/parse_cache.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view library_folder = "stdlib/";

std::vector<std::string> bundled_paths() {
  std::vector<std::string> paths;
  for (const auto& file : bundled_files()) paths.emplace_back(file.first);
  return paths;
}

void require_extension(const syntax::Name& path, const std::vector<std::string>& extensions, Hint hint) {
  const std::string extension = folded(fs::path(path.text).extension().string());
  if (std::find(extensions.begin(), extensions.end(), extension) != extensions.end()) return;
  refuse(Code::file, path.span,
         fmt::format("I read only {} files here, and `{}` is not one.", listed(extensions, "or"), path.text),
         std::move(hint));
}

class Loader {
public:
  Loader(const Files& files, ParseCache& cache) : files_(files), cache_(cache) {}

  std::shared_ptr<const Stack> load(const std::vector<std::string>& paths) {
    std::vector<std::size_t> roots;
    for (const std::string& path : paths) {
      const auto error = attempt([&] { roots.push_back(open_layer({.text = path}, std::nullopt)); });
      if (error) stack_->errors.push_back(*error);
    }
    for (const std::string& path : paths.empty() ? bundled_paths() : std::vector<std::string>()) {
      if (path.starts_with(library_folder)) roots.push_back(open_module({.text = path}));
    }
    make_layers(*stack_, links_);
    for (const std::size_t root : roots) stack_->roots.push_back(stack_->layer_of(whole(root)));
    return std::move(stack_);
  }

private:
  Span whole(std::size_t file) const { return Span::whole(*stack_->files[file]->source); }

  /// Past a limit nothing more is read, so that it is reported once.
  template <class Work>
  Cause attempt(const Work& work) {
    if (past_limit_) return past_limit_;
    try {
      work();
      return nullptr;
    } catch (const Refusal& refusal) {
      auto error = std::make_shared<const Diagnostic>(refusal.diagnostics.front());
      if (error->code == Code::limit) past_limit_ = error;
      return error;
    }
  }

  syntax::File& own_copy(std::size_t place) {
    std::shared_ptr<syntax::File>& copy = copies_[place];
    if (!copy) stack_->files[place] = copy = std::make_shared<syntax::File>(*stack_->files[place]);
    return *copy;
  }

  void note_wreck(std::size_t place, syntax::Wreck wreck) {
    own_copy(place).errors.push_back(*wreck.error);
    own_copy(place).wrecks.push_back(std::move(wreck));
  }

  /// Beside the file that names it, then among the bundled games.
  FoundFile find(const syntax::Name& path, std::optional<std::size_t> from) const {
    const std::string written = from ? replace_all(path.text, "\\", "/") : path.text;
    const fs::path folder = from ? fs::path(stack_->files[*from]->source->path()).parent_path() : fs::path();
    const std::string beside = (folder / written).lexically_normal().generic_string();
    try {
      if (auto file = from && links_[*from].is_bundled ? files_.read_bundled(beside) : files_.read(beside))
        return *file;
    } catch (Refusal& refusal) {
      refusal.diagnostics.front().place = Label(path.span, "");
      throw;
    }
    if (auto file = files_.read_bundled(fs::path(written).lexically_normal().generic_string())) return *file;
    Hint hint = suggestion(written, bundled_paths());
    if (hint.empty())
      hint = from ? "A path starts from the folder of the file that names it."
                  : "`adjutant list` shows the bundled games.";
    refuse(Code::file, path.span, fmt::format("I cannot find `{}`.", beside), hint);
  }

  FoundFile find_rules(const syntax::Name& path, std::optional<std::size_t> from) const {
    const std::string base = (fs::path(path.text) / "base.rules").generic_string();
    require_extension(path, {".rules"},
                      bundled_files().contains(base)
                          ? suggestion_of(base)
                          : "Save rules as plain text, with a name that ends in `.rules`.");
    return find(path, from);
  }

  std::size_t open_layer(const syntax::Name& path, std::optional<std::size_t> from) {
    const std::size_t file = open(find_rules(path, from), path.span, false);
    links_[file].opens_layer = true;
    return file;
  }

  std::size_t open_module(const syntax::Name& name) {
    const std::string path = name.text.ends_with(".rules") ? name.text : name.text + ".rules";
    auto found = files_.read_bundled(folded(path));
    if (!found) {
      std::vector<std::string> modules;
      for (const std::string& other : bundled_paths()) {
        if (other.starts_with(library_folder))
          modules.push_back(fs::path(other).replace_extension().generic_string());
      }
      refuse(Code::file, name.span, fmt::format("The standard library has no module `{}`.", name.text),
             fmt::format("Its modules are {}.", listed(modules)));
    }
    found->identity.insert(0, "module:");
    return open(*found, name.span, true);
  }

  std::size_t open_part(const syntax::Name& path, std::size_t from) {
    if (folded(path.text).starts_with(library_folder)) return open_module(path);
    const std::size_t file = open(find_rules(path, from), path.span, false);
    const auto& header = stack_->files[file]->header;
    if (header && !header->amends.empty()) {
      refuse(Code::file, path.span,
             fmt::format("`{}` is a layer of its own, not a part of this one.", path.text),
             "Name it after `amends` in this file's opening line.");
    }
    return file;
  }

  const FoundFile& admit(const FoundFile& found, Span named_at) {
    bytes_ += found.bytes.size();
    if (++count_ > limits::files || bytes_ > limits::stack_bytes || loading_.size() >= limits::layer_depth) {
      refuse(
          Code::limit, named_at,
          fmt::format(
              "Rules may lie in at most {} files of {} MB in all, which lead to one another at most {} deep.",
              limits::files, limits::stack_bytes / 1'000'000, limits::layer_depth));
    }
    return found;
  }

  std::size_t open(const FoundFile& found, Span named_at, bool is_module) {
    if (const auto known = places_.find(found.identity); known != places_.end()) {
      if (!loading_.contains(known->second)) return known->second;
      refuse(Code::cycle, named_at,
             fmt::format("`{}` leads back to this file, so they form a ring.", found.path),
             "A file cannot amend or use itself, even through others.");
    }
    const std::size_t place = stack_->files.size();
    const auto file = cache_.rules(admit(found, named_at));
    stack_->files.push_back(file);
    places_.emplace(found.identity, place);
    links_.push_back({.is_bundled = found.is_bundled, .is_module = is_module, .opens_layer = is_module});
    loading_.insert(place);
    follow_links(*file, place);
    loading_.erase(place);
    return place;
  }

  void follow_links(const syntax::File& file, std::size_t place) {
    const auto follow = [&](const auto& work) {
      if (const Cause error = attempt(work)) note_wreck(place, {.error = error, .may_hide_rules = true});
    };
    for (const syntax::Name& path : file.header ? file.header->amends : std::vector<syntax::Name>()) {
      follow([&] {
        const std::size_t amended = open_layer(path, place);
        links_[place].amends.push_back(amended);
      });
    }
    for (const syntax::Name& path : file.uses) {
      follow([&] {
        const std::size_t used = open_part(path, place);
        links_[place].uses.push_back(used);
      });
    }
    for (std::size_t i = 0; i < file.declarations.size(); ++i) {
      if (names_chart(file.declarations[i])) fill_chart(own_copy(place).declarations[i], place);
    }
    for (std::size_t i = 0; i < file.amendments.size(); ++i) {
      if (file.amendments[i].sheet) fill_sheet(own_copy(place).amendments[i], place);
      const auto& written = file.amendments[i].declaration;
      if (!written || !names_chart(*written)) continue;
      auto declaration = std::make_shared<syntax::Declaration>(*written);
      fill_chart(*declaration, place);
      own_copy(place).amendments[i].declaration = std::move(declaration);
    }
  }

  static bool names_chart(const syntax::Declaration& declaration) {
    return (declaration.table && declaration.table->from) || (declaration.sheet && declaration.sheet->from);
  }

  /// What `read` makes of the chart that the file at `place` names. See ParseCache::chart() for `manner`.
  template <class Made>
  Made open_chart(const syntax::Name& path, std::size_t place, const std::string& manner,
                  FunctionRef<Made(const SourceFile&)> read) {
    const std::string extension = folded(fs::path(path.text).extension().string());
    if (extension.starts_with(".xls") || extension == ".ods" || extension == ".numbers") {
      refuse(Code::file, path.span,
             fmt::format("`{}` is a workbook, and I read a sheet only as text.", path.text),
             fmt::format(R"(Open the sheet, use Save As, and choose "CSV UTF-8". Then write `from "{}"`.)",
                         fs::path(path.text).replace_extension(".csv").generic_string()));
    }
    require_extension(path, {".csv", ".tsv", ".txt", ".md"},
                      "In the spreadsheet, use Save As and choose \"CSV UTF-8\".");
    // A chart's home is the file that names it, so two such files never share one.
    const auto chart =
        cache_.chart(admit(find(path, place), path.span), whole(place).file->path() + '\0' + manner, read);
    links_[place].charts.push_back(chart->source);
    return chart->made;
  }

  void open_sheet(std::shared_ptr<const syntax::Sheet>& written, std::size_t place) {
    auto sheet = std::make_shared<syntax::Sheet>(*written);
    sheet->file = open_chart<SourcePtr>(*sheet->from, place, "sheet",
                                        [](const SourceFile& file) { return file.shared_from_this(); });
    written = std::move(sheet);
  }

  void fill_sheet(syntax::Amendment& amendment, std::size_t place) {
    if (const Cause error = attempt([&] { open_sheet(amendment.sheet, place); }))
      note_wreck(place, {.error = error, .amended = {amendment.target.front()}});
  }

  /// A `|` in a chart may then be part of a cell.
  bool has_member_with_bar() const {
    for (const auto& file : stack_->files) {
      for (const syntax::Declaration& declaration : file->declarations) {
        for (const syntax::Name& member : declaration.members) {
          if (member.text.find('|') != std::string::npos) return true;
        }
      }
    }
    return false;
  }

  void open_table(std::shared_ptr<const syntax::Table>& written, std::size_t place) {
    auto table = std::make_shared<syntax::Table>(*written);
    const bool may_use_bars = !has_member_with_bar();
    auto read = open_chart<ChartRows>(
        *table->from, place,
        fmt::format("table {} {}", may_use_bars, table->under ? "under " + table->under->key : ""),
        [&](const SourceFile& chart) { return read_chart(chart, table->under, may_use_bars); });
    table->rows = std::move(read.rows);
    table->separator = read.separator;
    written = std::move(table);
  }

  void fill_chart(syntax::Declaration& declaration, std::size_t place) {
    const Cause error = attempt([&] {
      declaration.sheet ? open_sheet(declaration.sheet, place) : open_table(declaration.table, place);
    });
    declaration.is_broken = error != nullptr;
    if (error) note_wreck(place, {.error = error, .amended = {declaration.name}});
  }

  const Files& files_;
  ParseCache& cache_;
  std::shared_ptr<Stack> stack_ = std::make_shared<Stack>();
  std::vector<Links> links_;
  std::map<std::string, std::size_t> places_;
  /// The files whose links are being followed.
  std::set<std::size_t> loading_;
  /// A parsed file is shared, so what loading adds to it goes into a copy.
  std::map<std::size_t, std::shared_ptr<syntax::File>> copies_;
  Cause past_limit_;
  std::size_t bytes_ = 0;
  std::size_t count_ = 0;
};

}  // namespace

bool Stack::sees(Span from, Span target) const {
  if (from.file == target.file) return true;
  const auto reader = homes.find(from.file);
  return reader == homes.end() || layers[reader->second.layer].sees[homes.at(target.file).file];
}

bool Stack::knows(const syntax::Name& written, const syntax::Name& declared) const {
  if (!declared.names) return sees(written.span, declared.span);
  if (written.names == declared.names) return true;
  const std::string key = underscored(folded(plain(written.key)));
  return std::any_of(declared.names->begin(), declared.names->end(), [&](const syntax::Name& name) {
    // A name that was given in another version of the rules has no place here.
    return underscored(name.key) == key &&
           (name.span.file != nullptr ? sees(written.span, name.span) : !homes.contains(written.span.file));
  });
}

std::shared_ptr<const Stack> load_stack(const std::vector<std::string>& paths, const Files& files,
                                        ParseCache* cache) {
  ParseCache own;
  return Loader(files, cache != nullptr ? *cache : own).load(paths);
}

}  // namespace adjutant
