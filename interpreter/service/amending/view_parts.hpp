#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/report/json.hpp"
#include "render/sheet/card.hpp"
#include "service/amending/draft.hpp"

namespace adjutant::amending {

/// What all the parts of one view share.
class ViewParts {
public:
  ViewParts(const GamePtr& game, bool is_own);

  const Game& game() const { return draft_.game(); }
  const report::Vocabulary& vocabulary() const { return vocabulary_; }
  const Draft& draft() const { return draft_; }
  bool owns(Span span) const { return is_own_ && draft_.owns(span); }

  /// The key of a type among types_json(), which lists each once however many members it has.
  std::string type_key(const Type& type);
  report::Json types_json() const;
  /// Sets `marks`, if there are any.
  void set_marks(report::Json& json, const report::Marks& marks) const;

private:
  Draft draft_;
  bool is_own_;
  report::Vocabulary vocabulary_;
  std::string own_letter_;
  std::map<std::string, Type> types_;
};

/// A string if it is all plain, or else its runs.
report::Json words_json(const report::Text& text);
/// A table's or a roster's. `stands` unless it has been removed.
report::Json chart_json(ViewParts& parts, const report::Card& card, bool stands);

}  // namespace adjutant::amending
