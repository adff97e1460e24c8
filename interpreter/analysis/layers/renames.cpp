#include "analysis/layers/renames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/layers/timeline.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Declaration;
using syntax::Name;
using Keys = std::vector<std::string>;

std::string id_at(const Declaration& declaration, const Keys& path) {
  std::string id = declaration.name.text;
  for (auto end = path.begin(); end != path.end();)
    id += '.' + part_of(declaration, {path.begin(), ++end}).name().text;
  return id;
}

Keys beside(Keys path, const Name& name) {
  path.back() = name.key;
  return path;
}

Span place_of(const Name& declared, const std::string& key) {
  for (const Name& name : declared.all()) {
    if (name.key == key) return name.span;
  }
  return declared.span;
}

void take_names(const Stack& stack, Name& name, const Name& old) {
  if (old.names && old.answers_to(name.key) && stack.knows(name, old))
    name = {old.text, old.key, name.span, old.names};
}

Diagnostic shared_name(const Stack& stack, Span first, Span second, const std::string& name) {
  return layer_conflict(stack, first, second, fmt::format("use the name `{}`, for different things", name))
      .with_hint("A thing keeps every name that it has had. Choose another name in one of the two.");
}

bool brings_in(const Event& event, const Keys& path, const Keys& renamed) {
  if (event.aspect == Event::Aspect::name)
    return !event.path.empty() && event.path != renamed &&
           beside(event.path, event.written->new_name) == path;
  if (event.declared) return part_of(*event.declared, path) && part_of(*event.declared, renamed);
  if (!event.is(syntax::Amendment::Verb::add)) return false;
  return event.roster ? path.size() == 1 && event.roster->members.contains(path[0]) : event.path == path;
}

}  // namespace

Keys in_first_keys(const Declaration& declaration, Keys path) {
  for (auto end = path.begin(); end != path.end() && declaration.statements.empty();) {
    std::string& key = *end++;
    if (const auto part = part_of(declaration, {path.begin(), end})) key = part.name().first_key();
  }
  return path;
}

void spell_member(Keys& path, const Declaration& declaration) {
  if (path.size() != 1 || part_of(declaration, path)) return;
  std::vector<const Name*> found;
  for (const Name& member : declaration.members) {
    const auto is_it = [&](const Name& name) { return underscored(name.key) == path[0]; };
    if (std::any_of(member.all().begin(), member.all().end(), is_it)) found.push_back(&member);
  }
  if (found.size() == 1) path[0] = found[0]->key;
}

void give_name(Entry& entry, Declaration& declaration, const Keys& path, const Name& name, bool is_former) {
  const auto part = part_of(declaration, path);
  if (!path.empty() && (!part || part.line != nullptr)) return;
  Name& own = path.empty() ? declaration.name : part.name();
  const std::string old_id = id_at(declaration, path);
  std::vector<Name> names(own.all().begin(), own.all().end());
  if (path.empty() && !own.names) names.front().span = entry.declared_at();
  names.insert(is_former ? names.begin() : names.end(), name);
  own.text = names.back().text;
  own.key = names.back().key;
  own.names = std::make_shared<const std::vector<Name>>(std::move(names));
  const std::string id = id_at(declaration, path);
  for (Revision& revision : entry.history) {
    if (lies_within(revision.id, old_id)) revision.id.replace(0, old_id.size(), id);
  }
}

void keep_names(const Stack& stack, std::vector<syntax::Clause>& clauses,
                const std::vector<syntax::Clause>& old) {
  for (const syntax::Clause& was : old) {
    if (!was.name.names && !was.is_group()) continue;
    for (syntax::Clause& clause : clauses) {
      take_names(stack, clause.name, was.name);
      if (clause.name.key == was.name.key) keep_names(stack, clause.members, was.members);
    }
  }
}

void keep_names(const Stack& stack, Declaration& replacement, const Declaration& old) {
  replacement.name = {old.name.text, old.name.key, replacement.name.span, old.name.names};
  keep_names(stack, replacement.clauses, old.clauses);
  for (const syntax::Slot& was : old.fields) {
    if (!was.name.names) continue;
    for (syntax::Slot& field : replacement.fields) take_names(stack, field.name, was.name);
  }
  for (const Name& was : old.members) {
    if (!was.names) continue;
    for (Name& member : replacement.members) take_names(stack, member, was);
  }
}

