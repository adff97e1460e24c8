// What a name means can hang on types, so only the compiler can say. The rules are compiled while a listener
// notes each name that is settled. Whatever that does not reach is then compiled by itself, in ever smaller
// pieces until one makes sense.

#include "analysis/compile/meanings.hpp"

#include <algorithm>
#include <unordered_set>

#include "analysis/compile/body.hpp"
#include "analysis/compile/compile.hpp"
#include "analysis/layers/event.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

using syntax::Form;

/// A cell is asked for a member as a whole, though it may list several. These are the places that spell it.
std::vector<Span> spellings_in(Span cell, const std::string& key) {
  const std::string_view text = cell.text();
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && ((text[at] & 0x80) != 0 || continues_name(text[at]));
  };
  std::vector<Span> places;
  for (std::size_t at = 0; !key.empty() && at + key.size() <= text.size(); ++at) {
    if (is_letter(at - 1) || is_letter(at + key.size())) continue;
    const std::string word = folded(text.substr(at, key.size()));
    if (word == key || replace_all(word, " ", "_") == key)
      places.push_back(Span::of(*cell.file, cell.begin + at, cell.begin + at + key.size()));
  }
  return places;
}

class MeaningFinder {
public:
  /// With `skips_charts`, the names in charts are noted only if they are of renamed things.
  MeaningFinder(const Rulebook& book, bool skips_charts) : book_(book), symbols_(book) {
    std::unordered_set<const SourceFile*> skipped;
    for (const SourcePtr& chart : book.stack->charts) skipped.insert(skips_charts ? chart.get() : nullptr);
    symbols_.listener = [this, skipped](const syntax::Name& written, const syntax::Name& declared) {
      if (declared.names || !skipped.contains(written.span.file)) note(written, declared);
    };
  }

  Meanings run() {
    compile(symbols_, graph_);
    sure_.swap(fresh_);
    for (const std::size_t layer : book_.layers) {
      for (const syntax::File* file : book_.stack->layers[layer].files) {
        for (const syntax::Declaration& declaration : file->declarations) visit(declaration);
        for (const syntax::Amendment& amendment : file->amendments) visit(amendment);
        locals_.clear();
        for (const syntax::Group& group : file->groups) visit(group.guard);
      }
    }
    sure_.merge(fresh_);
    return std::move(sure_);
  }

private:
  /// The compiler may try a name in several ways, and the last is the one that it keeps.
  void note(const syntax::Name& written, const syntax::Name& declared) {
    if (written.span.file == nullptr) return;
    const std::string key = folded(written.key);
    if (folded(plain(trimmed(written.span.text()))) == key) {
      fresh_.insert_or_assign(written.span, declared);
    } else {
      for (const Span place : spellings_in(written.span, key)) fresh_.insert_or_assign(place, declared);
    }
  }

  /// Errors are the compiler's to report. Here they only mean that less is found.
  template <class Work>
  static bool succeeds(const Work& work) {
    try {
      work();
      return true;
    } catch (const Refusal&) {
      return false;
    } catch (const AlreadyReported&) {
      return false;
    } catch (const NotYet&) {
      return false;
    }
  }

  Type visit(const syntax::TypeExpr& written) {
    Type type;
    succeeds([&] { type = symbols_.resolve(written); });
    return type;
  }

  bool has_unsettled_name(const syntax::ExprPtr& expr) const {
    if (!expr) return false;
    const bool is_named = expr->form == Form::name || expr->form == Form::quoted ||
                          expr->form == Form::field ||
                          (expr->form == Form::call && symbols_.find_function(expr->name) != nullptr);
    return (is_named && !sure_.contains(expr->name.span)) ||
           std::any_of(expr->parts.begin(), expr->parts.end(),
                       [&](const auto& part) { return has_unsettled_name(part); });
  }

  /// Returns its type, if it had to be compiled and could be.
  Type visit(const syntax::ExprPtr& expr, const Type& hint = {}) {
    return has_unsettled_name(expr) ? try_out(*expr, hint) : Type();
  }

