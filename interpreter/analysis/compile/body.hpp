#pragma once

#include <span>

#include "analysis/compile/nodes.hpp"
#include "analysis/compile/symbols.hpp"

namespace adjutant {

/// A parameter, the item of a `for`, a state or a `let`.
struct Local {
  syntax::Name name;
  std::uint32_t slot = 0;
  /// Missing for a state or a `let` that is not compiled yet.
  std::optional<Type> type;
  bool is_item = false;
};

/// Thrown where a line of a procedure reads such a state or `let`.
struct LocalNotYet {
  std::uint32_t slot;
  Span read_at;
};

/// Compiles the expressions of one rule. A `hint` is the type expected, which settles what a bare name means
/// but demands nothing. Its methods throw a Refusal, NotYet or AlreadyReported.
class Body : public NodeMaker {
public:
  Body(const Symbols& all_symbols, Rule& rule) : NodeMaker(rule), symbols(all_symbols) {}

  const Node* compile(const syntax::Expr& expr, const Type* hint = nullptr);
  /// See convert_and_fit().
  const Node* compile_as(const syntax::Expr& expr, const Type& wanted, std::string_view whose);
  const Node* compile_condition(const syntax::Expr& expr) {
    return compile_as(expr, Type::yes_no(), "A condition");
  }
  /// Expressions that stand side by side. Each may be a hint to the others; `before` is told of each in turn.
  Nodes compile_together(
      std::span<const syntax::ExprPtr> exprs, const Type* hint,
      FunctionRef<void(std::size_t)> before = [](std::size_t) {});
  /// Must be a list or a pool. `?` passes as a list.
  const Node* compile_items(const syntax::Expr& expr, const Type* item_hint, std::string_view whose);
  /// For `any` and `all`, `folding` is the operation that joins the `where` to the result.
  const Node* compile_each(const syntax::Expr& expr, const Type* item_hint,
                           std::optional<Op> folding = std::nullopt);
  /// A field's default, which sees no parameters.
  const Node* compile_default(const syntax::Expr& expr, const Type& wanted, const std::string& name);

  std::uint32_t declare_local(const syntax::Name& name, std::optional<Type> type);
  const Local* find_local(const syntax::Name& name) const;
  Origin origin_of(Span span, const syntax::Words& words) const;

  const Symbols& symbols;
  std::vector<Local> locals;
  /// In a procedure's round, a named throw would be the same every time.
  bool is_in_round = false;
  /// In a query, but outside any `fresh`, `chance` and `mean` keep the rolls that are given.
  bool keeps_rolls = rule().role == Role::query;
  /// Serves where the symbols have none, since the rules are already compiled.
  std::shared_ptr<Copier> own_copier;

private:
  const Node* name(const syntax::Expr& expr, const Type* hint);
  const Node* member(const syntax::Expr& expr, const Type* hint);
  /// `D1` as a name, if some kind has such a member.
  std::optional<syntax::Expr> die_as_member(const syntax::Expr& expr) const;
  /// Null unless it names a kind, and no list or pool.
  const Node* all_members(const syntax::Expr& expr);
  const Node* member_field(const Node* member, const syntax::Expr& expr);
  const Node* qualified_member(const syntax::Expr& expr);
  const Node* read(const Symbol& symbol, Span span);
  const Node* field_of(const syntax::Expr& expr);
  const Node* previous(const syntax::Expr& expr, const Type* hint);
  const Node* blank(const syntax::Expr& expr, const Type* hint);
  const Node* guard(const syntax::Expr& condition);
  const Node* conditional(const syntax::Expr& expr, const Type* hint);
  const Node* list(const syntax::Expr& expr, const Type* hint);
  bool may_be_member(const syntax::Expr& expr) const;

  std::size_t defaults_open_ = 0;
};

/// The symbol's rule, which must be one that has a value.
const Rule& rule_of(const Symbol& symbol, Span read_at);

const Node* compile_operator(Body& body, const syntax::Expr& expr, const Type* hint);
const Node* compile_call(Body& body, const syntax::Expr& expr, const Type* hint);
/// Null if no built-in function has the name. The arguments hold no settings.
const Node* compile_built_in(Body& body, const syntax::Expr& call, const Type* hint);

/// Must be a number, or a pool of them. `?` passes.
const Node* as_number(Body& body, const Node* node, std::string_view whose);
void require_ordered(const Type& type, Span place);

}  // namespace adjutant
