// The declaration that is being typed seldom parses, so its own names are read from its words. All else comes
// from the game, which carries on past it.

#include "service/editing/completion.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "analysis/compile/symbols.hpp"
#include "analysis/graph/built_ins.hpp"
#include "base/source/keywords.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/printer.hpp"
#include "service/editing/targets.hpp"

namespace adjutant::editing {
namespace {

using syntax::Keyword;

constexpr std::size_t most_suggestions = 500;

class Completer {
public:
  Completer(const Game& game, const Cursor& cursor)
      : game_(game), symbols_(game.symbols()), cursor_(cursor), words_(cursor.before) {}

  Suggestions run() {
    if (cursor_.is_in_quotes) {
      const bool names_file = cursor_.last().is("use") || cursor_.last().is("amends");
      names_file ? add_bundled(cursor_.last().is("use")) : add_members(true);
    } else if (is_in_cell()) {
      add_members(false);
    } else if (starts_item()) {
      add_keywords(true);
    } else {
      find_locals();
      add_for_expression();
    }
    return std::move(found_);
  }

private:
  using Sort = Suggestion::Sort;
  struct Local {
    std::string name;
    Type type;
  };

  void offer(Sort sort, const std::string& label, std::string detail = {}, std::string description = {}) {
    if (offered_.emplace(sort, label).second)
      found_.push_back({sort, label, std::move(detail), std::move(description)});
  }

  syntax::Name name_of(const Word& word) const { return {word.key, word.key, cursor_.typed}; }
  bool is_seen(const Entry& entry) const { return game_.stack().sees(cursor_.typed, entry.declared_at()); }

  std::ptrdiff_t depth(std::string_view opening, std::string_view closing) const {
    const auto count = [&](std::string_view sign) {
      return std::count_if(words_.begin(), words_.end(), [&](const Word& word) { return word.is(sign); });
    };
    return count(opening) - count(closing);
  }

  bool is_in_cell() const {
    return is_in_row(cursor_.typed) && (words_.empty() || !words_.front().is("kind"));
  }

  bool starts_item() const {
    if (!cursor_.opens_line) return false;
    if (words_.empty() || words_.front().is("if")) return true;
    const bool is_indented =
        line_around(*cursor_.typed.file, cursor_.typed.begin).begin < cursor_.typed.begin;
    return depth("{", "}") <= 0 && (!is_indented || cursor_.last().is("}"));
  }

  /// After the colon of a fact, a field, a parameter or a declaration, but not that of a clause.
  bool wants_type() const {
    if (cursor_.last().is("of")) return cursor_.last(2).is("list") || cursor_.last(2).is("pool");
    if (!cursor_.last().is(":")) return false;
    const Word& first = words_.front();
    if (first.is("record") || first.is("roster") || first.is("procedure")) return true;
    if (first.is("claim") || first.is("assume")) return depth("(", ")") > 0;
    if ((first.is("add") || first.is("replace")) && words_.size() > 2 && words_[2].is("."))
      return symbols_.find_type(name_of(words_[1])) != nullptr && amended() == nullptr;
    return depth("{", "}") <= 0;
  }

  /// The rule that the amendment at the cursor is to.
  const Symbol* amended() const {
    const LanguageWord* verb = words_.size() > 1 ? find_keyword(words_[0].key) : nullptr;
    if (verb == nullptr || verb->sort != LanguageWord::Sort::amends) return nullptr;
    return symbols_.find_value(name_of(words_[words_.size() > 3 && words_[2].is("of") ? 3 : 1]));
  }

  Type type_of(const Symbol* symbol) const {
    if (symbol == nullptr) return {};
    if (symbol->rule != nullptr) return symbol->rule->type;
    const auto& written = symbol->entry->declaration->type;
    return written ? type_named(written->name) : Type();
  }

  Type type_named(const syntax::Name& name) const {
    const TypeSymbol* symbol = symbols_.find_type(name);
    return symbol != nullptr ? symbol->type.value_or(Type()) : Type();
  }

  Type type_of_field(const Type& whole, const Word& field) const {
    if (whole.is(Shape::kind)) {
      const Symbol* symbol = symbols_.find_roster_field(whole, name_of(field));
      return symbol != nullptr ? type_of(symbol) : whole;
    }
    const auto place = whole.is(Shape::record) ? whole.record->find(field.key) : std::nullopt;
    return place ? whole.record->fields[*place].type : Type();
  }

