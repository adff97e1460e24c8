#include "analysis/layers/respelling.hpp"

#include "base/source/function_ref.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant {
namespace {

/// `alter` says whether it has altered the name. What holds no altered name stays shared.
syntax::ExprPtr with_names(const syntax::ExprPtr& expr, FunctionRef<bool(syntax::Name&)> alter) {
  if (!expr) return expr;
  syntax::Expr copy = *expr;
  const bool is_altered = alter(copy.name);
  for (syntax::ExprPtr& part : copy.parts) part = with_names(part, alter);
  return is_altered || copy.parts != expr->parts ? std::make_shared<const syntax::Expr>(std::move(copy))
                                                 : expr;
}

class Respeller {
public:
  explicit Respeller(const Meanings& mentions) : mentions_(mentions) {}

  template <class... Parts>
  void visit_all(Parts&... parts) {
    (visit(parts), ...);
  }
  template <class Part>
  void visit(std::vector<Part>& parts) {
    for (Part& part : parts) visit(part);
  }
  template <class Part>
  void visit(std::optional<Part>& part) {
    if (part) visit(*part);
  }
  template <class Part>
  void visit(std::shared_ptr<const Part>& part) {
    if (!part) return;
    Part copy = *part;
    const std::size_t before = count_;
    visit(copy);
    if (count_ > before) part = std::make_shared<const Part>(std::move(copy));
  }

  bool visit(syntax::Name& name) {
    const auto found = mentions_.find(name.span);
    if (found == mentions_.end() || found->first != name.span) return false;
    name.text = found->second.text;
    name.names = found->second.names;
    ++count_;
    return true;
  }

  void visit(syntax::ExprPtr& expr) {
    expr = with_names(expr, [&](syntax::Name& name) { return visit(name); });
  }
  void visit(syntax::TypeExpr& type) { visit_all(type.name, type.item); }
  void visit(syntax::Meaning& meaning) { visit(meaning.value); }
  void visit(syntax::Slot& slot) { visit_all(slot.type, slot.usual, slot.meanings); }
  void visit(syntax::Clause::Instead& instead) { visit_all(instead.guard, instead.named); }
  void visit(syntax::Key& key) { visit_all(key.value, key.shift); }
  void visit(syntax::Table& table) { visit_all(table.by, table.across, table.dash, table.meanings); }
  void visit(syntax::Statement& line) { visit_all(line.target, line.type, line.value); }
  void visit(syntax::Clause& clause) {
    visit_all(clause.amount, clause.condition, clause.overrides, clause.waives, clause.instead,
              clause.members);
  }

  void visit(syntax::Declaration& declaration) {
    visit_all(declaration.parameters, declaration.type, declaration.value, declaration.clauses,
              declaration.guard, declaration.fields, declaration.table, declaration.statements);
    // These are ids, which reports match by key.
    const auto visit_id = [&](syntax::Name& name) {
      if (visit(name)) name.key = name.shown_key();
    };
    for (syntax::Path& path : declaration.about) std::for_each(path.begin(), path.end(), visit_id);
    if (declaration.keyword == syntax::Keyword::accept) visit_id(declaration.name);
  }

private:
  const Meanings& mentions_;
  std::size_t count_ = 0;
};

}  // namespace

std::string Respelling::of(std::string_view text, Span place) const {
  const std::size_t start = mentions.empty() ? std::string_view::npos : place.text().find(text);
  if (start == std::string_view::npos || place.file == nullptr) return std::string(text);
  const Span whole = Span::over(*place.file, place.text().substr(start, text.size()));
  std::string shown;
  Span rest = whole;
  for (auto next = mentions.lower_bound(whole);
       next != mentions.end() && next->first.file == whole.file && next->first.end <= whole.end; ++next) {
    const Span mention = next->first;
    if (mention.begin < rest.begin) continue;
    shown += Span{whole.file, rest.begin, mention.begin}.text();
    const bool is_bare = mention == whole || shown.ends_with('"') || shown.ends_with("“");
    shown += is_bare ? next->second.text : quoted_if_needed(next->second.text);
    rest.begin = mention.end;
  }
  return shown.append(rest.text());
}

syntax::ExprPtr Respelling::of(const syntax::ExprPtr& expr) const {
  syntax::ExprPtr shown = expr;
  if (!mentions.empty()) Respeller(mentions).visit(shown);
  return shown;
}

std::shared_ptr<const syntax::Declaration> Respelling::of(
    std::shared_ptr<const syntax::Declaration> declaration) const {
  Respeller(mentions).visit(declaration);
  return declaration;
}

void Synonyms::join(const std::string& old_key, const std::string& new_key) {
  std::string first = first_word(underscored(old_key));
  std::string second = first_word(underscored(new_key));
  if (first != second) first_words_.emplace(std::move(second), std::move(first));
}

syntax::ExprPtr Synonyms::unified(const syntax::ExprPtr& expr) const {
  return with_names(expr, [&](syntax::Name& name) {
    const std::string key = first_word(underscored(name.key));
    name = {key, key, name.span};
    return true;
  });
}

std::string Synonyms::first_word(std::string key) const {
  for (auto found = first_words_.find(key); found != first_words_.end(); found = first_words_.find(key))
    key = found->second;
  return key;
}

}  // namespace adjutant
