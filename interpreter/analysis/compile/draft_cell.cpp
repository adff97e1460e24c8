#include "analysis/compile/draft_cell.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/compile/cell_text.hpp"
#include "analysis/compile/cells.hpp"
#include "analysis/compile/optional_cell.hpp"
#include "analysis/layers/guards.hpp"
#include "analysis/layers/working.hpp"
#include "base/source/text.hpp"
#include "grammar/parser.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using State = DraftCell::State;

/// `2D6"` or `D6+3` under a measure: a throw, in that measure.
syntax::ExprPtr measured_throw(std::string_view text, Measure measure, Span span) {
  if (const std::string_view mark = trimmed(suffix(measure)); text.ends_with(mark))
    text.remove_suffix(mark.size());
  const bool is_throw = text.find('d') != std::string_view::npos && text.back() >= '0' &&
                        text.back() <= '9' &&
                        text.find_first_not_of("0123456789d+- ") == std::string_view::npos;
  if (!is_throw) return nullptr;
  syntax::ExprPtr dice = syntax::parse_expression(text, span);
  const auto has_name = [](const auto& self, const syntax::Expr& expr) -> bool {
    return expr.form == syntax::Form::name ||
           std::any_of(expr.parts.begin(), expr.parts.end(),
                       [&](const syntax::ExprPtr& part) { return self(self, *part); });
  };
  if (has_name(has_name, *dice)) return nullptr;
  syntax::ExprPtr one =
      syntax::make_expr({.form = syntax::Form::number, .measure = measure, .span = span, .number = 1});
  return syntax::make_expr({.form = syntax::Form::binary,
                            .op = syntax::Operator::multiply,
                            .span = span,
                            .parts = {std::move(dice), std::move(one)}});
}

/// The number of `3+` or `x2`, or else nothing.
std::string_view printed_number(const syntax::Cell& cell, const CellText& text) {
  const std::string_view letters = text.text();
  if (text.type.is_whole && letters.ends_with('+') &&
      letters.find_first_not_of("0123456789") + 1 == letters.size())
    return letters.substr(0, letters.size() - 1);
  const bool multiplies = (letters.starts_with('x') || cell.text.starts_with("×")) && letters.size() > 1 &&
                          letters.find_first_not_of("0123456789/.,½¼¾⅓⅔ ", 1) == std::string_view::npos;
  return multiplies && text.type.measure == Measure::none ? trimmed(letters.substr(1)) : "";
}

}  // namespace

const syntax::Meaning* CellReader::meaning_of(const syntax::Cell& cell) const {
  if (meanings.empty()) return nullptr;
  const std::string key = folded(plain(cell.text));
  const auto found = std::find_if(meanings.begin(), meanings.end(), [&](const syntax::Meaning& meaning) {
    return meaning.word.key == key || (key.starts_with('"') && '"' + meaning.word.key + '"' == key);
  });
  return found == meanings.end() ? nullptr : &*found;
}

bool CellReader::is_declared(const syntax::Cell& cell) const {
  // Most cells are numbers, and no name starts as they do.
  if (cell.text.empty() || static_cast<unsigned char>(cell.text.front()) <= '9') return false;
  const syntax::Name name{.key = folded(cell.text), .span = cell.span};
  return body.find_local(name) != nullptr || body.symbols.find_value(name) != nullptr;
}