  /// Of the name, field or call whose last word stands just before `end`. A kind's name gives that kind.
  Type type_before(std::size_t end, bool* names_type = nullptr) const {
    Words fields;
    for (; end > 2 && words_[end - 2].is(".") && words_[end - 1].is_named(); end -= 2)
      fields.push_back(words_[end - 1]);
    for (int open = 0; end > 0 && (open > 0 || words_[end - 1].is(")")); --end)
      open += words_[end - 1].is(")") ? 1 : words_[end - 1].is("(") ? -1 : 0;
    if (end == 0 || !words_[end - 1].is_named()) return {};

    const Word& word = words_[end - 1];
    const auto local = std::find_if(locals_.rbegin(), locals_.rend(),
                                    [&](const Local& known) { return folded(known.name) == word.key; });
    Type type = local != locals_.rend() ? local->type : type_of(symbols_.find_value(name_of(word)));
    // `fact morale: Morale` is common, and only the capital tells which is meant.
    const TypeSymbol* named = symbols_.find_type(name_of(word));
    if (named != nullptr &&
        (type.is(Shape::any) || named->entry->declaration->name.text == word.span.text())) {
      type = named->type.value_or(Type());
      if (names_type != nullptr) *names_type = fields.empty();
    }
    for (auto field = fields.rbegin(); field != fields.rend(); ++field) type = type_of_field(type, *field);
    return type;
  }

  /// Of `Unit` or `list of Unit`, from that word on.
  Type type_written_at(std::size_t at) const {
    const bool is_list = at + 2 < words_.size() && words_[at + 1].is("of");
    const Type type = at < words_.size() ? type_named(name_of(words_[is_list ? at + 2 : at])) : Type();
    return is_list ? Type::many(Shape::list, type) : type;
  }

  /// `words_[at]` is the `in` of a loop.
  void declare_item(std::size_t at) {
    std::size_t end = at + 2;
    while (end + 1 < words_.size() && words_[end].is(".")) end += 2;
    const Type source = type_before(std::min(end, words_.size()));
    locals_.push_back({std::string(words_[at - 1].span.text()), source.item ? *source.item : source});
  }

  void find_locals() {
    if (const Symbol* symbol = amended(); symbol != nullptr && symbol->rule != nullptr) {
      for (const Field& parameter : symbol->rule->parameters)
        locals_.push_back({parameter.name, parameter.type});
    }
    // The item of `sum(u.men for u in brigade)` is declared after its use.
    const std::size_t typed = words_.size();
    for (Word& word : words_in(cursor_.after)) words_.push_back(std::move(word));
    for (std::size_t i = 1; i + 1 < words_.size(); ++i) {
      if (words_[i].sort != Word::Sort::name) continue;
      const Word& before = words_[i - 1];
      const bool is_typed = words_[i + 1].is(":");
      if (before.is("let") || before.is("start") || (is_typed && (before.is("(") || before.is(","))))
        locals_.push_back({std::string(words_[i].span.text()), is_typed ? type_written_at(i + 2) : Type()});
      const bool is_new = before.is("(") && symbols_.find_value(name_of(words_[i])) == nullptr;
      if (words_[i + 1].is("in") && (before.is("for") || is_new)) declare_item(i + 1);
    }
    words_.resize(typed);
  }

  void add_bundled(bool wants_modules) {
    for (const auto& file : bundled_files()) {
      std::filesystem::path path(file.first);
      if (path.extension() != ".rules" || file.first.starts_with("stdlib/") != wants_modules) continue;
      offer(Sort::file, (wants_modules ? path.replace_extension() : path).generic_string());
    }
  }

  void add_keywords(bool for_item) {
    for (const LanguageWord& word : keywords) {
      if (word.starts_item() == for_item) offer(Sort::keyword, std::string(word.text));
    }
  }

  void add_members(const Kind& kind, bool as_they_are = false) {
    for (const std::string& member : kind.members)
      offer(Sort::member, as_they_are ? member : quoted_if_needed(member), kind.name);
  }

  void add_members(bool is_quoted) {
    for (const Entry& entry : game_.rulebook().entries) {
      const Type type = entry.declaration->has_members() ? type_named(entry.declaration->name) : Type();
      if (type.kind && is_seen(entry)) add_members(*type.kind, is_quoted || is_in_cell());
    }
  }

  void add_clauses(const std::vector<syntax::Clause>& clauses) {
    for (const syntax::Clause& clause : clauses) {
      offer(Sort::clause, clause.name.text, heading(clause), clause.words.description);
      add_clauses(clause.members);
    }
  }

  void add_parts() {
    bool names_type = false;
    const Type type = type_before(words_.size() - 1, &names_type);
    if (type.kind && names_type) return add_members(*type.kind);
    const syntax::Declaration* declaration =
        type.kind || type.record ? symbols_.declaration_of(type) : nullptr;
    if (declaration != nullptr) {
      for (const syntax::Slot& field : declaration->fields)
        offer(Sort::field, field.name.text, to_text(field.type), field.words.description);
    } else if (type.record) {
      for (const Field& state : type.record->fields) offer(Sort::field, state.name, to_text(state.type));
    }
    const Symbol* block = words_.front().is("note") ? symbols_.find_value(name_of(cursor_.last(2))) : nullptr;
    if (block != nullptr) add_clauses(block->entry->declaration->clauses);
  }

