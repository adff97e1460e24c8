#include <algorithm>
#include <map>

#include "analysis/layers/event.hpp"
#include "analysis/layers/folding.hpp"
#include "analysis/layers/guards.hpp"
#include "analysis/layers/renames.hpp"
#include "analysis/layers/roster_events.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using namespace syntax;
using Verb = Amendment::Verb;

/// What is put in place keeps the old words, unless it brings its own.
void keep_words(Words& words, const Words& old) {
  if (words.description.empty()) words.description = old.description;
  if (!words.cite) words.cite = old.cite;
}

template <class Part>
void put(std::vector<Part>& parts, Part* old, Part part) {
  if (old == nullptr) {
    parts.push_back(std::move(part));
    return;
  }
  part.name = old->name;
  keep_words(part.words, old->words);
  *old = std::move(part);
}

template <class Part>
void remove_part(std::vector<Part>& parts, const Part* part) {
  parts.erase(parts.begin() + (part - parts.data()));
}

class Folder {
public:
  explicit Folder(const Stack& stack) : stack_(stack) {}

  void apply(const Event& event) {
    if (!event.declared && !result_.exists) return;
    Revision revision{.amendment = event.written, .layer = event.layer, .span = event.span};
    if (result_.exists) describe(event, revision.id, revision.before);
    if (event.declared) {
      declare(event);
    } else if (event.roster) {
      if (event.roster->verb != RosterEdit::Verb::change) fold_members(*event.roster, own_copy());
    } else if (event.aspect == Event::Aspect::name) {
      const Amendment& rename = *event.written;
      give_name(result_.entry, own_copy(), event.path,
                event.gives_former_name ? rename.target.back() : rename.new_name, event.gives_former_name);
    } else if (event.aspect == Event::Aspect::keys) {
      result_.entry.table_edits.push_back(event.written);
    } else if (event.path.empty() && event.is(Verb::remove)) {
      result_.exists = false;
    } else {
      amend(event, own_copy());
    }
    if (event.roster) result_.entry.roster_edits.push_back(event.roster);
    if (event.declared && event.written == nullptr && revision.before.empty()) {
      revision.id = event.declared->name.text;
      revision.first = event.declared;
    } else if (result_.exists) {
      describe(event, revision.id, revision.after);
    }
    result_.entry.history.push_back(std::move(revision));
  }

  Folded& result() { return result_; }

private:
  void describe(const Event& event, std::string& id, std::string& text) const {
    const Declaration& declaration = *result_.entry.declaration;
    const auto part = part_of(declaration, event.path);
    if (!part && !event.path.empty()) return;
    id = declaration.name.text;
    if (part.line != nullptr) {
      for (const std::string& key : event.path) id += '.' + key;
      text = to_text(*part.line);
      return;
    }
    for (std::vector<std::string> path; path.size() < event.path.size();) {
      path.push_back(event.path[path.size()]);
      const auto step = part_of(declaration, path);
      id += '.' + step.name().text;
    }
    if (event.aspect == Event::Aspect::keys) return;
    text = part.clause != nullptr   ? heading(*part.clause)
           : part.field != nullptr  ? to_text(*part.field)
           : part.member != nullptr ? to_text(Path{*part.member})
                                    : heading(declaration);
  }

  void declare(const Event& event) {
    const auto old = std::exchange(result_.entry.declaration, event.declared);
    copy_ = nullptr;
    result_.entry.table_edits.clear();
    result_.entry.roster_edits.clear();
    result_.entry.removed_amounts.clear();
    if (event.written == nullptr && !result_.exists) result_.entry.history.clear();
    result_.exists = true;
    if (event.written == nullptr || !old) return;
    Declaration& replacement = own_copy();
    keep_names(stack_, replacement, *old);
    keep_words(replacement.words, old->words);
    // Layers beside this one may still name what they knew, so a part that stays keeps its first place.
    std::map<std::string_view, Span> first_places;
    for (const Name& member : old->members) first_places.emplace(member.key, member.span);
    for (Name& member : replacement.members) {
      if (const auto known = first_places.find(member.key); known != first_places.end())
        member.span = known->second;
    }
    for (Slot& field : replacement.fields) {
      if (const Slot* known = part_of(*old, {field.name.key}).field) field.name.span = known->name.span;
    }
  }

  Declaration& own_copy() {
    if (!copy_) result_.entry.declaration = copy_ = std::make_shared<Declaration>(*result_.entry.declaration);
    return *copy_;
  }

  void amend(const Event& event, Declaration& declaration) {
    const Amendment& amendment = *event.bound;
    const auto part = part_of(declaration, event.path);
    if (event.aspect != Event::Aspect::whole) {
      if (part || event.path.empty()) change(amendment, declaration, part);
      return;
    }
    Clause* group = part_of(declaration, {event.path.begin(), event.path.end() - 1}).clause;
    if (event.path.size() > 1 && (group == nullptr || !group->is_group())) return;
    std::vector<Clause>& clauses = group != nullptr ? group->members : declaration.clauses;
    if (amendment.guard) {
      amend_in_group(amendment, clauses, part.clause);
    } else if (amendment.verb == Verb::remove) {
      if (part.clause != nullptr) keep_amounts(*part.clause);
      if (part.clause != nullptr) remove_part(clauses, part.clause);
      if (part.field != nullptr) remove_part(declaration.fields, part.field);
      if (part.member != nullptr && part.field == nullptr) remove_part(declaration.members, part.member);
    } else if (declaration.is_block() && amendment.clause) {
      Clause clause = *amendment.clause;
      if (part.clause != nullptr) keep_names(stack_, clause.members, part.clause->members);
      put(clauses, part.clause, std::move(clause));
    } else if (declaration.has_fields() && amendment.field) {
      put(declaration.fields, part.field, *amendment.field);
    } else if (declaration.keyword == Keyword::kind && !part) {
      add_member(event, declaration.members);
    }
  }

