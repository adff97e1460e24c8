#pragma once

// Expressions in plain words. Every form has its wording, so code never reaches a page, and brackets are
// kept wherever leaving them out would allow a second reading.

#include <cstdint>
#include <string>
#include <vector>

#include "grammar/syntax.hpp"
#include "render/sheet/edition.hpp"
#include "render/sheet/html.hpp"

namespace adjutant::sheet {

class Words {
public:
  /// The expressions stand in `declaration`, whose parameters they may name.
  explicit Words(const Edition& edition, const syntax::Declaration* declaration = nullptr);

  /// "firer’s figures ÷ 4, rounded up"
  Html amount(const syntax::Expr& expr) { return phrase(expr).html; }
  /// With its sign, as a modifier: "+2", "−pin count".
  Html modifier(const syntax::Expr& expr);
  /// "×½"
  Html multiplier(const syntax::Expr& expr);
  /// "range is 12" or less, and either target routed or target not in cover"
  Html condition(const syntax::Expr& expr) { return statement(expr, false).html; }
  /// Of text that may be an expression, such as a cell or a query.
  Html written(std::string_view text);
  /// What the parameters are called, in order.
  std::vector<Html> parameters() const;
  /// The description of the yes/no fact that is the whole of the condition, if it is short.
  std::string description_of(const syntax::Expr& condition) const;

  /// Whether an option decides it, which a description would seldom say.
  bool names_an_option(const syntax::Expr& expr) const;

private:
  /// How well words hold together beside others, from worst to best.
  enum class Hold : std::uint8_t { open, lead_in, sum, product, whole };
  struct Phrase {
    Html html;
    Hold hold = Hold::whole;
  };
  struct Statement {
    Html html;
    /// How many levels of "and" and "or" it has.
    int depth = 0;
  };
  struct Local {
    std::string key;
    std::string words;
    const Record* record = nullptr;
  };

  // In words.cpp.
  Phrase phrase(const syntax::Expr& expr);
  Html operand(const syntax::Expr& expr, Hold least);
  Phrase arithmetic(const syntax::Expr& expr);
  Phrase choice(const syntax::Expr& expr);
  Html list(const std::vector<syntax::ExprPtr>& items, const Html& last);
  Html name(const syntax::Name& written) const;
  const Local* local(const syntax::Name& written) const;
  /// Of a name or a field, where that can be told.
  const Type* type_of(const syntax::Expr& expr) const;

  // In words_conditions.cpp.
  Statement statement(const syntax::Expr& expr, bool is_denied);
  Statement connective(const syntax::Expr& expr, bool is_denied);
  Statement comparison(const syntax::Expr& expr, bool is_denied);
  Html predicate(const Html& subject, const syntax::Name& quality, bool is_denied) const;
  bool is_member(const syntax::Expr& expr) const;

  // In words_calls.cpp.
  Phrase call(const syntax::Expr& expr);
  Phrase built_in(const syntax::Expr& expr);
  Phrase record(const syntax::Expr& expr);
  /// `lead` says what is made of the items: "sum", "count", "any", "all"…, or nothing.
  Phrase each(const syntax::Expr& expr, std::string_view lead);
  std::string item_words(const syntax::Expr& each, const Type* source) const;
  bool is_declared(const syntax::Name& callee) const;

  const Edition& edition_;
  std::vector<Local> locals_;
  std::size_t parameter_count_ = 0;
};

/// Looks through `previous`.
const syntax::Expr& meant(const syntax::Expr& expr);

}  // namespace adjutant::sheet
