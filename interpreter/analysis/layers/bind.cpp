#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/layers/event.hpp"
#include "analysis/layers/guards.hpp"
#include "analysis/layers/renames.hpp"
#include "analysis/layers/working.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using namespace syntax;
using Verb = Amendment::Verb;

void list_ids(const std::vector<Clause>& clauses, const std::string& prefix, std::vector<Setting>& ids) {
  for (const Clause& clause : clauses) {
    ids.push_back({clause.name.key, prefix + clause.name.text});
    list_ids(clause.members, ids.back().text + '.', ids);
  }
}

class Binder {
public:
  Binder(Event& event, const Declaration& amended, bool is_contested, FindRecord find_record,
         const Synonyms& synonyms)
      : event_(event),
        written_(*event.written),
        bound_(written_),
        amended_(amended),
        part_(part_of(amended, event.path)),
        is_contested_(is_contested),
        find_record_(find_record),
        synonyms_(synonyms) {}

  void run() {
    if (written_.guard) check_optional();
    if (amended_.keyword == Keyword::procedure && !event_.path.empty()) check_line();
    if (event_.aspect == Event::Aspect::keys) {
      check_keys();
    } else if (written_.verb == Verb::add) {
      check_addition();
    } else {
      if (!part_ && !event_.path.empty() && !is_contested_) refuse_missing(written_.target.back());
      if (written_.verb == Verb::replace) bind_replacement();
      if (written_.verb == Verb::rename) check_new_name(event_, amended_);
      if (written_.verb == Verb::change_description && part_.member != nullptr)
        refuse_here(Code::type, "A member has no description of its own.", "Describe its kind instead.");
      if (written_.verb <= Verb::change_cite && (part_ || event_.path.empty())) bind_change();
    }
    event_.bound = std::make_shared<const Amendment>(std::move(bound_));
  }

private:
  std::string id() const { return to_text(written_.target); }
  Span target() const {
    return {written_.span.file, written_.target.front().span.begin, written_.target.back().span.end};
  }

  [[noreturn]] void refuse_here(Code code, std::string message, std::string hint = {}) const {
    refuse(Diagnostic(code, std::move(message))
               .at(target())
               .also(amended_.name.span, "declared here")
               .with_hint(std::move(hint)));
  }

  [[noreturn]] void refuse_missing(const Name& name) const {
    std::vector<Setting> clauses;
    list_ids(amended_.clauses, "", clauses);
    std::vector<std::string> names;
    Hint hint;
    for (const Setting& clause : clauses) {
      names.push_back(clause.text);
      if (clause.name == name.key)
        hint = fmt::format("Its full id is `{}.{}`.", amended_.name.text, clause.text);
    }
    for (const Slot& field : amended_.fields) names.push_back(field.name.text);
    for (const Name& member : amended_.members) names.push_back(member.text);
    if (hint.empty()) hint = suggestion(name.text, names);
    if (hint.empty()) {
      hint = amended_.table
                 ? fmt::format("A table's cells are named by their keys: `{}[…]`.", amended_.name.text)
                 : fmt::format("`adjutant show FILE {}` lists its parts, and what became of them.",
                               amended_.name.text);
    }
    const char* what = amended_.keyword == Keyword::kind     ? "member"
                       : amended_.keyword == Keyword::roster ? "field or member"
                       : amended_.keyword == Keyword::record ? "field"
                                                             : "clause";
    refuse(Diagnostic(Code::name, fmt::format("`{}` has no {} `{}` in the rules that this file amends.",
                                              amended_.name.text, what, name.text))
               .at(name.span)
               .also(amended_.name.span, "declared here")
               .with_hint(hint));
  }

  void check_optional() const {
    const Keyword keyword = amended_.keyword;
    const bool is_change = written_.verb <= Verb::change_condition;
    const bool is_of_value =
        (keyword == Keyword::value || keyword == Keyword::roll || keyword == Keyword::action) && is_change;
    const bool is_of_cells = is_change && (amended_.table || event_.aspect == Event::Aspect::keys);
    if (!amended_.is_block() && !is_of_value && !is_of_cells)
      refuse_here(Code::syntax, "This cannot be amended inside an `if` group.",
                  std::string(what_groups_hold));
    const Clause* old = part_.clause;
    if (old == nullptr) return;
    const bool alters_its_sort = written_.verb == Verb::replace  ? !can_merge(*written_.clause, *old)
                                 : written_.verb == Verb::change ? old->is_waiver()
                                                                 : is_change && old->is_otherwise;
    if (!alters_its_sort) return;
    refuse_here(
        Code::type,
        fmt::format("`{}` cannot be one sort of clause inside an `if` group, and another outside it.", id()),
        "Inside the group, `remove` it, and `add` what you want under another name.");
  }

