#pragma once

// Expressions in plain words, from the tree. Every form has its wording, so code never reaches a page, and
// brackets are kept wherever leaving them out would allow a second reading.

#include <cstdint>
#include <optional>

#include "render/words/scope.hpp"

namespace adjutant::report {

/// How well words hold together beside others, from worst to best.
enum class Hold : std::uint8_t { open, lead_in, sum, product, whole };

struct Phrase {
  Text text;
  Hold hold = Hold::whole;

  /// In brackets, unless it holds together that well.
  Text held(Hold least) const { return hold < least ? "(" + text + ")" : text; }
};

/// "firer’s figures ÷ 4, rounded up"
Phrase amount_words(const syntax::Expr& expr, const Scope& scope);
/// With its sign: "+2", "−pin count".
Text modifier_words(const syntax::Expr& expr, const Scope& scope);
Text list_words(const std::vector<syntax::ExprPtr>& items, std::string_view last, const Scope& scope);
/// Of a chart's cell, which the tree keeps as its author typed it.
Text cell_words(std::string_view cell, const Scope& scope);

/// "range is 12" or less, and either target routed or target not in cover"
Text condition_words(const syntax::Expr& expr, const Scope& scope, bool is_denied = false);
/// Without a subject: "is 5 or more". Nothing unless `expr` compares the item with something else.
std::optional<Text> test_of_item(const syntax::Expr& expr, const syntax::Name& item, const Scope& scope);

/// `q with a = x`: "q, as if a were x".
Phrase with_words(const syntax::Expr& with, bool is_fresh, const Scope& scope);
Phrase call_words(const syntax::Expr& call, const Scope& scope);
/// `lead` says what is made of the items: "sum", "count", "any", "not all"…, or nothing.
Phrase each_words(const syntax::Expr& each, std::string_view lead, const Scope& scope);

/// A record by its fields, or a copy of one by what changes: "unit: men down by 2; becomes shaken".
Phrase record_words(const syntax::Expr& call, const Scope& scope);

/// A call of a short rule of the standard library, as that rule's formula with the arguments in it. Null for
/// any other expression, and where that would read worse or mean otherwise.
syntax::ExprPtr spelt_out(const syntax::Expr& call, const Scope& scope);
bool mentions(const syntax::Expr& expr, const std::string& key);

}  // namespace adjutant::report
