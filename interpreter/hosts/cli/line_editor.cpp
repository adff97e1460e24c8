#include "hosts/cli/line_editor.hpp"

#include <histedit.h>

#include <algorithm>
#include <clocale>
#include <new>

#include "base/source/text.hpp"
#include "hosts/cli/terminal.hpp"

namespace adjutant::cli {
namespace {

editline* open_editor() {
  // Rules are UTF-8 whatever the user's locale, and in another libedit would drop the accented letters.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  editline* editor = el_init("adjutant", stdin, stdout, stderr);
  if (editor == nullptr) throw std::bad_alloc();
  return editor;
}

/// The letters that all of them start with.
std::string shared_start(const std::vector<std::string>& words) {
  std::string start = words.front();
  for (const std::string& word : words)
    start.erase(std::mismatch(start.begin(), start.end(), word.begin(), word.end()).first, start.end());
  return start.substr(0, utf8_length(start));
}

}  // namespace

LineEditor::LineEditor() : editor_(open_editor(), el_end) {
  el_set(editor_.get(), EL_CLIENTDATA, this);
  el_set(editor_.get(), EL_EDITOR, "emacs");
  // So that Ctrl-C leaves the terminal as it was.
  el_set(editor_.get(), EL_SIGNAL, 1);
  el_set(editor_.get(), EL_PROMPT, prompt_of);
  el_set(editor_.get(), EL_ADDFN, "complete", "Complete a choice", complete);
  el_set(editor_.get(), EL_BIND, "^I", "complete", nullptr);
}

std::optional<std::string> LineEditor::read(std::string_view prompt, std::vector<std::string> choices) {
  prompt_ = printable(prompt);
  choices_ = std::move(choices);
  int count = 0;
  const char* line = el_gets(editor_.get(), &count);
  return line != nullptr ? std::optional(replace_all(line, "\n", "")) : std::nullopt;
}

LineEditor& LineEditor::of(editline* editor) {
  void* self = nullptr;
  el_get(editor, EL_CLIENTDATA, &self);
  return *static_cast<LineEditor*>(self);
}

char* LineEditor::prompt_of(editline* editor) {
  return of(editor).prompt_.data();
}

unsigned char LineEditor::complete(editline* editor, int /*key*/) {
  const LineInfo& line = *el_line(editor);
  const std::string typed(line.buffer, line.cursor);
  std::vector<std::string> matches;
  for (const std::string& choice : of(editor).choices_) {
    if (folded(choice).starts_with(folded(typed))) matches.push_back(printable(choice));
  }
  if (matches.empty()) return CC_REFRESH_BEEP;
  if (const std::string start = shared_start(matches); matches.size() == 1 || start.size() > typed.size()) {
    el_deletestr(editor, static_cast<int>(character_count(typed)));
    el_insertstr(editor, start.c_str());
    return CC_REFRESH;
  }
  report::Text list;
  for (const std::string& match : matches) list.then(match);
  report::Page page;
  page.paragraph(list, 2);
  print("\n" + report::as_text(page, look_of()));
  return CC_REDISPLAY;
}

}  // namespace adjutant::cli
