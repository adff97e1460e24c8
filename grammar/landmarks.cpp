#include "grammar/landmarks.hpp"

#include <algorithm>
#include <set>

#include "base/source/text.hpp"
#include "grammar/rows.hpp"

namespace adjutant::syntax {
namespace {

class Surveyor {
public:
  Surveyor(Landmarks& marks, const File& file) : marks_(marks) {
    for (const Declaration& declaration : file.declarations) {
      for (const Name& member : declaration.members) {
        const bool is_bare = file.source->text()[member.span.begin - 1] != '"';
        if (is_die(member.text) && is_bare) members_.insert(member.text);
      }
    }
  }

  template <class Part>
  void visit(const std::vector<Part>& parts) {
    for (const Part& part : parts) visit(part);
  }
  template <class Part>
  void visit(const std::optional<Part>& part) {
    if (part) visit(*part);
  }
  template <class Part>
  void visit(const std::shared_ptr<const Part>& part) {
    if (part) visit(*part);
  }
  template <class... Parts>
  void visit_all(const Parts&... parts) {
    (visit(parts), ...);
  }

  void visit(const Name& name) {
    if (!name.text.empty()) marks_.names.insert(name.span.begin);
    if (is_die(name.text)) mark_run(name.span, name.text);
  }

  void visit(const Expr& expr) {
    if (expr.form != Form::yes && expr.form != Form::no) visit(expr.name);
    if (expr.form == Form::die && members_.contains(std::string(expr.span.text())))
      mark_run(expr.span, std::string(expr.span.text()));
    visit(expr.parts);
  }

  void visit(const TypeExpr& type) {
    cover(marks_.in_type, type.span);
    visit_all(type.name, type.item);
  }

  void visit(const Slot& slot) { visit_all(slot.name, slot.type, slot.usual, slot.meanings); }
  void visit(const Sheet& sheet) { mark_rows(sheet.rows, 1); }

  void visit(const Meaning& meaning) {
    visit(meaning.value);
    mark_cell(meaning.value);
  }

  void visit(const Questions& questions) {
    marks_.starts.insert(questions.span.begin);
    visit(questions.names);
  }

  void visit(const Group& group) {
    marks_.starts.insert(group.span.begin);
    visit(group.guard);
  }

  void visit(const Key& key) { visit_all(key.value, key.shift); }

  void visit(const Clause& clause) {
    marks_.starts.insert(clause.span.begin);
    visit_all(clause.name, clause.amount, clause.condition, clause.overrides, clause.waives, clause.members);
  }

  void visit(const Table& table) {
    visit_all(table.by, table.across, table.dash, table.meanings);
    mark_cell(table.dash);
    mark_rows(table.rows, table.by.size());
  }

  void visit(const Statement& statement) {
    marks_.statements.insert(statement.span.begin);
    visit_all(statement.target, statement.type, statement.value);
    if (statement.verb == Statement::Verb::given) mark_cell(statement.value);
  }

  void visit(const Declaration& declaration) {
    visit_all(declaration.name, declaration.parameters, declaration.type, declaration.value,
              declaration.clauses, declaration.members, declaration.fields, declaration.table,
              declaration.sheet, declaration.statements, declaration.about);
    for (const Slot& field : declaration.fields) marks_.starts.insert(field.span.begin);
    if (declaration.keyword == Keyword::accept) mark_run(declaration.code.span, declaration.code.key);
  }

  void visit(const Amendment& amendment) {
    visit_all(amendment.target, amendment.to, amendment.was, amendment.declaration, amendment.clause,
              amendment.field, amendment.field_name, amendment.beside, amendment.new_name);
    if (amendment.rows) mark_rows(*amendment.rows, 1);
    if (!amendment.keys) return;
    if (!amendment.keys->text.empty()) mark_run(amendment.keys->span, amendment.keys->text);
    mark_cell(amendment.to);
    mark_cell(amendment.was);
  }

private:
  static void cover(std::vector<bool>& offsets, Span span) {
    std::fill(offsets.begin() + span.begin, offsets.begin() + span.end, true);
  }

  void mark_cell(const ExprPtr& expr) {
    if (!expr) return;
    cover(marks_.in_cell, expr->span);
    if (expr->form == Form::quoted && expr->span == expr->name.span) mark_run(expr->span, expr->name.text);
  }

  void mark_run(Span span, std::string text) { marks_.runs[span.begin] = {span.end, std::move(text)}; }

  void mark_rows(const std::vector<Row>& rows, std::size_t key_count) {
    std::vector<std::string> lines = aligned(rows, key_count);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      marks_.starts.insert(rows[i].span.begin);
      mark_run(rows[i].span, std::move(lines[i]));
    }
  }

  Landmarks& marks_;
  /// Those that look like dice, and yet keep their letter case.
  std::set<std::string> members_;
};

}  // namespace

Landmarks::Landmarks(const File& file) : in_type(file.source->text().size()), in_cell(in_type.size()) {
  Surveyor(*this, file).visit_all(file.declarations, file.amendments, file.questions, file.groups);
  for (const Declaration& declaration : file.declarations) starts.insert(declaration.span.begin);
  for (const Amendment& amendment : file.amendments) starts.insert(amendment.span.begin);
}

}  // namespace adjutant::syntax
