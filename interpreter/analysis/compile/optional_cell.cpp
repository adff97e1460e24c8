#include "analysis/compile/optional_cell.hpp"

#include <algorithm>

#include "analysis/layers/guards.hpp"
#include "analysis/layers/working.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

bool is_row_of_fields(const DraftCell& cell) {
  return !cell.field_texts.empty() && cell.expr->form == syntax::Form::call;
}

/// Field by field, so that each column still says what is in it.
void confine_fields(DraftCell& to, const DraftCell& old, const syntax::Amendment& edit,
                    const Record& record) {
  syntax::Expr row = *to.expr;
  for (std::size_t i = 0; i < row.parts.size(); ++i) {
    syntax::Expr setting = *row.parts[i];
    const syntax::ExprPtr& stood = old.expr->parts[i]->parts[0];
    if (says_the_same(*setting.parts[0], *stood)) continue;
    setting.parts[0] = guarded(edit.guard, setting.parts[0], stood);
    to.field_texts[*record.find(setting.name.key)] = to_text(*setting.parts[0]);
    row.parts[i] = make_expr(std::move(setting));
  }
  to.expr = make_expr(std::move(row));
}

}  // namespace

void confine(DraftCell& to, const DraftCell& old, const syntax::Amendment& edit, const Type& type) {
  if (!edit.guard || (!to.expr && to.state == old.state)) return;
  if (!to.expr || !old.expr) {
    refuse(Diagnostic(Code::type,
                      "A cell cannot have a value on one side of an `if` group, and none on the other.")
               .at(edit.span)
               .also(old.span, "this is what stands")
               .with_hint(
                   "Give the cell a value, or `?`, in both cases, and let an `action` forbid the one that "
                   "cannot arise."));
  }
  const auto sets_same_field = [](const syntax::ExprPtr& a, const syntax::ExprPtr& b) {
    return a->form == syntax::Form::setting && b->form == a->form && a->name.key == b->name.key;
  };
  if (is_row_of_fields(to) && is_row_of_fields(old) &&
      std::equal(to.expr->parts.begin(), to.expr->parts.end(), old.expr->parts.begin(), old.expr->parts.end(),
                 sets_same_field)) {
    confine_fields(to, old, edit, *type.record);
  } else {
    to.expr = guarded(edit.guard, to.expr, old.expr);
    to.field_texts.clear();
  }
  to.text = to_text(*to.expr);
  to.is_default = false;
}

}  // namespace adjutant
