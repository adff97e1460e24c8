#pragma once

// A message for each production that the grammar demands with `must`. One that lacks it does not compile.

#include "grammar/complaints.hpp"
#include "grammar/declarations.hpp"

namespace adjutant::grammar {

using syntax::Wanted;
using Is = Wanted::Sort;

// clang-format off
template <class Rule> inline constexpr Wanted wanted{};

inline constexpr Wanted a_value{"a value", Is::operand};
template <> inline constexpr Wanted wanted<expression> = a_value;
template <> inline constexpr Wanted wanted<plain_expression> = a_value;
template <> inline constexpr Wanted wanted<inner> = a_value;
template <> inline constexpr Wanted wanted<argument> = a_value;
template <> inline constexpr Wanted wanted<postfix> = a_value;
template <> inline constexpr Wanted wanted<unary> = a_value;
template <> inline constexpr Wanted wanted<product> = a_value;
template <> inline constexpr Wanted wanted<sum> = a_value;
template <> inline constexpr Wanted wanted<source> = a_value;
template <> inline constexpr Wanted wanted<comparison>{"a condition", Is::operand};
template <> inline constexpr Wanted wanted<negation>{"a condition", Is::operand};
template <> inline constexpr Wanted wanted<conjunction>{"a condition", Is::operand};
template <> inline constexpr Wanted wanted<amount>{"the clause's amount", Is::operand, "For example: `wall: -2 when behind_wall`."};
template <> inline constexpr Wanted wanted<key_value>{"what the table is looked up by", Is::operand};
template <> inline constexpr Wanted wanted<unchained>{"Comparisons do not chain.", Is::sentence, "Write `10 < men and men < 20`, or `men in 11..19`."};
template <> inline constexpr Wanted wanted<number_end>{"I cannot read this as part of a number.", Is::sentence,
    "The measures are `\"`, `inches`, `cm`, `paces` and `%`. Multiply with `*`. A member that starts with a digit needs quotes."};
template <> inline constexpr Wanted wanted<then_word>{"`then`", Is::thing, "Write `if … then … else …`."};
template <> inline constexpr Wanted wanted<else_word>{"`else`", Is::thing, "Every `if` says what happens otherwise, too."};
template <> inline constexpr Wanted wanted<with_equals>{"`=`", Is::thing, "For example: `needed with cover = wall, moved = yes`."};
template <> inline constexpr Wanted wanted<with_end>{"A second `with` needs parentheses, to show what it belongs to.", Is::sentence,
    "For several settings, write `q with a = 1, b = 2`. For a `with` in a value, write `q with a = (r with b = 2)`."};
template <> inline constexpr Wanted wanted<in_word>{"`in`"};
template <> inline constexpr Wanted wanted<item_name>{"a name for each item", Is::name};
template <> inline constexpr Wanted wanted<field_name>{"the name of a field or member", Is::name, "A decimal point needs a digit after it."};
template <> inline constexpr Wanted wanted<eof>{"an operator, or nothing more,"};

template <> inline constexpr Wanted wanted<colon>{"`:`", Is::thing, "A name is one word: join its parts with `_`."};
template <> inline constexpr Wanted wanted<equals>{"`=`"};
template <> inline constexpr Wanted wanted<close_round>{"`)`", Is::closing};
template <> inline constexpr Wanted wanted<close_square>{"`,` or `]`", Is::closing};
template <> inline constexpr Wanted wanted<open_curly>{"`{`"};
template <> inline constexpr Wanted wanted<close_curly>{"a name and `:`, or the closing `}`,", Is::closing};
template <> inline constexpr Wanted wanted<end_quote>{"This quoted text is not closed on its line.", Is::sentence, "End it with `\"`."};
template <> inline constexpr Wanted wanted<cite_text>{"the cite, in quotes,", Is::thing, "For example: `cite \"2.14\"`."};
template <> inline constexpr Wanted wanted<path_part>{"a name", Is::name};

inline constexpr std::string_view some_types = "For example: `yes/no`, `1..40`, `inches 0..72`, or the name of a kind.";
template <> inline constexpr Wanted wanted<type>{"a type", Is::thing, some_types};
template <> inline constexpr Wanted wanted<declared_type>{"`:` and a type", Is::thing, some_types};
template <> inline constexpr Wanted wanted<dots>{"`..`", Is::thing, "A range is written `1..40`."};
template <> inline constexpr Wanted wanted<range_high>{"the highest number of the range"};
template <> inline constexpr Wanted wanted<steps_of>{"`steps of`", Is::thing, "For example: `inches 0..72 in steps of 1/2`."};
template <> inline constexpr Wanted wanted<range_step>{"the size of a step"};
template <> inline constexpr Wanted wanted<list_bound>{"the most items that the list can hold"};

template <> inline constexpr Wanted wanted<declared_name>{"a name", Is::name};
template <> inline constexpr Wanted wanted<slot>{"the name of a parameter", Is::name};
template <> inline constexpr Wanted wanted<member>{"a member", Is::name};
template <> inline constexpr Wanted wanted<overridden>{"the clause that this one overrides", Is::name};
template <> inline constexpr Wanted wanted<waived_when>{"`when`", Is::thing,
    "A waiver says when it applies: `led: waives raw when led`. To drop a clause for good, `remove` it."};
template <> inline constexpr Wanted wanted<question>{"the name of a rule that players ask for", Is::name};
template <> inline constexpr Wanted wanted<group_brace>{"`{` and the amendments that apply", Is::thing,
    "For example: `if canister { change reach to 6 }`."};
template <> inline constexpr Wanted wanted<clause_list>{"`{` and the group's clauses"};
template <> inline constexpr Wanted wanted<body>{"`=` and a value, or `{` and clauses,", Is::thing, "A name is one word: join its parts with `_`."};
template <> inline constexpr Wanted wanted<block>{"`{` and clauses"};
template <> inline constexpr Wanted wanted<by_word>{"`by`", Is::thing, "For example: `table losses: whole by score shifted by cover {`."};
template <> inline constexpr Wanted wanted<table_keys> = wanted<by_word>;
template <> inline constexpr Wanted wanted<split_mark>{"the mark that parts a cell, in quotes,", Is::thing, "For example: `split by \"/\"`."};
template <> inline constexpr Wanted wanted<chart_heading>{"a heading of the page, in quotes,"};
template <> inline constexpr Wanted wanted<naming_caption>{"the caption of the column that names the members, in quotes,", Is::thing,
    "For example: `roster Unit by \"Name\" from \"units.csv\" {`."};
template <> inline constexpr Wanted wanted<roster_end>{"a field, a row, or the closing `}`,", Is::closing,
    "The fields come first, as in `points: whole column \"Pts\"`, and then any rows."};
template <> inline constexpr Wanted wanted<amended_field>{"the name of a field", Is::name};
template <> inline constexpr Wanted wanted<means_word>{"`means`"};
template <> inline constexpr Wanted wanted<direction>{"`down` or `up`"};
template <> inline constexpr Wanted wanted<table_body>{"`{` and rows, or `from` and a chart,"};
template <> inline constexpr Wanted wanted<rows_end>{"a row, or the closing `}`,", Is::closing, "Each row is one line, and starts with `|`."};
template <> inline constexpr Wanted wanted<file_path>{"a file's name, in quotes,"};
template <> inline constexpr Wanted wanted<chart_path> = wanted<file_path>;
template <> inline constexpr Wanted wanted<amended_path> = wanted<file_path>;
template <> inline constexpr Wanted wanted<statement_target>{"a name", Is::name};
template <> inline constexpr Wanted wanted<procedure_end>{"`start`, `until`, `let`, `next` or the closing `}`", Is::closing};
template <> inline constexpr Wanted wanted<example_end>{"`given`, `expect` or the closing `}`", Is::closing};
template <> inline constexpr Wanted wanted<subject>{"the rule that the note is about", Is::name};
template <> inline constexpr Wanted wanted<finding_code>{"the code of a finding", Is::thing, "For example: `accept gap in move_dice`."};

template <> inline constexpr Wanted wanted<target>{"the name of what is amended", Is::name};
template <> inline constexpr Wanted wanted<keys_end>{"`]`"};
template <> inline constexpr Wanted wanted<to_word>{"`to`", Is::thing, "For example: `change melee.wall to -1 was -2`."};
template <> inline constexpr Wanted wanted<added_rows>{"`{` and a table's rows", Is::thing,
    "To change one value, write `change melee.wall to -1 cite \"Q7\"`."};
template <> inline constexpr Wanted wanted<replacement>{"a whole declaration, or the id of a clause,", Is::thing,
    "For example: `replace value reach = 15\"`, or `replace melee.wall: -1 when behind_wall`."};
template <> inline constexpr Wanted wanted<neighbour>{"a member, or keys in square brackets,"};
template <> inline constexpr Wanted wanted<renamed_to>{"`to`", Is::thing,
    "For example: `rename melee.wall to works`, or `rename Unit.\"Old Guard\" to Grenadiers`."};
template <> inline constexpr Wanted wanted<new_name>{"the new name", Is::name};
template <> inline constexpr Wanted wanted<new_name_end>{"The new name is the last part alone.", Is::sentence,
    "For example: `rename Unit.men to figures`. A rename cannot move anything."};
template <> inline constexpr Wanted wanted<not_a_declaration>{"`add` is for a new part of something that exists.", Is::sentence,
    "To declare something new, leave `add` out."};
template <> inline constexpr Wanted wanted<title>{"a title, in quotes,"};
template <> inline constexpr Wanted wanted<date>{"a date such as 2016-05-21"};
template <> inline constexpr Wanted wanted<any_item>{"a declaration or an amendment", Is::item,
    "A line starts with a word such as `fact`, `value`, `table` or `change`. Prose goes after `#`."};
template <> inline constexpr Wanted wanted<item_end>{"the line to end"};
// clang-format on

}  // namespace adjutant::grammar
