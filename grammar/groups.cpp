// FileBuilder's work on `if` groups. The opening, each amendment and the closing brace are items of their
// own, so that an error inside a group costs only its own line.

#include <algorithm>

#include "base/source/text.hpp"
#include "grammar/file_builder.hpp"
#include "grammar/salvage.hpp"

namespace adjutant::syntax {
namespace {

/// What its target is, only the layers beneath can say.
bool may_be_optional(const Amendment& amendment) {
  if (is_of_words(amendment)) return false;
  if (amendment.verb <= Amendment::Verb::change_condition) return true;
  if (amendment.keys || amendment.rows || amendment.target.size() < 2) return false;
  return amendment.verb == Amendment::Verb::remove || amendment.clause;
}

}  // namespace

void FileBuilder::group_opening(Match match) {
  if (!groups_.empty()) {
    refuse(Diagnostic(Code::syntax, "One `if` group cannot stand inside another.")
               .at(span(match))
               .also(groups_.back().opening.span, "this is still open")
               .with_hint("Write a group of its own, and join the two conditions with `and`."));
  }
  const ExprPtr condition = take_operand();
  const ExprPtr guard =
      make_expr({.form = Form::previous, .is_guard = true, .span = condition->span, .parts = {condition}});
  groups_.push_back({{guard, {description_above(match.begin), {}}, span(match)}, nullptr});
  file.groups.push_back(groups_.back().opening);
}

void FileBuilder::close_group(Match match) {
  if (groups_.empty()) refuse(Code::syntax, span(match), "This `}` closes nothing.", "Leave it out.");
  groups_.pop_back();
}

bool FileBuilder::fit_into_group(Match match) {
  if (groups_.empty() || groups_.back().opening.span == span(match)) return true;
  const Group& group = groups_.back().opening;
  if (!group.guard) {
    file.wrecks.push_back(salvage(span(match), *groups_.back().error));
    return false;
  }
  const bool is_note = !amendment_ && declaration_ && declaration_->keyword == Keyword::note;
  if (!is_note && !(amendment_ && may_be_optional(*amendment_))) {
    Diagnostic error = Diagnostic(Code::syntax, "This cannot stand inside an `if` group.")
                           .at(span({match.begin, std::min(match.end, text().find('\n', match.begin))}))
                           .also(group.span, "the group opens here")
                           .with_hint(std::string(what_groups_hold));
    refuse(std::move(error));
  }
  (is_note ? declaration_->guard : amendment_->guard) = group.guard;
  return true;
}

void FileBuilder::follow_braces(Match abandoned, const Cause& error) {
  std::string_view letters = text(abandoned);
  if (letters.starts_with('}') && !groups_.empty()) {
    groups_.pop_back();
    letters = trimmed(letters.substr(1));
  }
  auto opened =
      std::count(letters.begin(), letters.end(), '{') - std::count(letters.begin(), letters.end(), '}');
  if (!groups_.empty() && !groups_.back().error) groups_.back().error = error;
  const std::string word = folded(letters.substr(0, letters.find_first_of(" \t\n({")));
  const bool is_opening = word == "if" || word == "else" || word == "when" || word == "unless";
  if (is_opening && opened > 0) groups_.push_back({{.span = span(abandoned)}, error});
  for (; opened < 0 && !groups_.empty(); ++opened) groups_.pop_back();
}

void FileBuilder::finish() {
  if (groups_.empty() || groups_.front().error) return;
  const Span opening = groups_.front().opening.span;
  const Diagnostic error =
      Diagnostic(Code::syntax, "This `if` group is never closed.").at(opening).with_hint("End it with `}`.");
  file.wrecks.push_back(salvage(Span::of(*opening.file, opening.begin, text().size()), error));
  file.errors.push_back(error);
}

}  // namespace adjutant::syntax
