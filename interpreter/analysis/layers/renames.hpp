#pragma once

// What is particular to `rename` when layers are applied. A thing keeps every name that it has had.

#include <string>
#include <vector>

#include "analysis/layers/event.hpp"

namespace adjutant {

/// The path with each part that exists under its first key, so that two events on one thing have one path.
std::vector<std::string> in_first_keys(const syntax::Declaration& declaration, std::vector<std::string> path);

/// Where a path writes a member with `_` for its spaces, puts the member's own key there.
void spell_member(std::vector<std::string>& path, const syntax::Declaration& declaration);

/// Gives `name` to the thing at `path` of the entry's `declaration`, and follows that through its history.
/// It is shown so from now on, unless that `is_former`.
void give_name(Entry& entry, syntax::Declaration& declaration, const std::vector<std::string>& path,
               const syntax::Name& name, bool is_former = false);

/// The parts that are put in place of renamed ones have their names.
void keep_names(const Stack& stack, syntax::Declaration& replacement, const syntax::Declaration& old);
void keep_names(const Stack& stack, std::vector<syntax::Clause>& clauses,
                const std::vector<syntax::Clause>& old);

/// An id with each renamed part under the name that is shown. What is not found stays as it is.
std::string shown_id(const Rulebook& book, std::string_view id);

// These throw a Refusal.

/// Checks the name that a `rename` gives to what exists at the event's path.
void check_new_name(const Event& rename, const syntax::Declaration& declaration);
/// For a `rename` in a new edition: says whether the declaration is, or has, what bears the new name.
bool bind_former_name(Event& rename, const syntax::Declaration& declaration);
[[noreturn]] void refuse_former_name(const syntax::Amendment& rename);
/// For a name that `holder` has.
[[noreturn]] void refuse_taken(const Event& rename, const syntax::Name& holder);
/// If one of two events in layers side by side gives a part a name that the other gives to something else.
void check_names_apart(const Stack& stack, const Event& a, const Event& b);

/// Likewise between whole declarations. It fails both.
void report_shared_names(Rulebook& book);

}  // namespace adjutant