  Type try_out(const syntax::Expr& expr, const Type& hint = {}) {
    Rule scratch{.role = Role::query};
    Body body(symbols_, scratch);
    for (const auto& local : locals_) body.declare_local(local.first, local.second);
    Type type;
    if (succeeds([&] { type = body.compile(expr, &hint)->type; })) return type;
    if (expr.form == Form::each) {
      const Type source = try_out(*expr.parts[1]);
      locals_.emplace_back(expr.name, source.item ? *source.item : Type());
    }
    for (const syntax::ExprPtr& part : expr.parts) {
      if (expr.form != Form::each || part != expr.parts[1]) visit(part);
    }
    if (expr.form == Form::each) locals_.pop_back();
    return {};
  }

  void visit(const syntax::Slot& slot) { visit(slot.usual, visit(slot.type)); }

  void visit(const syntax::Clause& clause, const Type& type) {
    visit(clause.amount, type);
    visit(clause.condition);
    for (const syntax::Clause& member : clause.members) visit(member, type);
  }

  /// `attacker.morale`, as a `given` names it.
  Type visit_given(const syntax::Path& path) {
    Type type;
    succeeds([&] {
      syntax::ExprPtr expr;
      for (const syntax::Name& part : path) {
        expr = syntax::make_expr({.form = expr ? Form::field : Form::name,
                                  .span = part.span,
                                  .name = part,
                                  .parts = expr ? std::vector{expr} : std::vector<syntax::ExprPtr>()});
      }
      type = try_out(*expr);
    });
    return type;
  }

  /// The id of a declaration, or of a part of one.
  void visit_id(const syntax::Path& path) {
    std::vector<std::string> inside;
    for (std::size_t i = 1; i < path.size(); ++i) inside.push_back(path[i].key);
    const Entry* entry = entry_for(path.front(), inside);
    if (entry == nullptr) return;
    note(path.front(), entry->declaration->name);
    for (std::size_t i = 1; i < path.size(); ++i) {
      const auto part =
          part_of(*entry->declaration, {inside.begin(), inside.begin() + static_cast<std::ptrdiff_t>(i)});
      if (part && (part.line == nullptr || !part.line->target.empty())) note(path[i], part.name());
    }
  }

  const Entry* entry_for(const syntax::Name& name, const std::vector<std::string>& inside = {}) const {
    const Symbol* value = symbols_.find_value(name);
    const TypeSymbol* type = symbols_.find_type(name);
    if (value != nullptr &&
        (type == nullptr || inside.empty() || part_of(*value->entry->declaration, inside)))
      return value->entry;
    return type != nullptr ? type->entry : nullptr;
  }

  /// Declares its parameters, states and lets, and returns its type, so far as that is known.
  Type enter(const syntax::Declaration& declaration) {
    locals_.clear();
    if (declaration.parameters) {
      for (const syntax::Slot& parameter : *declaration.parameters)
        locals_.emplace_back(parameter.name, visit(parameter.type));
    }
    for (const syntax::Statement& line : declaration.statements) {
      if (line.verb != syntax::Statement::Verb::start && line.verb != syntax::Statement::Verb::let) continue;
      const Type type = line.type ? visit(*line.type) : try_out(*line.value);
      locals_.emplace_back(line.target.front(), type);
    }
    if (declaration.type) return visit(*declaration.type);
    const Symbol* symbol = symbols_.find_value(declaration.name);
    return symbol != nullptr && symbol->rule != nullptr ? symbol->rule->type : Type();
  }

  void visit(const syntax::Declaration& declaration) {
    locals_.clear();
    if (declaration.parameters) {
      for (const syntax::Slot& parameter : *declaration.parameters) visit(parameter);
    }
    for (const syntax::Slot& field : declaration.fields) visit(field);
    const Type type = enter(declaration);
    visit(declaration.value, type);
    for (const syntax::Clause& clause : declaration.clauses) visit(clause, type);
    for (const syntax::Statement& line : declaration.statements) {
      const bool is_set =
          line.verb == syntax::Statement::Verb::given || line.verb == syntax::Statement::Verb::next;
      visit(line.value, is_set ? visit_given(line.target) : Type());
    }
    for (const syntax::Path& path : declaration.about) visit_id(path);
    if (declaration.keyword == syntax::Keyword::accept) visit_id({declaration.name});
    if (!declaration.table) return;
    const auto visit_key = [&](const syntax::Key& key) {
      visit(key.value);
      visit(key.shift);
    };
    std::for_each(declaration.table->by.begin(), declaration.table->by.end(), visit_key);
    if (declaration.table->across) visit_key(*declaration.table->across);
    visit(declaration.table->dash, type);
  }

