#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/layers/rulebook.hpp"
#include "analysis/layers/working.hpp"

namespace adjutant {

/// One thing that a layer does to a name: declaring it, or an amendment. A declaration as some layers
/// leave it is the fold of the events that they see.
struct Event {
  /// Which side of its target it sets.
  enum class Aspect : std::uint8_t { whole, amount, condition, cite, description, name, keys };

  std::size_t layer = 0;
  Span span;
  /// Null for a declaration.
  const syntax::Amendment* written = nullptr;
  /// The amendment with each `previous` filled in.
  std::shared_ptr<const syntax::Amendment> bound;
  /// What it declares, or puts in place of the whole.
  std::shared_ptr<const syntax::Declaration> declared;
  /// The rows of the roster that it declares, or what it does to a roster's members and cells.
  std::shared_ptr<const RosterEdit> roster;
  /// The first keys of the clause, field or member, inside the declaration.
  std::vector<std::string> path;
  Aspect aspect = Aspect::whole;
  /// It builds on what it amends, through `previous`.
  bool builds_on_previous = false;
  /// A `rename` in a new edition, which says what its target used to be called.
  bool gives_former_name = false;
  /// For a member added to an ordered kind: the member that it follows, or "" at the front.
  std::optional<std::string> follows;

  bool is(syntax::Amendment::Verb verb) const { return written != nullptr && written->verb == verb; }
  bool edits_roster() const { return roster && !declared; }
};

/// Whether two events set the same thing, or one sets what holds the other's. Keys are left to the compiler.
bool overlap(const Event& a, const Event& b);

/// What a path names inside a declaration. At most one is set, and none for an empty path or a missing part.
template <class Declaration>
struct PartOf {
  template <class T>
  using Pointer = std::conditional_t<std::is_const_v<Declaration>, const T*, T*>;
  Pointer<syntax::Clause> clause = nullptr;
  Pointer<syntax::Slot> field = nullptr;
  Pointer<syntax::Name> member = nullptr;
  Pointer<syntax::Statement> line = nullptr;

  /// Not for an `until`, which has none.
  auto& name() const {
    if (line != nullptr) return line->target.front();
    return clause != nullptr ? clause->name : field != nullptr ? field->name : *member;
  }
  explicit operator bool() const {
    return clause != nullptr || field != nullptr || member != nullptr || line != nullptr;
  }
};

/// How an amendment names a line of a procedure: `until`, `by_attackers`, `start.men`, `next.men`.
std::vector<std::string> path_of(const syntax::Statement& line);

template <class Declaration>
PartOf<Declaration> part_of(Declaration& declaration, const std::vector<std::string>& path) {
  PartOf<Declaration> part;
  if (declaration.keyword == syntax::Keyword::procedure) {
    for (auto& line : declaration.statements) part.line = path_of(line) == path ? &line : part.line;
    return part;
  }
  auto* clauses = &declaration.clauses;
  for (const std::string& key : path) {
    part.clause = nullptr;
    for (auto& clause : *clauses) part.clause = clause.name.answers_to(key) ? &clause : part.clause;
    if (part.clause == nullptr) break;
    clauses = &part.clause->members;
  }
  if (path.size() != 1) return part;
  for (auto& field : declaration.fields) part.field = field.name.answers_to(path[0]) ? &field : part.field;
  for (auto& member : declaration.members) part.member = member.answers_to(path[0]) ? &member : part.member;
  return part;
}

/// As `part_of`, but without a search through a roster's members. Null if there is none.
inline const syntax::Slot* field_named(const syntax::Declaration& declaration, const std::string& key) {
  for (const syntax::Slot& field : declaration.fields) {
    if (field.name.answers_to(key)) return &field;
  }
  return nullptr;
}

/// The full id of a clause at any depth, a field or a member that has this name; else empty.
std::string id_of_part(const syntax::Declaration& declaration, const std::string& key);

/// A name after some events. Where it was removed, `entry` is how it last stood.
struct Folded {
  Entry entry;
  bool exists = false;
};

/// Checks an amendment against the declaration that its layer amends, and fills in `previous`. Where
/// layers beneath contest the target, it cannot be known what stands there, and nothing is checked.
/// Throws a Refusal.
void bind(Event& event, const syntax::Declaration& amended, bool is_contested, FindRecord find_record,
          const Synonyms& synonyms);

}  // namespace adjutant
