#include "render/sheet/edition.hpp"

namespace adjutant::sheet {

Edition::Edition(const Game& game) : game_(game) {
  for (const Entry& entry : game.rulebook().entries) {
    const syntax::Declaration& declaration = *entry.declaration;
    entries_[{declaration.name.key, declaration.is_type(), entry.in_library}] = &entry;
    for (const syntax::Name& member : declaration.members) members_.insert(member.key);
  }
  for (const auto& rule : game.graph().rules) {
    if (rule->written != nullptr) rules_.emplace(rule->written, rule.get());
  }
}

const Entry* Edition::find(const std::string& key, bool is_type, bool in_library) const {
  const auto found = entries_.find({key, is_type, in_library});
  return found != entries_.end() ? found->second : nullptr;
}

const syntax::Declaration* Edition::find_type(const std::string& key) const {
  const Entry* entry = find(key, true);
  if (entry == nullptr) entry = find(key, true, true);
  return entry != nullptr ? entry->declaration.get() : nullptr;
}

const Rule* Edition::rule_of(const syntax::Declaration* declaration) const {
  const auto found = rules_.find(declaration);
  return found != rules_.end() ? found->second : nullptr;
}

}  // namespace adjutant::sheet
