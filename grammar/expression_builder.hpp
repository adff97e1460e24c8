#pragma once

#include <string_view>
#include <vector>

#include "grammar/syntax.hpp"

namespace adjutant::syntax {

/// What a production matched, by its offsets in the text being parsed, less the space after it.
struct Match {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Builds expressions and types as the grammar's actions fire. Finished operands wait on a stack with the
/// offsets where they began, so a production takes exactly those that lie inside its own match.
class ExpressionBuilder {
public:
  /// See parse_expression() for `place`.
  ExpressionBuilder(std::string_view text, Span place);

  std::string_view text() const { return text_; }
  std::string_view text(Match match) const { return text_.substr(match.begin, match.end - match.begin); }
  Span span(Match match) const;
  Match match(const char* begin, const char* end) const;
  /// Where the last token before `offset` ended.
  std::size_t token_end(std::size_t offset) const { return offset == skipped.end ? skipped.begin : offset; }
  ExprPtr take_operand();
  void forget_operands();

  void name(Match match);
  void quoted(Match match);
  void name_operand(Match match);
  void quoted_operand(Match match);
  void truth(Match match);
  void previous(Match match);
  void not_given(Match match);
  void number(Match match);
  void dice(Match match);
  void push_operator(Operator op, Match match) { operators_.push_back({match.begin, op}); }
  void mapping(Match /*match*/) { has_mapping_ = true; }
  void setting(Match match);
  void comprehension(Match match);
  void bracketed(Match match);
  void list(Match match);
  void arguments(Match /*match*/) { has_arguments_ = true; }
  void name_or_call(Match match);
  void fields(Match match);
  void prefixed(Match match);
  void chain(Match match);
  void conditional(Match match);
  void with(Match match);

  void type_name(Match /*match*/) { type_.name = last_name; }
  void range_low(Match match) { type_.range.low = bound(match); }
  void range_high(Match match) { type_.range.high = bound(match); }
  void range_step(Match match) { type_.range.step = bound(match); }
  void list_bound(Match match) { list_bound_ = bound(match); }
  void yes_no_type(Match match);
  void named_type(Match match) { type_.span = span(match); }
  void list_type(Match match);
  void pool_type(Match match);

  void open_bracket(Match match) { open_brackets.push_back(match.begin); }
  void close_bracket(Match /*match*/) { open_brackets.pop_back(); }

  /// The last run of spaces and comments.
  Match skipped;
  /// The last name or quoted text.
  Name last_name;
  std::vector<std::size_t> open_brackets;

protected:
  TypeExpr take_type() { return std::exchange(type_, {}); }

private:
  template <class T>
  struct Waiting {
    std::size_t begin;
    T what;
  };

  void push(Match match, Expr&& expr);
  std::vector<ExprPtr> take_operands(Match match);
  std::vector<Waiting<Operator>> take_operators(Match match);
  bool has_one_operand(Match match) const;
  Number bound(Match match);
  void wrap_type(TypeExpr::Form form, Match match);

  std::string_view text_;
  Span place_;
  bool is_at_place_;
  std::vector<Waiting<ExprPtr>> operands_;
  std::vector<Waiting<Operator>> operators_;
  // Each of these is set by the last part of a production, and cleared at once by the whole.
  bool has_mapping_ = false;
  bool has_arguments_ = false;
  std::optional<Number> list_bound_;
  TypeExpr type_;
};

}  // namespace adjutant::syntax
