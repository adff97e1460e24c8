// The files that can see such a function are edited, in memory, and the stack is loaded again from them.

#include "render/flat/hiding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/source/text.hpp"

namespace adjutant::flat {
namespace {

/// Holds bundled files too, since they may have been edited.
class EditedFiles final : public Files {
public:
  std::optional<FoundFile> read(const std::string& path) const override { return edited.read(path); }
  std::optional<FoundFile> read_bundled(const std::string& path) const override {
    const auto file = read(path);
    return file ? file : Files::read_bundled(path);
  }

  MemoryFiles edited;
};

bool is_in_word(char c) {
  return (c & 0x80) != 0 || continues_name(static_cast<char32_t>(c));
}

/// Where each word that is followed by a `(` ends, by the folded word. Comments aside.
std::multimap<std::string, std::uint32_t> calls_in(const SourceFile& source,
                                                   const std::vector<Span>& comments) {
  std::string text = source.text();
  for (const Span& comment : comments)
    std::fill(text.begin() + comment.begin, text.begin() + comment.end, ' ');
  std::multimap<std::string, std::uint32_t> calls;
  for (auto bracket = text.find('('); bracket != std::string::npos; bracket = text.find('(', bracket + 1)) {
    std::size_t end = bracket;
    while (end > 0 && (text[end - 1] == ' ' || text[end - 1] == '\n')) --end;
    std::size_t begin = end;
    while (begin > 0 && is_in_word(text[begin - 1])) --begin;
    calls.emplace(folded(text.substr(begin, end - begin)), static_cast<std::uint32_t>(end));
  }
  return calls;
}

struct Edit {
  const SourceFile* source;
  std::multimap<std::string, std::uint32_t> calls;
  /// What to put in, by offset from the last to the first.
  std::map<std::uint32_t, std::string, std::greater<>> insertions;
};

std::vector<Edit> edits_for(const Stack& stack) {
  std::vector<Edit> edits;
  for (const auto& file : stack.files) {
    if (!stack.layers[stack.layer_of(Span::whole(*file->source))].is_library)
      edits.push_back({file->source.get(), calls_in(*file->source, file->comments)});
  }
  for (const SourcePtr& chart : stack.charts) edits.push_back({chart.get(), calls_in(*chart, {})});
  return edits;
}

/// Where amendments, notes and `accept` lines name it.
std::vector<Span> mentions_of(const Stack& stack, const std::string& key) {
  std::vector<Span> mentions;
  const auto note = [&](const syntax::Name& name) {
    if (name.key == key) mentions.push_back(name.span);
  };
  for (const auto& file : stack.files) {
    for (const syntax::Amendment& amendment : file->amendments) note(amendment.target.front());
    for (const syntax::Declaration& declaration : file->declarations) {
      if (declaration.keyword == syntax::Keyword::accept) note(declaration.name);
      for (const syntax::Path& subject : declaration.about) note(subject.front());
    }
  }
  return mentions;
}

}  // namespace

Renamed without_hiding(const Game& game) {
  const Stack& stack = game.stack();
  std::vector<Edit> edits = edits_for(stack);
  Renamed result;
  for (const Entry& entry : game.rulebook().entries) {
    const syntax::Name& name = entry.declaration->name;
    if (entry.in_library || !entry.declaration->parameters) continue;
    const auto sees_it = [&](const Edit& edit) {
      return stack.sees(Span::whole(*edit.source), entry.declared_at());
    };
    const auto calls_another = [&](const Edit& edit) {
      return edit.calls.contains(name.key) && !sees_it(edit);
    };
    if (std::none_of(edits.begin(), edits.end(), calls_another)) continue;

    std::string ending = "_anew";
    while (game.graph().find(name.text + ending) != nullptr) ending += '_';
    result.remarks.push_back(fmt::format(
        "A layer's own {0} is called {0}{1} here, since other rules call the usual one.", name.text, ending));
    const std::vector<Span> mentions = mentions_of(stack, name.key);
    for (Edit& edit : edits) {
      if (!sees_it(edit)) continue;
      const auto calls = edit.calls.equal_range(name.key);
      for (auto call = calls.first; call != calls.second; ++call) edit.insertions[call->second] = ending;
      for (const Span& mention : mentions) {
        if (mention.file == edit.source) edit.insertions[mention.end] = ending;
      }
    }
  }
  if (result.remarks.empty()) return {game.shared_from_this(), {}};

  EditedFiles files;
  for (const Edit& edit : edits) {
    std::string& text = files.edited.texts[edit.source->path()] = edit.source->text();
    for (const auto& insertion : edit.insertions) text.insert(insertion.first, insertion.second);
  }
  std::vector<std::string> paths;
  for (const std::size_t top : game.rulebook().tops) paths.push_back(stack.layers[top].path());
  result.game = Game::load(paths, files);
  return result;
}

}  // namespace adjutant::flat
