#include "analysis/compile/symbols.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "analysis/compile/declarations.hpp"
#include "analysis/layers/event.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

template <class Table, class Fits>
auto* find_in(const std::array<Table, 2>& tables,
              const std::unordered_map<std::string, std::string>& shown_keys, const Stack& stack,
              const syntax::Name& name, const Fits& fits) {
  const typename Table::mapped_type* result = nullptr;
  for (const Table& table : tables) {
    const auto shown = &table == tables.data() ? shown_keys.find(name.key) : shown_keys.end();
    const auto found = table.find(shown != shown_keys.end() ? shown->second : name.key);
    if (result != nullptr || found == table.end()) continue;
    const Entry& entry = *found->second.entry;
    const syntax::Name& declared = entry.declaration->name;
    const bool is_known =
        declared.names ? stack.knows(name, declared) : stack.sees(name.span, entry.declared_at());
    if (is_known && fits(entry)) result = &found->second;
  }
  return result;
}

bool always(const Entry& /*entry*/) {
  return true;
}

}  // namespace

void refuse_for(const Diagnostic& cause, Span asked) {
  refuse(Diagnostic(cause).also(asked, "this cannot be answered until that is mended"));
}

Symbols::Symbols(const Rulebook& rulebook) : book(rulebook), doubt(rulebook.doubt) {
  for (const Entry& entry : book.entries) {
    const std::string& key = entry.declaration->name.key;
    if (entry.declaration->is_type()) {
      types[entry.in_library][key].entry = &entry;
    } else {
      values[entry.in_library][key].entry = &entry;
    }
    for (const syntax::Name& name : entry.declaration->name.all()) {
      if (name.key != key) shown_keys[entry.declaration->is_type()].emplace(name.key, key);
    }
    if (entry.declaration->keyword != syntax::Keyword::roster) continue;
    for (const syntax::Slot& field : entry.declaration->fields) {
      const Entry& made = roster_fields.emplace_back(entry_for_field(entry, field));
      values[0][made.declaration->name.key] = {.entry = &made, .roster = &entry, .field = &field};
    }
  }
}

const Symbol* Symbols::find_value(const syntax::Name& name) const {
  return find_in(values, shown_keys[0], stack(), name, always);
}

const Symbol* Symbols::find_function(const syntax::Name& name) const {
  return find_in(values, shown_keys[0], stack(), name, [](const Entry& entry) {
    return entry.declaration->parameters || entry.declaration->is_broken;
  });
}

const TypeSymbol* Symbols::find_type(const syntax::Name& name) const {
  return find_in(types, shown_keys[1], stack(), name, always);
}

const syntax::Declaration* Symbols::declaration_of(const Type& type) const {
  const auto found =
      types_by_identity.find(type.kind ? static_cast<const void*>(type.kind.get()) : type.record.get());
  return found == types_by_identity.end() ? nullptr : found->second->entry->declaration.get();
}

std::optional<std::size_t> Symbols::find_member(const Type& kind, const syntax::Name& name,
                                                bool is_surely_member) const {
  if (!kind.is(Shape::kind)) return std::nullopt;
  auto place = kind.kind->find(name.key);
  if (!place && (is_surely_member || find_value(name) == nullptr))
    place = kind.kind->find_underscored(name.key);
  if (!place) return std::nullopt;
  const syntax::Name& declared = declaration_of(kind)->members[*place];
  if (!stack().knows(name, declared)) return std::nullopt;
  note(name, declared);
  return place;
}

const Symbol* Symbols::find_roster_field(const Type& roster, const syntax::Name& name) const {
  const syntax::Declaration* declaration = roster.kind ? declaration_of(roster) : nullptr;
  const syntax::Slot* field = declaration != nullptr ? field_named(*declaration, name.key) : nullptr;
  if (field == nullptr || !stack().knows(name, field->name)) return nullptr;
  note(name, field->name);
  return find_value({.key = declaration->name.key + '.' + field->name.key, .span = name.span});
}

std::vector<Type> Symbols::kinds_with(const syntax::Name& member) const {
  const auto found = kinds_by_member.find(member.key);
  if (found == kinds_by_member.end()) return {};
  std::array<std::vector<Type>, 2> kinds;
  for (const TypeSymbol* kind : found->second) {
    if (find_member(*kind->type, member)) kinds[kind->entry->in_library].push_back(*kind->type);
  }
  const auto has_it_exactly = [&](const Type& kind) { return kind.kind->find(member.key).has_value(); };
  if (std::any_of(kinds[0].begin(), kinds[0].end(), has_it_exactly) || !kinds[1].empty())
    std::erase_if(kinds[0], std::not_fn(has_it_exactly));
  return std::move(kinds[kinds[0].empty()]);
}

std::size_t Symbols::require_field(const Type& record, const syntax::Name& name) const {
  if (const auto place = find_field(record, name)) return *place;
  std::vector<std::string> names;
  for (const Field& field : record.record->fields) names.push_back(field.name);
  refuse_unknown(name, lacks_field(record.record->name, name.text, names), names);
}

