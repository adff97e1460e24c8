#include "render/words/scope.hpp"

#include <algorithm>

#include "analysis/compile/symbols.hpp"
#include "base/source/text.hpp"
#include "render/words/typeset.hpp"

namespace adjutant::report {

using syntax::Expr;
using syntax::Form;

Vocabulary::Vocabulary(const Game& game) : game_(game) {
  for (const Entry& entry : game.rulebook().entries) {
    const syntax::Declaration& declaration = *entry.declaration;
    entries_[{declaration.name.key, declaration.is_type(), entry.in_library}] = &entry;
    has_no_sequence_ = has_no_sequence_ && !declaration.is_sequence;
    for (const syntax::Name& member : declaration.members)
      members_.insert({member.key, underscored(member.key)});
  }
  for (const auto& rule : game.graph().rules) {
    if (rule->written != nullptr) rules_.emplace(rule->written, rule.get());
  }
}

const Entry* Vocabulary::find(const std::string& key, bool is_type, bool in_library) const {
  const auto found = entries_.find({key, is_type, in_library});
  return found != entries_.end() ? found->second : nullptr;
}

bool Vocabulary::stands(const Entry& entry) const {
  return find(entry.declaration->name.key, entry.declaration->is_type(), entry.in_library) == &entry;
}

const Entry* Vocabulary::find_type(const std::string& key) const {
  const Entry* own = find(key, true);
  return own != nullptr ? own : find(key, true, true);
}

const Type* Vocabulary::kind_named(const std::string& key) const {
  const Type* type = type_named(key);
  return type != nullptr && type->kind ? type : nullptr;
}

const Type* Vocabulary::type_named(const std::string& key) const {
  const Entry* entry = find_type(key);
  if (entry == nullptr) return nullptr;
  const auto& types = game_.symbols().types[entry->in_library ? 1 : 0];
  const auto found = types.find(entry->declaration->name.key);
  return found != types.end() && found->second.type ? &*found->second.type : nullptr;
}

const Rule* Vocabulary::roster_field(const Type& owner, const std::string& key) const {
  const Entry* entry = owner.kind ? find_type(folded(owner.kind->name)) : nullptr;
  if (entry == nullptr || !entry->declaration->sheet) return nullptr;
  const auto& values = game_.symbols().values[entry->in_library ? 1 : 0];
  const auto found = values.find(entry->declaration->name.key + "." + key);
  return found != values.end() ? found->second.rule : nullptr;
}

const Rule* Vocabulary::rule_of(const syntax::Declaration* declaration) const {
  const auto found = rules_.find(declaration);
  return found != rules_.end() ? found->second : nullptr;
}

std::string anchor_of(std::string_view name, bool is_type, bool in_library) {
  return std::string(in_library ? "library-" : "").append(is_type ? "type-" : "").append(folded(name));
}

std::string anchor_of(const Entry& entry) {
  return anchor_of(entry.declaration->name.text, entry.declaration->is_type(), entry.in_library);
}

std::string id_of(std::span<const syntax::Name> path) {
  std::string id;
  for (const syntax::Name& name : path) id.append(id.empty() ? "" : ".").append(name.shown_key());
  return id;
}

Scope::Scope(const Vocabulary& vocabulary, const syntax::Declaration* declaration)
    : vocabulary_(&vocabulary) {
  const Rule* own = vocabulary.rule_of(declaration);
  if (own == nullptr) return;
  in_library_ = own->in_library;
  for (const Field& parameter : own->parameters) {
    const Type& type = parameter.type;
    const auto is_alike = [&](const Field& other) {
      return other.type.record == type.record && other.type.kind == type.kind;
    };
    const std::string type_name =
        type.record || type.kind ? folded(type_words(type.record ? type.record->name : type.kind->name)) : "";
    const auto is_namesake = [&](const Rule* read) { return folded(spaced(read->name)) == type_name; };
    // `u: Unit` reads better as "unit", unless there are two of them.
    const bool goes_by_type = character_count(parameter.name) == 1 && !type_name.empty() &&
                              std::none_of(own->reads.begin(), own->reads.end(), is_namesake) &&
                              std::count_if(own->parameters.begin(), own->parameters.end(), is_alike) == 1;
    locals_.push_back({folded(parameter.name), goes_by_type ? type_name : spaced(parameter.name), &type});
  }
}

Scope Scope::with(Local local) const {
  Scope inner = *this;
  inner.locals_.push_back(std::move(local));
  return inner;
}

const Scope::Local* Scope::local(const syntax::Name& name) const {
  const auto found = std::find_if(locals_.rbegin(), locals_.rend(),
                                  [&](const Local& known) { return known.key == name.key; });
  return found != locals_.rend() ? &*found : nullptr;
}

const Rule* Scope::rule(const Expr& expr) const {
  if (expr.form != Form::call && (expr.form != Form::name || local(expr.name) != nullptr)) return nullptr;
  const Entry* entry = in_library_ ? vocabulary_->find(expr.name.shown_key(), false, true) : nullptr;
  const Rule* found = entry != nullptr ? vocabulary_->rule_of(entry->declaration.get())
                                       : vocabulary_->game().graph().find(expr.name.text);
  return found != nullptr && found->is_function == (expr.form == Form::call) ? found : nullptr;
}

const Type* Scope::type_of(const Expr& expr) const {
  if (const Rule* named = rule(expr)) return &named->type;
  if (expr.form == Form::name && local(expr.name) != nullptr) return local(expr.name)->type;
  if (expr.form == Form::field && expr.parts[0]->form == Form::name && is_member(expr))
    return vocabulary_->kind_named(expr.parts[0]->name.shown_key());
  const Type* owner = expr.form == Form::field ? type_of(meant(*expr.parts[0])) : nullptr;
  if (const Rule* field =
          owner != nullptr ? vocabulary_->roster_field(*owner, expr.name.shown_key()) : nullptr)
    return &field->type;
  const auto place = owner != nullptr && owner->record ? owner->record->find(expr.name.text) : std::nullopt;
  return place ? &owner->record->fields[*place].type : nullptr;
}

bool Scope::is_member(const Expr& expr) const {
  if (expr.form == Form::quoted) return true;
  if (!vocabulary_->has_member(expr.name.shown_key())) return false;
  if (expr.form == Form::name) return local(expr.name) == nullptr && rule(expr) == nullptr;
  if (expr.form != Form::field || expr.parts[0]->form != Form::name) return false;
  // In `Formation.line` the first name is a kind's, though it may also be that of a fact of the kind.
  const Type* owner = type_of(*expr.parts[0]);
  const Type* kind = vocabulary_->kind_named(expr.parts[0]->name.shown_key());
  const bool is_field = owner != nullptr &&
                        (owner->record ? owner->record->find(expr.name.text).has_value()
                                       : vocabulary_->roster_field(*owner, expr.name.shown_key()) != nullptr);
  return kind != nullptr && !is_field &&
         (kind->kind->find(expr.name.text) || kind->kind->find_underscored(expr.name.text));
}

Text Scope::word_for(const Expr& expr) const {
  if (const Rule* named = rule(expr)) {
    const std::string words = spaced(named->name);
    // "At least to hit" and "woods or hills" would read as part of the sentence around them.
    const bool runs_on = words.starts_with("to ") || words.find(" and ") != std::string::npos ||
                         words.find(" or ") != std::string::npos || words.find(" if ") != std::string::npos;
    return (runs_on ? quoted_words(words) : words).linked(anchor_of(named->name, false, named->in_library));
  }
  if (expr.form == Form::name && local(expr.name) != nullptr)
    return (local(expr.name)->has_namesake ? "that " : "") + local(expr.name)->words;
  const Type* owner = expr.form == Form::field ? type_of(meant(*expr.parts[0])) : nullptr;
  const Entry* record =
      owner != nullptr && (owner->record || owner->kind)
          ? vocabulary_->find_type(folded(owner->record ? owner->record->name : owner->kind->name))
          : nullptr;
  return Text(spaced(expr.name.text)).linked(record != nullptr ? anchor_of(*record) : "");
}

const Expr& meant(const Expr& expr) {
  return expr.form == Form::previous && !expr.is_guard && !expr.parts.empty() ? meant(*expr.parts[0]) : expr;
}

}  // namespace adjutant::report