DraftCell CellReader::read(const syntax::Cell& typed, const Type& type, char separator) const {
  const Symbols& symbols = body.symbols;
  const syntax::Cell cell = meaning_of(typed) != nullptr || is_declared(typed)
                                ? typed
                                : without_emphasis(symbols, typed, type, separator);
  const Respelling& respelling = symbols.book.respelling;
  DraftCell draft{.state = State::value, .text = respelling.of(cell.text, cell.span), .span = cell.span};
  if (const syntax::Meaning* meaning = meaning_of(cell)) {
    const DraftCell meant = CellReader{body, dash}.read(as_cell(*meaning->value), type, '|');
    draft.state = meant.state;
    draft.expr = meant.expr;
    return draft;
  }
  const CellText text(symbols, cell, type, separator);
  const bool is_member = text.member(text.text()).has_value();
  if (!is_member && text.text() == "n/a") {
    draft.state = State::not_applicable;
    return draft;
  }
  if (!is_member && text.text().find_first_not_of('-') == std::string::npos) {
    if (dash == nullptr) {
      text.refuse_cell(
          cell.text.empty() ? "This cell is empty." : "The table does not say what a dash means.",
          "Say `dash means …` after the table's keys. Or write `?` for what is not given, or `n/a` for what "
          "cannot arise.");
    }
    draft.expr = read_value_cell(symbols, as_cell(*dash), type);
    return draft;
  }
  if (type.is(Shape::number) && !is_declared(cell)) {
    if (type.measure != Measure::none) draft.expr = measured_throw(text.text(), type.measure, cell.span);
    if (const std::string_view number = printed_number(cell, text); !number.empty())
      draft.expr = read_value_cell(symbols, {std::string(number), cell.span}, type, separator);
    if (draft.expr) return draft;
  }
  draft.expr = read_value_cell(symbols, cell, type, separator);
  const syntax::Expr& expr = *draft.expr;
  const bool is_lone_word = expr.form == syntax::Form::name && !expr.is_bracketed;
  if (is_lone_word && !is_declared({expr.name.text, expr.name.span})) text.refuse_unreadable("a value");
  draft.expr = respelling.of(draft.expr);
  return draft;
}

bool agree(const DraftCell& a, const DraftCell& b) {
  return a.state == b.state && (!a.expr || says_the_same(*a.expr, *b.expr));
}

const DraftCell& known_to(const Stack& stack, const syntax::Amendment& edit, const DraftCell& cell,
                          std::optional<std::uint32_t> field) {
  const auto is_passed = [&](const DraftCell& version) {
    return !stack.sees(edit.span, version.set_by->span) ||
           (field && version.field_set.value_or(*field) != *field);
  };
  const DraftCell* version = &cell;
  while (version->before && is_passed(*version)) version = version->before.get();
  return *version;
}

DraftCell amended(const Symbols& symbols, CellEdit edit, const DraftCell& old) {
  const auto find_record = [&](const syntax::Name& name) {
    const TypeSymbol* record = symbols.find_type(name);
    return record != nullptr ? record->entry->declaration.get() : nullptr;
  };
  const DraftCell* was = edit.was;
  if (was != nullptr &&
      (was->state != old.state || (old.expr && !stands_as_said(was->expr, outside_groups(old.expr),
                                                               find_record, symbols.book.synonyms)))) {
    const bool is_gone = old.state >= State::removed;
    refuse_stale(edit.name(), {was->text, edit.written.was->span},
                 {is_gone          ? ""
                  : old.is_default ? to_text(*old.expr)
                                   : old.text,
                  old.span},
                 is_gone    ? ""
                 : old.expr ? to_text(*outside_groups(old.expr))
                            : old.text);
  }
  DraftCell to = std::move(edit.to);
  if (holds_previous(to.expr)) {
    if (!old.expr)
      refuse(Code::name, to.expr->span, "One of these cells has no value for `previous` to stand for.");
    to.expr = with_previous(to.expr, old.expr);
    to.text = to_text(*to.expr);
    to.builds_on_previous = true;
  }
  confine(to, old, edit.written, edit.type);
  return to;
}

void set_cell(DraftCell& cell, DraftCell to, const syntax::Amendment& edit) {
  if (!edit.rows) to.span = edit.span;
  to.id = cell.id;
  to.set_by = &edit;
  to.before = std::make_shared<const DraftCell>(std::move(cell));
  cell = std::move(to);
}

Cell described(const Body& body, const DraftCell& draft) {
  Cell cell{.not_applicable = draft.state == State::not_applicable,
            .is_default = draft.is_default,
            .text = draft.text,
            .field_texts = draft.field_texts,
            .set_by = draft.set_by};
  if (draft.span.file != nullptr)
    cell.origin = body.origin_of(draft.span, draft.set_by != nullptr ? draft.set_by->words : syntax::Words());
  if (draft.before) cell.before = std::make_shared<const Cell>(described(body, *draft.before));
  return cell;
}

}  // namespace adjutant