  void add_siblings() {
    if (const Symbol* block = amended()) return add_clauses(block->entry->declaration->clauses);
    for (std::size_t i = 2; i + 1 < words_.size(); ++i) {
      const bool opens_line =
          words_[i - 1].span.end <= line_around(*cursor_.typed.file, words_[i].span.begin).begin;
      if (opens_line && words_[i + 1].is(":")) offer(Sort::clause, std::string(words_[i].span.text()));
    }
  }

  /// What `unit.morale is`, `formation in [line,` or `value result: Result =` is to be followed by.
  Type expected() const {
    std::size_t end = words_.size();
    const auto is_link = [](const Word& word) {
      return word.is("is") || word.is("not") || word.is("in") || word.is("[") ||
             (word.sort == Word::Sort::sign && word.key.find_first_of("=<>!") == 0);
    };
    while (end > 2 && words_[end - 1].is(",") && words_[end - 2].is_named() && depth("[", "]") > 0) end -= 2;
    const std::size_t after_links = end;
    while (end > 0 && is_link(words_[end - 1])) --end;
    if (end < after_links) return type_before(end);
    return cursor_.last().is("to") ? type_of(amended()) : Type();
  }

  void add_declarations(bool wants_types) {
    for (const bool in_library : {false, true}) {
      for (const Entry& entry : game_.rulebook().entries) {
        const syntax::Declaration& declaration = *entry.declaration;
        if (entry.in_library != in_library || declaration.keyword > Keyword::procedure || !is_seen(entry))
          continue;
        if (wants_types && !declaration.is_type()) continue;
        const Type type = declaration.is_type() ? Type() : type_of(symbols_.find_value(declaration.name));
        offer(sort_of(declaration), declaration.name.text,
              type.is(Shape::any) ? std::string(declaring_words(declaration)) : to_text(type),
              declaration.words.description);
      }
    }
  }

  void add_for_expression() {
    if (cursor_.last().is(".")) return add_parts();
    if (cursor_.last().is("overrides") || cursor_.last().is("waives")) return add_siblings();
    if (wants_type()) {
      add_declarations(true);
      for (const char* type :
           {"yes/no", "whole", "number", "inches", "cm", "paces", "percent", "list of", "pool"})
        offer(Sort::keyword, type);
      return;
    }
    // A new name is the author's to choose.
    const LanguageWord* opening = words_.size() == 1 ? find_keyword(words_[0].key) : nullptr;
    if (opening != nullptr && opening->sort == LanguageWord::Sort::declares && !words_[0].is("questions"))
      return;

    if (const Type type = expected(); type.kind) add_members(*type.kind);
    for (const Local& local : locals_)
      offer(Sort::local, local.name, local.type.is(Shape::any) ? "" : to_text(local.type));
    add_declarations(false);
    add_members(false);
    for (const BuiltIn& function : built_ins())
      offer(Sort::function, std::string(function.name()), std::string(function.usage),
            std::string(function.help));
    add_keywords(false);
  }

  const Game& game_;
  const Symbols& symbols_;
  const Cursor& cursor_;
  Words words_;
  std::vector<Local> locals_;
  std::set<std::pair<Sort, std::string>> offered_;
  Suggestions found_;
};

/// Keeps those that hold what is typed, and first those that start with it.
void narrow(Suggestions& suggestions, std::string_view typed) {
  const std::string wanted = folded(typed);
  const auto place_in = [&](const Suggestion& suggestion) { return folded(suggestion.label).find(wanted); };
  std::erase_if(suggestions, [&](const Suggestion& one) { return place_in(one) == std::string::npos; });
  std::stable_partition(suggestions.begin(), suggestions.end(),
                        [&](const Suggestion& one) { return place_in(one) == 0; });
  suggestions.resize(std::min(suggestions.size(), most_suggestions));
}

}  // namespace

Suggestion::Sort sort_of(const syntax::Declaration& declaration) {
  if (declaration.is_type()) return Suggestion::Sort::type;
  if (declaration.parameters) return Suggestion::Sort::function;
  return declaration.keyword <= Keyword::option ? Suggestion::Sort::fact : Suggestion::Sort::value;
}

Completion complete(const Spot& spot) {
  const Cursor cursor(*spot.file, spot.offset);
  const bool is_number = !cursor.is_in_quotes && cursor.typed.text().find_first_of("0123456789") == 0;
  if (cursor.is_in_comment) return {Location(cursor.typed)};
  std::optional<Targets> found = targets_at(spot.game(), cursor);
  if (!found) found = {cursor.typed, is_number ? Suggestions() : Completer(spot.game(), cursor).run()};

  Completion completion{Location(found->typed), std::move(found->suggestions)};
  completion.is_partial = completion.suggestions.size() > most_suggestions;
  if (completion.is_partial)
    narrow(completion.suggestions, Span::of(*spot.file, found->typed.begin, spot.offset).text());
  return completion;
}

}  // namespace adjutant::editing