  void check_line() const {
    if (written_.verb == Verb::rename) {
      refuse_here(Code::type, "The states and lines of a procedure cannot be renamed.",
                  "To give them other names, `replace` the whole procedure.");
    }
    if (written_.verb != Verb::change) {
      refuse_here(Code::type, "A line of a procedure can only be changed.",
                  fmt::format("Write `change {} to …`, or `replace` the whole procedure.", id()));
    }
    if (part_ || is_contested_) return;
    std::vector<std::string> lines;
    lines.reserve(amended_.statements.size());
    for (const Statement& line : amended_.statements)
      lines.push_back(fmt::format("`{}`", fmt::join(path_of(line), ".")));
    refuse_here(Code::name, fmt::format("There is no line `{}` in the rules that this file amends.", id()),
                fmt::format("The lines of `{}` are {}.", amended_.name.text, listed(lines)));
  }

  void check_keys() const {
    if (!amended_.table || !event_.path.empty())
      refuse_here(Code::type,
                  fmt::format("`{}` is not a table or a roster, so it has no keys or rows.", id()));
    if (written_.sheet) {
      refuse_here(Code::type, "Only a roster is amended `from` a file.",
                  "Type the rows between `{` and `}`, or `replace` the whole table.");
    }
    if (is_of_words(written_) || written_.verb == Verb::change_condition) {
      refuse_here(Code::type, "A table's cells have no conditions or cites of their own.");
    }
    if (written_.verb == Verb::add && (!written_.rows || !written_.beside.text.empty())) {
      refuse_here(Code::syntax,
                  "I expected the new rows, and any keys that they go beside in square brackets.",
                  fmt::format("For example: `add {} after [3] {{ | 4 | 10 | }}`.", id()));
    }
  }

  void require_reading() const {
    if (amended_.is_block() && !written_.clause) {
      refuse_here(Code::syntax,
                  fmt::format("`{}` holds clauses, and this does not read as one.", amended_.name.text),
                  fmt::format("For example: `{}: -1 when uphill`.", id()));
    }
    if (amended_.keyword == Keyword::record && written_.field &&
        (written_.field->column || !written_.field->meanings.empty()))
      refuse_here(Code::syntax, "Only a roster's field has a `column`, or words with a meaning.");
    if (amended_.has_fields() && !written_.field) {
      refuse_here(Code::syntax,
                  fmt::format("`{}` holds fields, and this does not read as one.", amended_.name.text),
                  fmt::format("For example: `{}: yes/no = no`.", id()));
    }
    if (amended_.keyword == Keyword::kind && (written_.clause || written_.field)) {
      refuse_here(Code::syntax, "A member of a kind is only a name.", fmt::format("Write `add {}`.", id()));
    }
  }

  void check_addition() {
    if (event_.path.empty() || (!amended_.is_block() && !amended_.is_type())) {
      refuse_here(Code::type, fmt::format("I cannot add this to `{}`.", amended_.name.text),
                  "`add` gives a block a clause, a kind a member, a record a field, or a table rows. Use "
                  "`change` or `replace` for the rest.");
    }
    require_reading();
    if (event_.path.size() > 1) {
      const Clause* group = part_of(amended_, {event_.path.begin(), event_.path.end() - 1}).clause;
      if (group == nullptr) refuse_missing(written_.target[written_.target.size() - 2]);
      if (!group->is_group())
        refuse_here(Code::type, fmt::format("`{}` is a clause, not a group of them.", group->name.text));
    }
    const bool is_taken = amended_.has_fields() ? part_.field != nullptr : static_cast<bool>(part_);
    if (is_taken && !is_contested_) {
      const Span first = part_.clause != nullptr  ? part_.clause->name.span
                         : part_.field != nullptr ? part_.field->name.span
                                                  : part_.member->span;
      refuse(Diagnostic(Code::name, fmt::format("`{}` exists already.", id()))
                 .at(target())
                 .also(first, "first declared here")
                 .with_hint(part_.member != nullptr ? "" : "To alter it, use `change` or `replace`."));
    }
    if (amended_.keyword == Keyword::kind) place_member();
  }

  void place_member() {
    const Name* beside = part_of(amended_, {written_.beside.key}).member;
    if (written_.side != Amendment::Side::last && beside == nullptr) refuse_missing(written_.beside);
    if (beside != nullptr) bound_.beside.key = beside->first_key();
    if (!amended_.is_ordered) return;
    const Name* first = amended_.members.data();
    const Name* next = written_.side == Amendment::Side::last    ? first + amended_.members.size()
                       : written_.side == Amendment::Side::after ? beside + 1
                                                                 : beside;
    event_.follows = next == first ? "" : (next - 1)->first_key();
  }

