#pragma once

#include "analysis/compile/body.hpp"

namespace adjutant {

// Each fills in its part of the body's rule, and returns the rule's body. `declared` is its written type.

const Node* compile_block(Body& body, const Entry& entry, const std::optional<Type>& declared);
const Node* compile_table(Body& body, const Entry& entry, const Type& declared);
const Node* compile_field(Body& body, const Symbol& field, const Type& declared);
const Node* compile_procedure(Body& body, const syntax::Declaration& declaration);

/// The table that a field of a roster stands for.
Entry entry_for_field(const Entry& roster, const syntax::Slot& field);

/// The error for things that depend on one another. Each step is a name, and where it reads the next.
Diagnostic cycle_error(const std::vector<std::pair<std::string, Span>>& steps, std::string_view verb,
                       std::string hint);

}  // namespace adjutant
