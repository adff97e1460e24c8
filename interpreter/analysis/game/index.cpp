#include "analysis/game/index.hpp"

#include <algorithm>

#include "analysis/compile/symbols.hpp"
#include "analysis/layers/event.hpp"
#include "base/source/text.hpp"

namespace adjutant {

Location::Location(Span span)
    : path(span.file->path()),
      begin(span.file->saved_offset(span.begin)),
      end(span.file->saved_offset(span.end)),
      from(span.file->editor_position(span.begin)),
      to(span.file->editor_position(span.end)) {}

/// Follows the history of each declaration, so that a part which is replaced or removed is still one symbol.
class Index::Builder {
public:
  explicit Builder(Index& index) : index_(index), book_(index.game_->rulebook()) {}

  void run() {
    for (const std::size_t layer : book_.layers) {
      for (const syntax::File* file : book_.stack->layers[layer].files) {
        for (const syntax::Declaration& declaration : file->declarations)
          written_[declaration.name.span] = &declaration;
      }
    }
    for (const auto* entries : {&book_.entries, &book_.removed}) {
      for (const Entry& entry : *entries) add(entry);
    }
    for (const std::size_t layer : book_.layers) {
      for (const syntax::File* file : book_.stack->layers[layer].files) {
        for (const syntax::Amendment& amendment : file->amendments) add_if_failed(amendment);
      }
    }
    for (const auto& meaning : meanings_in(book_)) add_use(meaning.first, meaning.second);
  }

private:
  using Sort = IndexedSymbol::Sort;

  /// The part of `whole` that has this name. The first place to name it declares it.
  IndexedSymbol& mention(IndexedSymbol& whole, const syntax::Name& name, Sort sort) {
    IndexedSymbol*& part = parts_[{&whole, name.key}];
    if (part == nullptr) {
      part = &index_.symbols_.emplace_back(
          IndexedSymbol{sort, whole.id + '.' + name.text, whole.entry, name.span});
      index_.places_.emplace(name.span, part);
    }
    amended_at(*part, name.span);
    return *part;
  }

  void amended_at(IndexedSymbol& symbol, Span place) {
    if (index_.places_.emplace(place, &symbol).second) symbol.amendments.push_back(place);
  }

  void add_clauses(IndexedSymbol& whole, const std::vector<syntax::Clause>& clauses) {
    for (const syntax::Clause& clause : clauses)
      add_clauses(mention(whole, clause.name, Sort::clause), clause.members);
  }

  void add_parts(IndexedSymbol& whole, const syntax::Declaration& declaration) {
    add_clauses(whole, declaration.clauses);
    for (const syntax::Name& member : declaration.members) mention(whole, member, Sort::member);
    for (const syntax::Slot& field : declaration.fields) mention(whole, field.name, Sort::field);
    for (const syntax::Statement& line : declaration.statements) {
      if (line.verb == syntax::Statement::Verb::start) mention(whole, line.target.front(), Sort::field);
      if (line.verb == syntax::Statement::Verb::let) mention(whole, line.target.front(), Sort::local);
    }
    if (!declaration.parameters) return;
    // A clause may have the name of a parameter.
    for (const syntax::Slot& parameter : *declaration.parameters)
      mention(whole, {parameter.name.text, '(' + parameter.name.key, parameter.name.span}, Sort::parameter);
  }

  /// Makes one symbol for all the names of a part. It is declared where the part is.
  IndexedSymbol& add_names(IndexedSymbol& whole, const syntax::Name& name, Sort sort) {
    IndexedSymbol& part = mention(whole, name, sort);
    for (const syntax::Name& other : name.all()) parts_.emplace(std::pair(&whole, other.key), &part);
    return part;
  }

  static bool holds_renamed(const syntax::Clause& clause) {
    return clause.name.names || std::any_of(clause.members.begin(), clause.members.end(), holds_renamed);
  }

  void add_renamed_clauses(IndexedSymbol& whole, const std::vector<syntax::Clause>& clauses) {
    for (const syntax::Clause& clause : clauses) {
      if (holds_renamed(clause))
        add_renamed_clauses(add_names(whole, clause.name, Sort::clause), clause.members);
    }
  }

  void add_renamed_parts(IndexedSymbol& whole, const syntax::Declaration& declaration) {
    add_renamed_clauses(whole, declaration.clauses);
    for (const syntax::Name& member : declaration.members) {
      if (member.names) add_names(whole, member, Sort::member);
    }
    for (const syntax::Slot& field : declaration.fields) {
      if (field.name.names) add_names(whole, field.name, Sort::field);
    }
  }

