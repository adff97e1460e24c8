#pragma once

#include "grammar/expression_builder.hpp"

namespace adjutant::syntax {

/// Builds one declaration or amendment at a time as the grammar's actions fire, and adds each to its file
/// only when it is whole.
class FileBuilder : public ExpressionBuilder {
public:
  using ExpressionBuilder::ExpressionBuilder;

  void begin_item();
  void item(Match match);
  /// Notes the error, and what the item in `text` may have said.
  void abandon_item(Match text, Diagnostic error);

  /// After the last item.
  void finish();

  void comment(Match match);

  void choose(Keyword keyword) { declaration_.emplace().keyword = keyword; }
  void choose(Styled style);
  void choose(Clause::Grouping grouping) { clauses_.back().grouping = grouping; }
  void choose(Key::Reading reading) { table_.by.back().reading = reading; }
  void choose(Statement::Verb verb) { statement_.verb = verb; }
  void choose(Amendment::Verb verb) { amendment_.emplace().verb = verb; }
  void choose(Amendment::Side side) { amendment_->side = side; }
  void choose(Header::Sort sort) { header_.emplace().sort = sort; }

  void path_start(Match /*match*/) { path_ = {last_name}; }
  void path_part(Match /*match*/) { path_.push_back(last_name); }

  void slot_name(Match /*match*/) { slot_ = {.name = last_name}; }
  void slot_default(Match match);
  void slot_cite(Match match) { set_cite(slot_.words, match); }
  void column(Match match) { set_once(slot_.column, "`column`", match); }
  void slot_rest(Match match);
  void slot(Match match);
  void parameters(Match /*match*/) { declaration_->parameters = std::exchange(slots_, {}); }
  void record_fields(Match /*match*/) { declaration_->fields = std::exchange(slots_, {}); }

  void clause_name(Match /*match*/) { clauses_.push_back({.name = last_name}); }
  void amount(Match /*match*/) { clauses_.back().amount = take_operand(); }
  void condition(Match match);
  void otherwise(Match match);
  void overridden(Match /*match*/) { clauses_.back().overrides.push_back(path_); }
  void waived(Match /*match*/) { clauses_.back().waives.push_back(path_); }
  void waiver(Match match);
  void clause_cite(Match match) { set_cite(clauses_.back().words, match); }
  void clause(Match match);

  void cell(Match match);
  void row(Match match);
  void key_value(Match /*match*/) { table_.by.push_back({.value = take_operand()}); }
  void key_shift(Match /*match*/) { table_.by.back().shift = take_operand(); }
  void across_key(Match match);
  void dash_meaning(Match match);
  void meant_word(Match match);
  void meaning(Match /*match*/) { meanings_.back().value = take_operand(); }
  void split_mark(Match match);
  void chart_path(Match match) { set_once(table_.from, "`from`", match); }
  void chart_heading(Match /*match*/) { table_.under = last_name; }
  void naming_caption(Match /*match*/) { naming_captions_.push_back(last_name); }
  void roster(Match match);

  void statement_target(Match /*match*/) { statement_.target = path_; }
  void statement_type(Match /*match*/) { statement_.type = take_type(); }
  void statement(Match match);

  void declared_name(Match match);
  void declared_cite(Match match) { set_cite(declaration_->words, match); }
  void declared_type(Match /*match*/) { declaration_->type = take_type(); }
  void declared_value(Match /*match*/) { declaration_->value = take_operand(); }
  void member(Match /*match*/) { declaration_->members.push_back(last_name); }
  void member_separator(Match match);
  void subject(Match /*match*/) { declaration_->about.push_back(path_); }
  void finding_code(Match match);
  void declaration(Match match);

  void target(Match /*match*/) { amendment_->target = path_; }
  void target_keys(Match match);
  void target_keyword(Match match);
  void amendment_cite(Match match) { set_cite(amendment_->words, match); }
  void amended_field(Match /*match*/) { amendment_->field_name = last_name; }
  void printed_text(Match match);
  void sheet_rows(Match match);
  void new_value(Match /*match*/) { amendment_->to = take_operand(); }
  void old_value(Match /*match*/) { amendment_->was = take_operand(); }
  void neighbour(Match match);
  void new_name(Match /*match*/) { amendment_->new_name = last_name; }
  void across(Match /*match*/) { amendment_->is_across = true; }
  void added_rows(Match /*match*/) { amendment_->rows = std::exchange(table_.rows, {}); }
  /// Around each reading of `add a.b: …`.
  void begin_reading();
  void keep_as_clause() { amendment_->clause = std::move(clauses_.front()); }
  void keep_as_field() { amendment_->field = std::move(slot_); }
  void drop_clause() { amendment_->clause.reset(); }

  void title(Match /*match*/) { header_->title = last_name.text; }
  void amended_path(Match /*match*/) { header_->amends.push_back(last_name); }
  void date(Match match);
  void header_cite(Match match) { set_cite(header_->words, match); }
  void use(Match /*match*/) { use_ = last_name; }
  void question(Match /*match*/) { questions_.push_back(last_name); }
  void group_opening(Match match);
  void group_closing(Match /*match*/) { closes_group_ = true; }

  File file;

private:
  std::string description_above(std::size_t offset) const;
  void set_cite(Words& words, Match match) const;
  void set_once(std::optional<Name>& name, std::string_view what, Match match) const;
  void require_first(bool is_said, std::string_view what, Match match) const;
  Cell trimmed_cell(Match match) const;
  void finish_header(Match match);
  void finish_amendment(Match match);

  // The work on `if` groups is in groups.cpp.
  /// Gives the item its group's condition, and says whether it can be kept. Throws a Refusal.
  bool fit_into_group(Match match);
  void close_group(Match match);
  void follow_braces(Match abandoned, const Cause& error);

  /// The `if` groups that are open. All but the first are errors, and so is one without a guard.
  struct OpenGroup {
    Group opening;
    Cause error;
  };
  std::vector<OpenGroup> groups_;
  bool closes_group_ = false;
  std::optional<Name> use_;
  std::vector<Name> questions_;
  bool is_first_item_ = true;
  std::optional<Header> header_;
  std::optional<Declaration> declaration_;
  std::optional<Amendment> amendment_;
  Path path_;
  Slot slot_;
  std::vector<Slot> slots_;
  /// The clause being read, after the groups around it.
  std::vector<Clause> clauses_;
  /// It also gathers the rows and the file of a roster or an amendment.
  Table table_;
  std::vector<Meaning> meanings_;
  std::vector<Name> naming_captions_;
  Row row_;
  Statement statement_;
};

}  // namespace adjutant::syntax