std::string shown_id(const Rulebook& book, std::string_view id) {
  if (!book.has_renames) return std::string(id);
  const std::vector<std::string_view> typed = split(id, '.');
  std::string shown(id);
  std::size_t most_found = 0;
  for (const auto* entries : {&book.entries, &book.removed}) {
    for (const Entry& entry : *entries) {
      const Declaration& declaration = *entry.declaration;
      if (entry.in_library || !declaration.name.answers_to(folded(typed[0]))) continue;
      std::string text = declaration.name.text;
      std::size_t found = 1;
      Keys path;
      for (std::size_t i = 1; i < typed.size(); ++i) {
        // After a roster's member comes one of its fields.
        if (declaration.sheet) path.clear();
        path.push_back(replace_all(folded(plain(typed[i])), "\"", ""));
        spell_member(path, declaration);
        const auto part = part_of(declaration, path);
        const bool is_found = part && part.line == nullptr;
        text.append(".").append(is_found ? part.name().text : typed[i]);
        found += is_found ? 1 : 0;
      }
      if (found > most_found) shown = std::move(text);
      most_found = std::max(most_found, found);
    }
  }
  return shown;
}

void check_new_name(const Event& rename, const Declaration& declaration) {
  const Name& name = rename.gives_former_name ? rename.written->target.back() : rename.written->new_name;
  const auto part = part_of(declaration, rename.path);
  const bool is_member = part.member != nullptr && part.field == nullptr;
  if (name.key.empty()) refuse(Code::name, name.span, "A name needs at least one letter.");
  if (!is_member && !is_name(name.text)) {
    refuse(
        Code::name, name.span, fmt::format("Only a member may have a name such as `{}`.", name.text),
        "Any other name is one word of letters, digits and `_`, which is no die and starts with no digit.");
  }
  if (!part) return;
  const auto holder = part_of(declaration, beside(rename.path, name));
  if (holder && &holder.name() != &part.name()) refuse_taken(rename, holder.name());
}

bool bind_former_name(Event& rename, const Declaration& declaration) {
  if (!rename.path.empty()) rename.path.back() = rename.written->new_name.key;
  const auto part = part_of(declaration, rename.path);
  if (!rename.path.empty() && (!part || part.line != nullptr)) return false;
  if ((part ? part.name() : declaration.name).key != rename.written->new_name.key) return false;
  rename.gives_former_name = true;
  check_new_name(rename, declaration);
  return true;
}

void refuse_former_name(const syntax::Amendment& rename) {
  syntax::Path now = rename.target;
  now.back() = rename.new_name;
  refuse(
      Code::name, rename.new_name.span, fmt::format("These rules declare no `{}`.", to_text(now)),
      "In a file that amends nothing, `rename OLD to NEW` says what NEW used to be called, so declare it as "
      R"(NEW. To rename what another file declares, open this one with `variant "Title" amends "base.rules"`.)");
}

void refuse_taken(const Event& rename, const Name& holder) {
  const syntax::Amendment& written = *rename.written;
  const Name& name = rename.gives_former_name ? written.target.back() : written.new_name;
  const std::string meaning = holder.key == name.key ? "something else" : fmt::format("`{}`", holder.text);
  refuse(
      Diagnostic(Code::name, fmt::format("The name `{}` is taken: it means {}.", name.text, meaning))
          .at(name.span)
          .also(place_of(holder, name.key), "it is given here")
          .with_hint(rename.gives_former_name
                         ? "In a file that amends nothing, `rename` says what a thing used to be called. Its "
                           "old name must be free, so that old house rules can still use it."
                         : "A thing keeps every name that it has had. Choose another name."));
}

void check_names_apart(const Stack& stack, const Event& a, const Event& b) {
  for (const auto& pair : {std::pair(&a, &b), std::pair(&b, &a)}) {
    const Event& rename = *pair.first;
    if (rename.aspect != Event::Aspect::name || rename.path.empty() || rename.gives_former_name) continue;
    const Name& name = rename.written->new_name;
    const Keys path = beside(rename.path, name);
    if (path != rename.path && brings_in(*pair.second, path, rename.path) &&
        stack.are_siblings(a.span, b.span))
      refuse(shared_name(stack, a.span, b.span, name.text));
  }
}

void report_shared_names(Rulebook& book) {
  std::map<std::pair<bool, std::string_view>, std::pair<Entry*, Span>> holders;
  for (Entry& entry : book.entries) {
    if (entry.in_library) continue;
    for (const Name& name : entry.declaration->name.all()) {
      const auto holder =
          holders.try_emplace({entry.declaration->is_type(), name.key}, &entry, name.span).first->second;
      if (holder.first == &entry || (entry.failure && holder.first->failure)) continue;
      book.errors.push_back(shared_name(*book.stack, holder.second, name.span, name.text).about(name.text));
      const Cause error = std::make_shared<const Diagnostic>(book.errors.back());
      for (Entry* failed : {&entry, holder.first}) {
        failed->failure = error;
        for (const Name& other : failed->declaration->name.all()) book.excuses.emplace(other.key, error);
      }
    }
  }
}

}  // namespace adjutant