  void add(IndexedSymbol& whole, const syntax::Amendment& amendment) {
    amended_at(whole, amendment.target.front().span);
    if (amendment.declaration) return add_parts(whole, *amendment.declaration);
    if (amendment.target.size() == 1 && amendment.verb == syntax::Amendment::Verb::rename)
      return amended_at(whole, amendment.new_name.span);
    const syntax::Declaration& declaration = *whole.entry->declaration;
    const Sort sort = declaration.is_block() ? Sort::clause : amendment.field ? Sort::field : Sort::member;
    IndexedSymbol* part = &whole;
    if (declaration.keyword == syntax::Keyword::procedure) {
      const auto line = parts_.find({&whole, amendment.target.back().key});
      if (line != parts_.end()) amended_at(*line->second, amendment.target.back().span);
      return;
    }
    for (std::size_t i = 1; i < amendment.target.size(); ++i) {
      const bool is_new = amendment.verb == syntax::Amendment::Verb::add && i + 1 == amendment.target.size();
      if (is_new || parts_.contains({part, amendment.target[i].key}))
        part = &mention(*part, amendment.target[i], sort);
    }
    if (amendment.verb == syntax::Amendment::Verb::rename && part != &whole)
      amended_at(*part, amendment.new_name.span);
    if (amendment.clause && sort == Sort::clause) add_clauses(*part, amendment.clause->members);
  }

  void add(const Entry& entry) {
    IndexedSymbol& whole = index_.symbols_.emplace_back(
        IndexedSymbol{Sort::declaration, entry.declaration->name.text, &entry, entry.declared_at()});
    index_.places_.emplace(whole.declared, &whole);
    add_renamed_parts(whole, *entry.declaration);
    if (const auto first = written_.find(whole.declared); first != written_.end())
      add_parts(whole, *first->second);
    for (const Revision& revision : entry.history) {
      if (revision.amendment != nullptr) add(whole, *revision.amendment);
    }
    add_parts(whole, *entry.declaration);
    for (const auto& edit : entry.roster_edits) add(whole, *edit);
  }

  void add(IndexedSymbol& whole, const RosterEdit& edit) {
    for (const RosterEdit::Row& row : edit.rows) {
      // `[any]` stands for every member, and names none.
      if (row.member.key == "any" || folded(row.member.span.text()) != "any")
        mention(whole, row.member, Sort::member);
    }
    if (edit.written == nullptr || !edit.written->to) return;
    mention(whole, edit.written->field_name.value_or(edit.written->target.back()), Sort::field);
  }

  void add_if_failed(const syntax::Amendment& amendment) {
    const syntax::Name& name = amendment.target.front();
    if (index_.places_.contains(name.span)) return;
    const Symbols& symbols = index_.game_->symbols();
    const Symbol* value = symbols.find_value(name);
    const TypeSymbol* type = symbols.find_type(name);
    const Entry* entry = value != nullptr ? value->entry : type != nullptr ? type->entry : nullptr;
    if (entry != nullptr) add(*index_.places_.at(entry->declared_at()), amendment);
  }

  void add_use(Span place, const syntax::Name& declared) {
    if (!book_.stack->homes.contains(place.file)) return;
    IndexedSymbol*& symbol = index_.places_[declared.span];
    if (symbol == nullptr)
      symbol =
          &index_.symbols_.emplace_back(IndexedSymbol{Sort::local, declared.text, nullptr, declared.span});
    if (index_.places_.emplace(place, symbol).second) symbol->uses.push_back(place);
  }

  Index& index_;
  const Rulebook& book_;
  std::map<Span, const syntax::Declaration*, InPlaceOrder> written_;
  std::map<std::pair<const IndexedSymbol*, std::string>, IndexedSymbol*> parts_;
};

Index::Index(GamePtr game) : game_(std::move(game)) {
  Builder(*this).run();
}

Span Index::name_at(const SourceFile& file, std::size_t offset) const {
  auto next = places_.upper_bound(Span::of(file, offset, offset));
  if (next == places_.begin()) return {};
  const Span place = (--next)->first;
  return place.file == &file && offset <= place.end ? place : Span();
}

const IndexedSymbol* Index::at(const SourceFile& file, std::size_t offset) const {
  const Span place = name_at(file, offset);
  return place.file != nullptr ? places_.at(place) : nullptr;
}

const SourceFile* Index::file(std::string_view path) const {
  const std::string wanted = normal_path(path);
  const auto is_wanted = [&](const SourcePtr& source) { return normal_path(source->path()) == wanted; };
  for (const auto& rules : game_->stack().files) {
    if (is_wanted(rules->source)) return rules->source.get();
  }
  for (const SourcePtr& chart : game_->stack().charts) {
    if (is_wanted(chart)) return chart.get();
  }
  return nullptr;
}

}  // namespace adjutant