  void fill_previous(ExprPtr& expr, const ExprPtr& old) {
    if (!holds_previous(expr)) return;
    event_.builds_on_previous = true;
    if (!old) {
      refuse(Diagnostic(Code::name,
                        fmt::format("`{}` has no single value there for `previous` to stand for.", id()))
                 .at(expr->span)
                 .also(amended_.name.span, "declared here"));
    }
    expr = with_previous(expr, old);
  }

  ExprPtr old_condition() const {
    return part_.clause == nullptr || part_.clause->is_otherwise ? nullptr : condition_of(*part_.clause);
  }

  /// In an action, a waiver lifts a ban, as `allow` would.
  ExprPtr old_amount() const {
    if (part_.clause == nullptr) return nullptr;
    if (!part_.clause->is_waiver() || amended_.keyword != Keyword::action) return part_.clause->amount;
    return make_expr({.form = Form::yes, .span = part_.clause->name.span, .name = {"allow", "allow", {}}});
  }

  void bind_replacement() {
    if (written_.declaration) {
      auto declaration = std::make_shared<Declaration>(*written_.declaration);
      fill_previous(declaration->value, amended_.value);
      event_.declared = bound_.declaration = std::move(declaration);
      return;
    }
    require_reading();
    if (amended_.is_block()) {
      fill_previous(bound_.clause->amount, old_amount());
      fill_previous(bound_.clause->condition, old_condition());
    } else if (bound_.field) {
      fill_previous(bound_.field->usual, part_.field != nullptr ? part_.field->usual : nullptr);
    }
  }

  ExprPtr old_cite() const {
    if (part_.member != nullptr && part_.field == nullptr)
      refuse_here(Code::type, "A member of a kind has no cite of its own.");
    for (const ExprPtr& cite : {written_.to, written_.was}) {
      if (cite && cite->form != Form::quoted) refuse(Code::syntax, cite->span, "A cite stands in quotes.");
    }
    const Words& words = part_.clause != nullptr  ? part_.clause->words
                         : part_.field != nullptr ? part_.field->words
                                                  : amended_.words;
    const std::string cite = words.cite.value_or("");
    const Span place = part_.clause != nullptr ? part_.clause->name.span : amended_.name.span;
    return make_expr({.form = Form::quoted, .span = place, .name = {cite, folded(plain(cite)), place}});
  }

  ExprPtr old_value() const {
    if (written_.verb == Verb::change_cite) return old_cite();
    const bool is_clause = part_.clause != nullptr && !part_.clause->is_group();
    if (written_.verb == Verb::change_condition) {
      if (!is_clause)
        refuse_here(Code::type, fmt::format("`{}` is not a clause, so it has no condition.", id()));
      return old_condition();
    }
    if (is_clause) return old_amount();
    if (part_.line != nullptr) return part_.line->value;
    if (part_.field != nullptr) return part_.field->usual;
    if (!part_ &&
        (amended_.value || amended_.keyword == Keyword::fact || amended_.keyword == Keyword::option))
      return amended_.value;
    if (amended_.keyword == Keyword::procedure) {
      refuse_here(
          Code::type, fmt::format("`{}` is not one value, so `change` cannot set it.", id()),
          fmt::format("Name one of its lines, as in `change {}.until to …`, or `replace` the whole.", id()));
    }
    refuse_here(
        Code::type, fmt::format("`{}` is not one value, so `change` cannot set it.", id()),
        amended_.table
            ? fmt::format("Name its keys, as in `change {}[…] to …`, or `replace` the whole table.", id())
            : fmt::format("Name one of its clauses, as in `change {}.NAME to …`, or `replace` the whole.",
                          id()));
  }

  void bind_change() {
    const ExprPtr stood = old_value();
    fill_previous(bound_.to, stood);
    const ExprPtr old = outside_groups(stood);
    if (!written_.was || is_contested_ || (old && stands_as_said(written_.was, old, find_record_, synonyms_)))
      return;
    const std::string stands = old ? to_text(*old) : "";
    refuse_stale(id(), {to_text(*written_.was), written_.was->span},
                 {stands, old ? old->span : amended_.name.span}, stands);
  }

  Event& event_;
  const Amendment& written_;
  Amendment bound_;
  const Declaration& amended_;
  PartOf<const Declaration> part_;
  bool is_contested_;
  FindRecord find_record_;
  const Synonyms& synonyms_;
};

}  // namespace

std::string id_of_part(const Declaration& declaration, const std::string& key) {
  std::vector<Setting> clauses;
  list_ids(declaration.clauses, declaration.name.text + '.', clauses);
  for (const Setting& clause : clauses) {
    if (clause.name == key) return clause.text;
  }
  const auto part = part_of(declaration, {key});
  return part && part.line == nullptr ? to_text(Path{declaration.name, part.name()}) : "";
}

void bind(Event& event, const Declaration& amended, bool is_contested, FindRecord find_record,
          const Synonyms& synonyms) {
  Binder(event, amended, is_contested, find_record, synonyms).run();
}

}  // namespace adjutant