  void visit(const syntax::Amendment& amendment) {
    if (amendment.declaration) return visit(*amendment.declaration);
    locals_.clear();
    const Entry* entry = entry_for(amendment.target.front());
    const Type type = entry != nullptr ? enter(*entry->declaration) : Type();
    visit(amendment.to, type);
    visit(amendment.was, type);
    const bool holds_fields = entry != nullptr && !entry->declaration->is_block();
    if (amendment.clause && !holds_fields) visit(*amendment.clause, type);
    if (amendment.field && (!amendment.clause || holds_fields)) visit(*amendment.field);
    if (!amendment.beside.text.empty()) visit_id({amendment.target.front(), amendment.beside});
  }

  const Rulebook& book_;
  Symbols symbols_;
  Graph graph_;
  std::vector<std::pair<syntax::Name, Type>> locals_;
  /// From compiling the rules as they are played, and from the work at hand.
  Meanings sure_;
  Meanings fresh_;
};

/// The parameters, items, states and lets of a declaration.
struct OwnNames {
  explicit OwnNames(const syntax::Declaration& declaration) {
    if (declaration.parameters) {
      for (const syntax::Slot& parameter : *declaration.parameters) keys.insert(parameter.name.key);
    }
    for (const syntax::Statement& line : declaration.statements) {
      if (line.verb == syntax::Statement::Verb::start || line.verb == syntax::Statement::Verb::let)
        keys.insert(line.target.front().key);
      add(line.value);
    }
    add(declaration.value);
    add(declaration.clauses);
  }

  void add(const std::vector<syntax::Clause>& clauses) {
    for (const syntax::Clause& clause : clauses) {
      add(clause.amount);
      add(clause.condition);
      add(clause.members);
    }
  }

  void add(const syntax::ExprPtr& expr) {
    if (!expr) return;
    if (expr->form == Form::each) keys.insert(expr->name.key);
    for (const syntax::ExprPtr& part : expr->parts) add(part);
  }

  std::unordered_set<std::string> keys;
};

/// Where a new name would read as one of the rule's own, the old one is still shown.
void drop_hidden(Meanings& mentions, const Entry& entry, const std::unordered_set<const void*>& types) {
  const OwnNames own(*entry.declaration);
  if (own.keys.empty()) return;
  std::vector<Span> places{entry.declaration->span};
  for (const Revision& revision : entry.history) places.push_back(revision.span);
  for (const Span place : places) {
    for (auto next = mentions.lower_bound(place);
         next != mentions.end() && next->first.file == place.file && next->first.end <= place.end;) {
      const bool is_field = place.file->text()[next->first.begin - 1] == '.' &&
                            place.file->text()[next->first.begin - 2] != '.';
      next = own.keys.contains(next->second.key) && !is_field && !types.contains(next->second.names.get())
                 ? mentions.erase(next)
                 : std::next(next);
    }
  }
}

}  // namespace

Meanings meanings_in(const Rulebook& book) {
  return MeaningFinder(book, false).run();
}

Rulebook respelt(Rulebook book) {
  if (!book.has_renames) return book;
  book.respelling = {};
  Meanings mentions = MeaningFinder(book, true).run();
  std::erase_if(mentions, [](const auto& mention) { return !mention.second.names; });
  std::unordered_set<const void*> types;
  for (const Entry& entry : book.entries) {
    if (entry.declaration->is_type()) types.insert(entry.declaration->name.names.get());
  }
  for (const Entry& entry : book.entries) drop_hidden(mentions, entry, types);
  book.respelling = {std::move(mentions)};
  for (Entry& entry : book.entries) entry.declaration = book.respelling.of(std::move(entry.declaration));
  for (const syntax::Declaration*& accept : book.accepts) {
    accept =
        book.respelt_accepts
            .emplace_back(book.respelling.of(std::shared_ptr<const syntax::Declaration>(book.stack, accept)))
            .get();
  }
  return book;
}

}  // namespace adjutant
