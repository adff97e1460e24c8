#include "analysis/compile/mentions.hpp"

#include <algorithm>
#include <unordered_set>

namespace adjutant {
namespace {

using syntax::Declaration;
using syntax::ExprPtr;
using syntax::Form;
using syntax::Keyword;
using syntax::Statement;

struct Mentions {
  const Symbols& symbols;
  std::vector<const Entry*> found;

  void in(const ExprPtr& expr) {
    if (!expr) return;
    if (expr->form == Form::name || expr->form == Form::call) {
      if (const Symbol* symbol = symbols.find_value(expr->name)) found.push_back(symbol->entry);
    }
    for (const ExprPtr& part : expr->parts) in(part);
  }

  void in(const std::vector<syntax::Clause>& clauses) {
    for (const syntax::Clause& clause : clauses) {
      in(clause.amount);
      in(clause.condition);
      in(clause.members);
    }
  }

  void in(const Declaration& declaration) {
    in(declaration.value);
    in(declaration.clauses);
    for (const Statement& statement : declaration.statements) in(statement.value);
    if (!declaration.table) return;
    for (const syntax::Key& key : declaration.table->by) in(key.value);
    if (declaration.table->across) in(declaration.table->across->value);
  }
};

}  // namespace

std::vector<const Entry*> likely_order(const Symbols& symbols) {
  std::vector<const Entry*> order;
  std::unordered_set<const Entry*> seen;
  std::vector<std::pair<const Entry*, std::vector<const Entry*>>> path;
  const auto enter = [&](const Entry* entry) {
    const Declaration& declaration = *entry->declaration;
    if (declaration.is_type() || declaration.keyword >= Keyword::example || !seen.insert(entry).second)
      return;
    Mentions mentions{symbols, {}};
    mentions.in(declaration);
    std::reverse(mentions.found.begin(), mentions.found.end());
    path.emplace_back(entry, std::move(mentions.found));
  };
  const std::unordered_set<std::string_view> wanted(symbols.book.wanted.begin(), symbols.book.wanted.end());
  const auto is_wanted = [&](const Declaration& declaration) {
    return wanted.empty() || declaration.keyword == Keyword::assume || wanted.contains(declaration.name.key);
  };
  for (const bool facts_only : {true, false}) {
    for (const Entry& entry : symbols.book.entries) {
      if (facts_only ? entry.declaration->keyword <= Keyword::option : is_wanted(*entry.declaration))
        enter(&entry);
      while (!path.empty()) {
        if (path.back().second.empty()) {
          order.push_back(path.back().first);
          path.pop_back();
          continue;
        }
        const Entry* next = path.back().second.back();
        path.back().second.pop_back();
        enter(next);
      }
    }
  }
  return order;
}

}  // namespace adjutant
