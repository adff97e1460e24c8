#include "engines/compare/names.hpp"

#include <unordered_map>
#include <unordered_set>

#include "analysis/layers/renames.hpp"

namespace adjutant {
namespace {

/// Calls `visit` with each of `own` and its counterpart. The same name goes before a name that is shared.
template <class Part, class NameOf, class Visit>
void pair_up(const std::vector<Part>& own, const std::vector<Part>& others, const NameOf& name_of,
             const Visit& visit) {
  std::unordered_map<std::string_view, const Part*> by_name;
  for (const Part& other : others) {
    for (const syntax::Name& name : name_of(other).all()) by_name.emplace(name.key, &other);
  }
  std::unordered_set<const void*> paired;
  for (const bool is_exact : {true, false}) {
    for (const Part& part : own) {
      for (const syntax::Name& name : name_of(part).all()) {
        const auto other = by_name.find(name.key);
        if (other == by_name.end() || paired.contains(&part) || paired.contains(other->second)) continue;
        if (is_exact && name_of(*other->second).key != name_of(part).key) continue;
        paired.insert({&part, other->second});
        visit(part, *other->second);
      }
    }
  }
}

class Aligner {
public:
  explicit Aligner(Entry& entry) : entry_(entry) {}

  /// Says whether any name differed.
  bool run(const syntax::Declaration& other) {
    const auto own = entry_.declaration;
    take_name({}, own->name, other.name);
    align(own->clauses, other.clauses, {});
    pair_up(
        own->fields, other.fields, [](const syntax::Slot& field) -> auto& { return field.name; },
        [&](const syntax::Slot& field, const syntax::Slot& twin) {
          take_name({field.name.key}, field.name, twin.name);
        });
    pair_up(
        own->members, other.members, [](const syntax::Name& member) -> auto& { return member; },
        [&](const syntax::Name& member, const syntax::Name& twin) { take_name({member.key}, member, twin); });
    return copy_ != nullptr;
  }

private:
  void align(const std::vector<syntax::Clause>& own, const std::vector<syntax::Clause>& others,
             const std::vector<std::string>& group) {
    pair_up(
        own, others, [](const syntax::Clause& clause) -> auto& { return clause.name; },
        [&](const syntax::Clause& clause, const syntax::Clause& twin) {
          std::vector<std::string> path = group;
          path.push_back(clause.name.key);
          take_name(path, clause.name, twin.name);
          align(clause.members, twin.members, path);
        });
  }

  void take_name(const std::vector<std::string>& path, const syntax::Name& own, const syntax::Name& other) {
    if (own.key == other.key) return;
    if (!copy_) entry_.declaration = copy_ = std::make_shared<syntax::Declaration>(*entry_.declaration);
    give_name(entry_, *copy_, path, {other.text, other.key});
  }

  Entry& entry_;
  std::shared_ptr<syntax::Declaration> copy_;
};

std::vector<const Entry*> own_entries(const Rulebook& book, bool are_types) {
  std::vector<const Entry*> entries;
  for (const Entry& entry : book.entries) {
    if (!entry.in_library && entry.declaration->is_type() == are_types) entries.push_back(&entry);
  }
  return entries;
}

}  // namespace

GamePtr in_names_of(const Game& game, const Game& other) {
  if (!game.rulebook().has_renames && !other.rulebook().has_renames) return game.shared_from_this();
  Rulebook book = game.rulebook();
  bool differs = false;
  for (const bool are_types : {false, true}) {
    pair_up(
        own_entries(game.rulebook(), are_types), own_entries(other.rulebook(), are_types),
        [](const Entry* entry) -> auto& { return entry->declaration->name; },
        [&](const Entry* entry, const Entry* twin) {
          Entry& copy = book.entries[static_cast<std::size_t>(entry - game.rulebook().entries.data())];
          differs = Aligner(copy).run(*twin->declaration) || differs;
        });
  }
  if (!differs) return game.shared_from_this();
  book.has_renames = true;
  return std::make_shared<const Game>(std::move(book),
                                      game.errors().empty() ? OnError::refuse : OnError::carry_on,
                                      game.in_own_names().shared_from_this());
}

}  // namespace adjutant
