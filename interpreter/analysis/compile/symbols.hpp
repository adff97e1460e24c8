#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/graph/graph.hpp"
#include "analysis/layers/rulebook.hpp"

namespace adjutant {

class Copier;

/// A declaration other than a type.
struct Symbol {
  const Entry* entry = nullptr;
  /// Once it is compiled.
  const Rule* rule = nullptr;
  Cause failure;
  /// For a field of a roster, whose entry is made up.
  const Entry* roster = nullptr;
  const syntax::Slot* field = nullptr;
};

struct TypeSymbol {
  const Entry* entry = nullptr;
  /// Once it is resolved.
  std::optional<Type> type;
  Cause failure;
  /// How deep records lie inside it.
  std::size_t depth = 0;
  /// Its fields, with those of the records inside it.
  std::size_t field_count = 0;
};

/// Thrown where a declaration needs another that is not compiled yet.
struct NotYet {
  const Entry* entry;
  Span read_at;
};

/// Thrown where a declaration fails only because of an error that is reported elsewhere.
struct AlreadyReported {
  Cause cause;
};

/// Turns away a question that an error in the rules leaves open.
[[noreturn]] void refuse_for(const Diagnostic& cause, Span asked);

/// What each name means. A name is looked up from its own place, and sees only its layer and those beneath.
struct Symbols {
  explicit Symbols(const Rulebook& rulebook);

  const Stack& stack() const { return *book.stack; }
  Symbol& symbol_of(const Entry& entry) { return values[entry.in_library].at(entry.declaration->name.key); }
  TypeSymbol& type_symbol_of(const Entry& entry) {
    return types[entry.in_library].at(entry.declaration->name.key);
  }

  const Symbol* find_value(const syntax::Name& name) const;
  /// A name without parameters does not hide a function.
  const Symbol* find_function(const syntax::Name& name) const;
  const TypeSymbol* find_type(const syntax::Name& name) const;
  /// The member's place, if `kind` has it. `_` stands for a space or a hyphen, unless a declaration has that
  /// very name and could be meant.
  std::optional<std::size_t> find_member(const Type& kind, const syntax::Name& name,
                                         bool is_surely_member = false) const;
  /// Null for any other type than a roster.
  const Symbol* find_roster_field(const Type& roster, const syntax::Name& name) const;
  /// The rules' own kinds hide those of the standard library.
  std::vector<Type> kinds_with(const syntax::Name& member) const;
  std::optional<std::size_t> find_field(const Type& record, const syntax::Name& name) const;
  /// Throws a Refusal that lists the fields, if it is not one of them.
  std::size_t require_field(const Type& record, const syntax::Name& name) const;
  /// Whether it is the name of this record, or of the procedure whose result that is.
  bool names_record(const syntax::Name& name, const Type& record) const;
  /// Null for the result of a procedure.
  const syntax::Declaration* declaration_of(const Type& kind_or_record) const;

  /// Throws a Refusal, NotYet or AlreadyReported.
  Type resolve(const syntax::TypeExpr& written) const;
  void define_type(const Entry& entry);

  /// Says why the name is not found, and which of `candidates` it may be a slip for.
  [[noreturn]] void refuse_unknown(const syntax::Name& name, std::string message,
                                   const std::vector<std::string>& candidates) const;
  std::vector<std::string> value_names(Span seen_from) const;

  /// Tells the listener, if there is one, what a name has turned out to mean.
  void note(const syntax::Name& written, const syntax::Name& declared) const {
    if (listener) listener(written, declared);
  }
  void note(const syntax::Name& written, const Entry& entry) const { note(written, entry.declaration->name); }

  /// Throws a Refusal if the name, as a situation gives it, belongs to a declaration that has failed.
  void require_sound(const syntax::Name& name) const;

  const Rulebook& book;
  /// Shared by all the rules, for as long as they are being compiled.
  Copier* copier = nullptr;
  /// An error that could change any answer.
  Cause doubt;
  std::function<void(const syntax::Name& written, const syntax::Name& declared)> listener;
  /// By folded name: the rules' own, then the standard library's.
  std::array<std::unordered_map<std::string, Symbol>, 2> values;
  std::array<std::unordered_map<std::string, TypeSymbol>, 2> types;
  /// From each name of a renamed value, and then of a renamed type, to its key there.
  std::array<std::unordered_map<std::string, std::string>, 2> shown_keys;
  std::unordered_map<std::string, std::vector<const TypeSymbol*>> kinds_by_member;
  std::unordered_map<const void*, const TypeSymbol*> types_by_identity;
  /// Each is among `values`, as `unit.points`.
  std::deque<Entry> roster_fields;
};

}  // namespace adjutant