  static void amend_in_group(const Amendment& amendment, std::vector<Clause>& clauses, Clause* old) {
    if (amendment.verb == Verb::add) {
      Clause added = *amendment.clause;
      confine(added, amendment.guard, true);
      put(clauses, old, std::move(added));
    } else if (old != nullptr && amendment.verb == Verb::remove) {
      confine(*old, amendment.guard, false);
    } else if (old != nullptr && can_merge(*amendment.clause, *old)) {
      put(clauses, old, merged(amendment.guard, *amendment.clause, *old));
    }
  }

  static void change_clause(const Amendment& amendment, Clause& clause) {
    if (amendment.verb == Verb::change_condition) {
      clause.condition = guarded(amendment.guard, amendment.to, condition_of(clause));
      clause.is_otherwise = false;
    } else if (!clause.is_waiver()) {
      clause.amount = guarded(amendment.guard, amendment.to, clause.amount);
    } else if (!amendment.guard) {
      // Given an amount, a waiver is a clause like any other.
      clause.amount = amendment.to;
      clause.overrides = std::exchange(clause.waives, {});
    }
  }

  void keep_amounts(const Clause& removed) {
    if (removed.amount) result_.entry.removed_amounts.push_back(removed.amount);
    for (const Clause& member : removed.members) keep_amounts(member);
  }

  static void change(const Amendment& amendment, Declaration& declaration, PartOf<Declaration> part) {
    if (is_of_words(amendment)) {
      Words& words = part.clause != nullptr  ? part.clause->words
                     : part.field != nullptr ? part.field->words
                                             : declaration.words;
      if (amendment.to) words.cite = amendment.to->name.text;
      if (!amendment.to) words.description = amendment.words.description;
    } else if (part.clause != nullptr && !part.clause->is_group()) {
      change_clause(amendment, *part.clause);
    } else if (part.line != nullptr) {
      part.line->value = amendment.to;
    } else if (part.field != nullptr) {
      part.field->usual = amendment.to;
    } else if (!part && !declaration.is_block() && !declaration.table) {
      declaration.value =
          guarded(declaration.value ? amendment.guard : nullptr, amendment.to, declaration.value);
    }
  }

  void add_member(const Event& event, std::vector<Name>& members) {
    const Amendment& amendment = *event.bound;
    auto place = std::find_if(members.begin(), members.end(),
                              [&](const Name& member) { return member.answers_to(amendment.beside.key); });
    if (amendment.side == Amendment::Side::last) place = members.end();
    if (amendment.side == Amendment::Side::after && place != members.end()) {
      // Several that go after one member stay in the order that they were added in.
      const auto went_there_too = [&](const Name& member) {
        const auto added = added_after_.find(member.first_key());
        if (added == added_after_.end() || added->second->bound->beside.key != amendment.beside.key)
          return false;
        return added->second->layer == event.layer || !stack_.sees(event.span, added->second->span);
      };
      place = std::find_if_not(place + 1, members.end(), went_there_too);
      added_after_[amendment.target.back().key] = &event;
    }
    members.insert(place, amendment.target.back());
  }

  const Stack& stack_;
  Folded result_;
  std::shared_ptr<Declaration> copy_;
  std::map<std::string, const Event*> added_after_;
};

}  // namespace

std::vector<std::string> path_of(const Statement& line) {
  if (line.verb == Statement::Verb::until) return {"until"};
  const std::string& name = line.target.front().key;
  if (line.verb != Statement::Verb::let)
    return {line.verb == Statement::Verb::start ? "start" : "next", name};
  return name == "until" ? std::vector<std::string>{"let", name} : std::vector{name};
}

bool overlap(const Event& a, const Event& b) {
  if (a.aspect == Event::Aspect::name || b.aspect == Event::Aspect::name)
    return a.aspect == b.aspect && a.path == b.path && !a.gives_former_name && !b.gives_former_name;
  if ((a.edits_roster() || b.edits_roster()) && contested_part(a, b)) return true;
  if (a.path.size() > b.path.size()) return overlap(b, a);
  if (!std::equal(a.path.begin(), a.path.end(), b.path.begin())) return false;
  if (a.aspect == Event::Aspect::whole) return true;
  if (a.path.size() < b.path.size()) return false;
  return b.aspect == Event::Aspect::whole || (a.aspect == b.aspect && a.aspect != Event::Aspect::keys);
}

struct Folding::State {
  Folder folder;
  std::vector<const Event*> events;
};

Folding::Folding(const Stack& stack) : stack_(stack) {}
Folding::Folding(Folding&&) noexcept = default;
Folding::~Folding() = default;

const Folded& Folding::of(std::vector<const Event*> events) {
  const bool goes_on = state_ && state_->events.size() <= events.size() &&
                       std::equal(state_->events.begin(), state_->events.end(), events.begin());
  if (!goes_on) state_ = std::make_unique<State>(State{Folder(stack_), {}});
  for (std::size_t i = state_->events.size(); i < events.size(); ++i) state_->folder.apply(*events[i]);
  state_->events = std::move(events);
  return state_->folder.result();
}

Folded Folding::take(std::vector<const Event*> events) {
  of(std::move(events));
  return std::move(std::exchange(state_, nullptr)->folder.result());
}

}  // namespace adjutant
