#include "grammar/dump.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "grammar/rows.hpp"

namespace adjutant::syntax {
namespace {

class Dumper {
public:
  std::string take(const File& file) {
    if (const auto& header = file.header) {
      line(fmt::format("header {} {} {}", static_cast<int>(header->sort), header->title, header->date),
           header->words);
      for (const Name& path : header->amends) line("amends " + path.text);
    }
    for (const Name& path : file.uses) line("use " + path.text);
    for (const Declaration& declaration : file.declarations) add(declaration);
    for (const Amendment& amendment : file.amendments) add(amendment);
    for (const Questions& questions : file.questions) line("questions " + to_text(questions.names));
    for (const Group& group : file.groups) line("if " + to_text(*group.guard), group.words);
    for (const Span& comment : file.comments) line(trimmed(comment.text()));
    return std::move(text_);
  }

private:
  void line(std::string_view text, const Words& words = {}) {
    text_.append(text).append("\n");
    if (!words.description.empty()) line("described " + words.description);
    if (words.cite) line("cite " + *words.cite);
  }

  void add(const std::vector<Row>& rows) {
    for (const Row& row : rows) {
      const bool is_rule = is_markdown_rule(row);
      for (const Cell& cell : row.cells) text_.append("|").append(is_rule ? "--" : cell.text);
      line("|");
    }
  }

  void add(const Sheet& sheet) {
    for (const Name& caption : sheet.by) line("by " + caption.text);
    if (sheet.from) line("from " + sheet.from->text);
    if (sheet.under) line("under " + sheet.under->text);
    add(sheet.rows);
  }

  /// In a cell, a space beside a hyphen matters.
  void add_cell(const ExprPtr& expr) {
    if (!expr) return;
    if (expr->form == Form::binary && expr->op == Operator::subtract)
      line(has_gap(*expr) ? "spaced" : "unspaced");
    for (const ExprPtr& part : expr->parts) add_cell(part);
  }

  static bool has_gap(const Expr& expr) {
    return plain(Span{expr.span.file, expr.parts[0]->span.end, expr.parts[1]->span.begin}.text()) != "-";
  }

  void add(const Clause& clause) {
    line(heading(clause), clause.words);
    for (const Clause& member : clause.members) add(member);
    line("end");
  }

  void add(const Declaration& declaration) {
    line(heading(declaration), declaration.words);
    if (declaration.guard) line("if " + to_text(*declaration.guard));
    for (const Slot& slot : declaration.parameters.value_or(std::vector<Slot>()))
      line("parameter", slot.words);
    for (const Slot& field : declaration.fields) line(to_text(field), field.words);
    for (const Clause& clause : declaration.clauses) add(clause);
    for (const Statement& statement : declaration.statements) {
      line(to_text(statement));
      if (statement.verb == Statement::Verb::given) add_cell(statement.value);
    }
    if (declaration.sheet) add(*declaration.sheet);
    if (!declaration.table) return;
    add(Sheet{.from = declaration.table->from, .under = declaration.table->under});
    add_cell(declaration.table->dash);
    add(declaration.table->rows);
  }

  void add(const Amendment& amendment) {
    line(fmt::format("amend {} {} {} {} {} {}", static_cast<int>(amendment.verb),
                     amendment.target_keyword ? to_text(*amendment.target_keyword) : "",
                     to_text(amendment.target), amendment.is_across, static_cast<int>(amendment.side),
                     amendment.beside.text),
         amendment.words);
    if (amendment.guard) line("if " + to_text(*amendment.guard));
    if (amendment.keys) line("keys " + amendment.keys->text);
    if (amendment.field_name) line("field " + amendment.field_name->text);
    if (!amendment.new_name.text.empty()) line("to " + amendment.new_name.text);
    if (amendment.sheet) add(*amendment.sheet);
    for (const ExprPtr& expr : {amendment.to, amendment.was}) {
      line(expr ? to_text(*expr) : "");
      if (amendment.keys) add_cell(expr);
    }
    if (amendment.declaration) add(*amendment.declaration);
    if (amendment.clause) add(*amendment.clause);
    if (amendment.field) line(to_text(*amendment.field), amendment.field->words);
    if (amendment.rows) add(*amendment.rows);
  }

  std::string text_;
};

}  // namespace

std::string dump(const File& file) {
  return Dumper().take(file);
}

}  // namespace adjutant::syntax
