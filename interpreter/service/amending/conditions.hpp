#pragma once

// Conditions as someone builds them: a list of simple tests, of which all must hold, or any.

#include <string>
#include <string_view>
#include <vector>

#include "service/amending/draft.hpp"

namespace adjutant::amending {

/// Something that a condition can test.
struct Subject {
  /// As the language has it: `attacker.morale`.
  std::string id;
  Type type;
  std::string_view group;
  std::string description;
};

/// The game's facts, options and rulings without dice, with their fields.
std::vector<Subject> subjects_of(const Game& game);
/// A rule's parameters, likewise.
std::vector<Subject> subjects_of(const Game& game, const Rule& rule);

struct Test {
  std::string_view id;
  std::string_view words;
  /// Of the subject and the value.
  std::string_view pattern;
};
std::vector<Test> tests_for(const Type& type);

struct Terms {
  std::vector<const syntax::Expr*> parts;
  bool is_any = false;
};
/// None for a condition that is null or plain `yes`.
Terms terms_of(const syntax::Expr* condition);

/// A comparison as its subject, test and value. Any other part has just its text.
Term term_of(const syntax::Expr& part);

/// Each of the act's terms, ready to be joined. It declares any new facts. Throws a Refusal.
std::vector<std::string> terms_written(Draft& draft, const Rule& rule, const Act& act);
/// Empty if there are none.
std::string joined_terms(const std::vector<std::string>& terms, bool is_any);

}  // namespace adjutant::amending
