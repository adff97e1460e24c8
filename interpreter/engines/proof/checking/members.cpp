#include "engines/proof/checking/members.hpp"

#include <fmt/format.h>

#include <set>

#include "base/source/text.hpp"
#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {
namespace {

void note_kinds_in(const Type& type, std::set<const Kind*>& kinds) {
  if (type.kind) kinds.insert(type.kind.get());
  if (type.item) note_kinds_in(*type.item, kinds);
  for (std::size_t i = 0; type.record && i < type.record->fields.size(); ++i)
    note_kinds_in(type.record->fields[i].type, kinds);
}

}  // namespace

std::vector<std::vector<const Rule*>> givers_of_kinds(const Graph& graph) {
  std::set<const Kind*> given_by_players;
  for (const Input& input : graph.inputs) note_kinds_in(input.type, given_by_players);
  std::vector<std::vector<const Rule*>> givers;
  std::map<const Kind*, std::size_t> places;
  for (const bool wants_tables : {true, false}) {
    for (const auto& rule : graph.rules) {
      const Kind* kind = rule->type.kind.get();
      if (kind == nullptr || rule->in_library || given_by_players.contains(kind)) continue;
      // Any other function may only hand back what it is given.
      if (wants_tables ? !rule->table : rule->table || rule->is_function || !places.contains(kind)) continue;
      const std::size_t place = places.try_emplace(kind, givers.size()).first->second;
      givers.resize(places.size());
      givers[place].push_back(rule.get());
    }
  }
  return givers;
}

void inspect_members(Inspector& inspector, const std::vector<const Rule*>& givers, Report& report) {
  Theory& theory = inspector.theory;
  const Rule& table = *givers.front();
  const Kind& kind = *table.type.kind;
  KeySet unseen = KeySet::of(table.type);
  bool is_sure = true;
  std::vector<const Rule*> all = givers;
  for (const Rule* giver : givers) {
    const std::vector<const Rule*>& copies = inspector.version.encoder.copies().of(*giver).copies;
    all.insert(all.end(), copies.begin(), copies.end());
  }
  try {
    for (std::size_t i = 0; i < all.size() && !unseen.empty(); ++i) {
      const Symbolic& value = inspector.version.encoder.encode(*all[i]).value;
      theory.prover.start_afresh();
      Answer answer = Answer::found;
      while (answer == Answer::found && !unseen.empty()) {
        answer = theory.prover.find(
            may_be_yes(theory.terms, {value.status, theory.terms.among(value.value, unseen)}));
        if (answer != Answer::found) break;
        // A `?` may be any member.
        if (theory.prover.is_true(value.status.unknown)) return;
        unseen = (unseen - KeySet::only(theory.prover.value(value.value))).tidied_for(table.type);
      }
      is_sure = is_sure && answer != Answer::undecided;
    }
  } catch (const TooLarge&) {
    is_sure = false;
  }
  if (unseen.empty()) return;
  if (!is_sure)
    return report.leave_open(table.name, table.origin.span,
                             fmt::format("every member of `{}` can arise", kind.name));
  std::vector<std::string> names;
  for (std::size_t i = 0; i < kind.members.size(); ++i) {
    if (unseen.contains(i)) names.push_back(fmt::format("`{}`", kind.members[i]));
  }
  report.findings.push_back(
      Diagnostic(Code::unused,
                 fmt::format("The table `{}` can never give {}{}.", table.name, listed(names, "or"),
                             givers.size() > 1 ? ", and nor can any other rule" : ""))
          .at(table.origin.span)
          .about(table.name)
          .with_hint(
              fmt::format("Look for a missing or misprinted cell. Else take it out of `{}`.", kind.name)));
}

}  // namespace adjutant::proof