std::optional<std::size_t> Symbols::find_field(const Type& record, const syntax::Name& name) const {
  const auto place = record.record->find(name.key);
  const syntax::Declaration* declaration = declaration_of(record);
  if (!place) return std::nullopt;
  if (declaration == nullptr) {
    const Symbol* procedure = listener ? find_value({.key = folded(record.record->name)}) : nullptr;
    const auto state = procedure != nullptr ? part_of(*procedure->entry->declaration, {"start", name.key})
                                            : PartOf<const syntax::Declaration>();
    if (state) note(name, state.name());
    return place;
  }
  const syntax::Name& declared = declaration->fields[*place].name;
  if (!stack().knows(name, declared)) return std::nullopt;
  note(name, declared);
  return place;
}

bool Symbols::names_record(const syntax::Name& name, const Type& record) const {
  const std::string key = folded(record.record->name);
  const syntax::Declaration* declaration = declaration_of(record);
  const auto& keys = shown_keys[declaration != nullptr];
  const auto shown = keys.find(name.key);
  if (shown == keys.end() ? name.key != key : shown->second != key) return false;
  const Symbol* procedure = declaration == nullptr ? find_value({.key = key}) : nullptr;
  if (procedure != nullptr) declaration = procedure->entry->declaration.get();
  if (declaration == nullptr || !declaration->name.names) return true;
  if (!stack().knows(name, declaration->name)) return false;
  note(name, declaration->name);
  return true;
}

std::vector<std::string> Symbols::value_names(Span seen_from) const {
  std::vector<std::string> names;
  for (const Entry& entry : book.entries) {
    if (!stack().sees(seen_from, entry.declared_at())) continue;
    if (!entry.declaration->is_type()) names.push_back(entry.declaration->name.text);
    for (const syntax::Name& member : entry.declaration->members) names.push_back(member.text);
  }
  return names;
}

void Symbols::require_sound(const syntax::Name& name) const {
  if (doubt) refuse_for(*doubt, name.span);
  const Symbol* symbol = find_value({.key = name.key.substr(0, name.key.find('.')), .span = name.span});
  if (symbol != nullptr && symbol->failure) refuse_for(*symbol->failure, name.span);
}

void Symbols::refuse_unknown(const syntax::Name& name, std::string message,
                             const std::vector<std::string>& candidates) const {
  if (const Cause excuse = book.excuse_for(name.key)) throw AlreadyReported{excuse};
  for (const auto& type : types[0]) {
    if (type.second.failure && part_of(*type.second.entry->declaration, {name.key}).member != nullptr)
      throw AlreadyReported{type.second.failure};
  }
  Diagnostic error = Diagnostic(Code::name, std::move(message)).at(name.span);
  const auto note_removed = [&](Span place) {
    error.other_places = {Label(place, "it is removed here")};
    error.hint = "What is still used cannot be removed. Amend this too, or keep it.";
  };
  const auto note_removal = [&](const Revision& revision) {
    const syntax::Amendment* amendment = revision.amendment;
    if (amendment == nullptr || amendment->verb != syntax::Amendment::Verb::remove || amendment->keys) return;
    if (amendment->target.back().key == name.key || folded(revision.id).ends_with('.' + name.key))
      note_removed(revision.span);
  };
  const auto note_sibling = [&](const syntax::Name& declared, Span first) {
    if (!declared.answers_to(name.key) ||
        (declared.names ? stack().knows(name, declared) : stack().sees(name.span, first)))
      return;
    for (const syntax::Name& other : declared.all())
      first = declared.names && other.key == name.key ? other.span : first;
    error.other_places = {Label(first, "it is declared here")};
    error.hint =
        "A layer can name only what it, or a layer beneath it, declares. Name that one after `amends`.";
  };
  for (const Entry& entry : book.removed) {
    if (entry.declaration->name.answers_to(name.key)) note_removed(entry.history.back().span);
  }
  for (const Entry& entry : book.entries) {
    for (const Revision& revision : entry.history) note_removal(revision);
    for (const auto& edit : entry.roster_edits) {
      const auto is_it = [&](const std::string& member) {
        return underscored(member) == underscored(name.key);
      };
      if (edit->verb == RosterEdit::Verb::remove &&
          std::any_of(edit->members.begin(), edit->members.end(), is_it))
        note_removed(edit->span);
    }
    if (entry.in_library) continue;
    note_sibling(entry.declaration->name, entry.declared_at());
    for (const syntax::Name& member : entry.declaration->members) note_sibling(member, member.span);
    for (const syntax::Slot& field : entry.declaration->fields) note_sibling(field.name, field.name.span);
  }
  if (error.hint.empty()) refuse(std::move(error).with_hint(suggestion(name.text, candidates)));
  refuse(std::move(error));
}

}  // namespace adjutant
