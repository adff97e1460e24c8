#pragma once

// Declarations, amendments and the opening of a file.

#include "grammar/expressions.hpp"

namespace adjutant::grammar {

using syntax::Keyword;
using Verb = syntax::Statement::Verb;
using Grouping = syntax::Clause::Grouping;
using KeyReading = syntax::Key::Reading;
using Amending = syntax::Amendment::Verb;
using Side = syntax::Amendment::Side;
using Sort = syntax::Header::Sort;
using syntax::Styled;

// clang-format off
/// Words that choose one of a few things, such as a declaration's keyword.
template <auto Choice, Letters... Words> struct says : seq<key<Words>...> {};

struct cite_text : quoted {};
struct cite : seq<key<"cite">, must<cite_text>> {};
struct member_name : sor<name, quoted, token<die_name>> {};
struct path_part : member_name {};
struct path_start : name {};
struct path : seq<path_start, star<dot, must<path_part>>> {};

struct slot_name : name {};
struct slot_default : seq<equals, must<expression>> {};
struct slot_cite : cite {};
struct slot_rest : seq<must<colon, type>, opt<slot_default>, opt<slot_cite>> {};
struct slot : seq<slot_name, slot_rest> {};
struct parameters : seq<open_round, items_until<slot, close_round>> {};
struct fields : seq<must<open_curly>, star<slot, opt<comma>>, must<close_curly>> {};

struct clause;
struct clause_name : name {};
struct amount : seq<expression> {};
struct condition : seq<key<"when">, must<expression>> {};
struct otherwise : seq<key<"otherwise">, not_at<colon>> {};
struct overridden : path {};
struct overriding : seq<key<"overrides">, must<overridden>, star<comma, at<name>, not_at<name, colon>, overridden>> {};
struct clause_cite : cite {};
struct clause_list : seq<open_curly, star<clause, opt<comma>>, must<close_curly>> {};
struct group : seq<at<name, key<"of">, sor<one<'{'>, word<"cite">>>,
                   sor<says<Grouping::lowest, "lowest", "of">, says<Grouping::highest, "highest", "of">>,
                   opt<clause_cite>, must<clause_list>> {};
struct waived : path {};
struct waived_when : at<key<"when">> {};
/// `waives` is an amount like any other name, unless the names of clauses follow it.
struct starts_waiver : at<sor<seq<key<"waives">, list<path, comma>, waived_when>,
                              seq<word<"waives">, plus<gap>, not_at<sor<word<"otherwise">, declaring_word, amending_word>>,
                                  name, not_at<colon>>>> {};
struct waiver : seq<starts_waiver, key<"waives">, list<waived, comma>, must<waived_when>,
                    star<sor<condition, overriding, clause_cite>>> {};
struct clause_rest : seq<must<colon>, sor<group, waiver, seq<must<amount>, star<sor<condition, otherwise, overriding, clause_cite>>>>> {};
struct clause : seq<clause_name, clause_rest> {};

struct quoted_cell : seq<gaps, quote_mark, star<not_at<quote_mark>, not_one<'\n'>>, quote_mark, at<gaps, one<'|'>>> {};
struct first_cell : sor<seq<quoted_cell, gaps>, star<not_one<'|', '\n'>>> {};
struct cell : sor<seq<quoted_cell, gaps>, star<not_one<'|', '\n', '#', '}'>>> {};
struct row_end : at<gaps, sor<one<'\n', '#', '}'>, eof>> {};
struct row : token<one<'|'>, first_cell, star<one<'|'>, not_at<row_end>, cell>, opt<one<'|'>>> {};
struct rows_end : close_curly {};
struct rows : seq<open_curly, star<row>, must<rows_end>> {};

struct key_value : seq<expression> {};
struct by_word : key<"by"> {};
struct means_word : key<"means"> {};
struct direction : sor<says<KeyReading::rounded_down, "down">, says<KeyReading::rounded_up, "up">> {};
struct key_reading : sor<seq<key<"rounded">, must<direction>>, says<KeyReading::as_odds, "as", "odds">> {};
struct key_shift : seq<key<"shifted">, must<by_word, expression>> {};
struct table_key : seq<must<key_value>, opt<key_reading>, opt<key_shift>> {};
struct across_key : seq<key<"across">, table_key> {};
struct dash_meaning : seq<key<"dash">, must<means_word, expression>> {};
struct meant_word : quoted {};
struct meaning : seq<opt<comma>, meant_word, must<means_word, expression>> {};
struct split_mark : quoted {};
struct splitting : seq<key<"split">, must<by_word, split_mark>> {};
struct next_key : seq<comma, not_at<sor<quoted, key<"dash">>, means_word>, table_key> {};
struct table_keys : sor<seq<by_word, table_key, star<next_key>, opt<across_key>>, across_key> {};
struct file_path : quoted {};
struct chart_path : file_path {};
struct chart_heading : quoted {};
struct chart : seq<key<"from">, must<chart_path>, opt<key<"under">, must<chart_heading>>> {};

struct column : seq<key<"column">, quoted> {};
struct field_rest : seq<must<colon, type>, star<sor<slot_default, column, meaning, slot_cite>>> {};
struct roster_field : seq<slot_name, field_rest> {};
struct naming_caption : quoted {};
struct roster_end : close_curly {};

struct statement_target : path {};
struct statement_type : seq<colon, must<type>> {};
struct assignment : seq<must<statement_target>, opt<statement_type>, must<equals, expression>> {};
struct test : must<expression> {};
struct procedure_line : sor<
    seq<sor<says<Verb::start, "start">, says<Verb::let, "let">, says<Verb::next, "next">>, assignment>,
    seq<says<Verb::until, "until">, test>> {};
struct example_line : sor<seq<says<Verb::given, "given">, assignment, star<comma, assignment>>,
                          seq<says<Verb::expect, "expect">, test>> {};
struct procedure_end : close_curly {};
struct example_end : close_curly {};

struct declared_name : token<free_word> {};
struct declared_cite : cite {};
struct declared_type : seq<colon, must<type>> {};
struct declared_value : must<expression> {};
struct one_line : seq<equals, declared_value, opt<declared_cite>> {};
struct block : seq<opt<declared_cite>, clause_list> {};
struct body : sor<one_line, block> {};
struct table_body : sor<seq<chart, opt<declared_cite>>, rows> {};
struct member : member_name {};
struct member_separator : sor<sign<'|'>, sign<'<'>> {};
struct subject : path {};
struct finding_code : token<plus<sor<alpha, dash>>> {};

struct kind : seq<sor<says<Keyword::kind, "kind">, says<Styled::sequence, "sequence">>, must<declared_name, equals, member>,
                  star<member_separator, must<member>>, opt<declared_cite>> {};
struct record : seq<says<Keyword::record, "record">, must<declared_name>, opt<declared_cite>, fields> {};
struct roster : seq<says<Keyword::roster, "roster">, must<declared_name>,
                    star<sor<seq<by_word, list<must<naming_caption>, comma>>, chart, declared_cite>>,
                    must<open_curly>, star<roster_field, opt<comma>>, star<row>, must<roster_end>> {};
struct fact : seq<sor<says<Keyword::fact, "fact">, says<Keyword::option, "option">>,
                  must<declared_name, declared_type>, opt<equals, declared_value>, opt<declared_cite>> {};
struct value : seq<sor<says<Keyword::value, "value">, says<Keyword::roll, "roll">, says<Keyword::action, "action">>,
                   must<declared_name>, opt<parameters>, opt<declared_type>, must<body>> {};
struct modifiers : seq<sor<says<Keyword::modifiers, "modifiers">, says<Keyword::multipliers, "multipliers">>,
                       must<declared_name>, opt<parameters>, opt<declared_type>, must<block>> {};
struct table : seq<says<Keyword::table, "table">, must<declared_name>, opt<parameters>, must<declared_type, table_keys>,
                   star<sor<seq<opt<comma>, dash_meaning>, meaning, splitting, declared_cite>>, must<table_body>> {};
struct procedure : seq<says<Keyword::procedure, "procedure">, must<declared_name>, opt<parameters>,
                       opt<declared_cite>, must<open_curly>, star<procedure_line>, must<procedure_end>> {};
struct assertion : seq<sor<says<Keyword::assume, "assume">, says<Keyword::claim, "claim">>, must<declared_name>,
                       opt<parameters>, must<colon>, declared_value, opt<declared_cite>> {};
struct example : seq<sor<says<Keyword::example, "example">, says<Styled::standing_example, "standing", "example">>,
                     must<declared_name>, opt<declared_cite>,
                     must<open_curly>, star<example_line>, must<example_end>> {};
struct note : seq<says<Keyword::note, "note">, must<declared_name>,
                  opt<key<"about">, list<must<subject>, comma>>, opt<declared_cite>> {};
struct accept : seq<says<Keyword::accept, "accept">, must<finding_code, in_word, declared_name>, opt<declared_cite>> {};
struct declaration : sor<kind, roster, record, fact, value, modifiers, table, procedure, assertion, example, note, accept> {};

/// What may follow a declaration or an amendment.
struct item_end : at<sor<eof, first_on_line, declaring_word, amending_word, later_word, one<'}'>>> {};
/// The rest of `add a.b: …`, which may read both as a clause and as a field.
struct clause_or_field : sor<clause_rest, field_rest> {};

struct target : path {};
struct target_keys : star<not_one<']', '\n'>> {};
struct keys_end : sign<']'> {};
struct keys : seq<one<'['>, target_keys, must<keys_end>> {};
struct amendment_cite : cite {};
struct to_word : key<"to"> {};
struct amended_field : name {};
struct value_end : at<sor<eof, one<'}'>, word<"was">, word<"cite">, word<"if">, plain_start,
                          seq<sor<declaring_word, amending_word, later_word>, plus<gap>, not_at<follows_operand>, free_word>>> {};
/// What a cell can hold and an expression cannot: `-`, `3+`, `×2`, `2D6"`.
struct printed_text : sor<dash, seq<digits, one<'+'>>, seq<utf8::one<U'×'>, quantity_text>, seq<dice_text, measure>> {};
struct cell_value : sor<seq<at<token<printed_text>, value_end>, token<printed_text>>, must<expression>> {};
struct new_value : must<expression> {};
struct old_value : must<expression> {};
struct new_cell : cell_value {};
struct old_cell : cell_value {};
struct changed_cell : seq<keys, opt<dot, must<amended_field>>, must<to_word>, new_cell, opt<key<"was">, old_cell>, opt<amendment_cite>> {};
struct sheet_rows : seq<chart, opt<amendment_cite>> {};
struct across : key<"across"> {};
struct added_rows : rows {};
struct changed_rows : seq<at<sor<one<'{'>, word<"cite">, word<"across">>>, opt<across>, opt<amendment_cite>,
                          must<added_rows>, opt<amendment_cite>> {};
struct changed_value : seq<must<to_word>, new_value, opt<key<"was">, old_value>, opt<amendment_cite>> {};
struct change : seq<sor<says<Amending::change_condition, "change", "condition", "of">,
                        says<Amending::change_cite, "change", "cite", "of">, says<Amending::change, "change">>,
                    must<target>, sor<sheet_rows, changed_rows, changed_cell, changed_value>> {};
struct redescribe : seq<says<Amending::change_description, "change", "description", "of">, must<target>, opt<amendment_cite>> {};
struct replaced_part : seq<at<name, dot>, target, clause_or_field> {};
struct replacement : sor<replaced_part, declaration> {};
struct replace : seq<says<Amending::replace, "replace">, must<replacement>> {};
struct neighbour : sor<keys, member_name> {};
struct beside : seq<sor<says<Side::before, "before">, says<Side::after, "after">>, must<neighbour>> {};
struct not_a_declaration : not_at<declaring_word, plus<gap>, not_at<sor<word<"across">, word<"before">, word<"after">>>, free_word> {};
struct add : seq<says<Amending::add, "add">, must<not_a_declaration, target>, sor<
    seq<at<colon>, clause_or_field>, sheet_rows,
    seq<opt<across>, opt<beside>, opt<across>, opt<amendment_cite>, opt<added_rows, opt<amendment_cite>>>>> {};
struct target_keyword : sor<declaring_word, word<"note">, seq<word<"sequence">, not_at<gaps, sor<declaring_word, amending_word>>>> {};
struct remove : seq<says<Amending::remove, "remove">, opt<at<target_keyword, plus<gap>, free_word>, target_keyword, skip>,
                    must<target>, opt<keys>, opt<amendment_cite>> {};
struct renamed_to : key<"to"> {};
struct new_name : member_name {};
struct new_name_end : not_at<dot> {};
struct rename : seq<says<Amending::rename, "rename">,
                    opt<at<target_keyword, plus<gap>, free_word, plus<gap>, word<"to">>, target_keyword, skip>,
                    must<target, renamed_to, new_name, new_name_end>, opt<amendment_cite>> {};
struct amendment : sor<redescribe, change, replace, add, remove, rename> {};

struct title : quoted {};
struct amended_path : file_path {};
struct amends : seq<key<"amends">, list<must<amended_path>, comma>> {};
struct date : token<rep<4, digit>, dash, rep<2, digit>, dash, rep<2, digit>> {};
struct header_cite : cite {};
struct header : seq<sor<says<Sort::ruleset, "ruleset">, says<Sort::errata, "errata">, says<Sort::variant, "variant">>,
                    must<title>, star<sor<amends, seq<key<"dated">, must<date>>, header_cite>>> {};
struct use : seq<key<"use">, must<file_path>> {};

struct question : name {};
struct questions : seq<key<"questions">, list<must<question>, comma>> {};
/// What stands inside an `if` group are items like any other.
struct group_brace : sign<'{'> {};
struct group_opening : seq<key<"if">, must<expression, group_brace>> {};
struct group_closing : sign<'}'> {};

struct any_item : sor<declaration, amendment, use, header, questions, group_closing> {};
/// A file is `skip` and then items, which are parsed one at a time so that an error costs only its own.
struct item : sor<group_opening, must<any_item, item_end>> {};
// clang-format on

}  // namespace adjutant::grammar
