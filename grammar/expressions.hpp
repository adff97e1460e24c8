#pragma once

// Expressions, from the tightest up, and types. One token decides each choice, and `must` follows it, so
// no action is ever undone.

#include "grammar/syntax.hpp"
#include "grammar/tokens.hpp"

namespace adjutant::grammar {

using syntax::Operator;

// clang-format off
template <Operator, class... Rules> struct op : seq<Rules...> {};

struct expression;
/// An expression without a `with`, which is the loosest operator.
struct plain_expression;

struct with_settings;
template <class Asked> struct asking : seq<Asked, opt<with_settings>> {};

struct truth_word : sor<word<"yes">, word<"no">, word<"allow">, word<"forbid">> {};
struct previous_word : word<"previous"> {};
struct question_mark : one<'?'> {};
struct name_operand : name {};
struct quoted_operand : quoted {};
struct number_end : not_at<name_letter> {};

struct in_word : key<"in"> {};
struct source;
struct filter : seq<key<"where">, must<expression>> {};
struct item_name : name_operand {};
struct mapping : seq<key<"for">, must<item_name, in_word, source>, opt<filter>> {};
struct setting : seq<at<name, equals>, name_operand, equals, must<plain_expression>> {};
/// What stands in any parentheses, or as an argument.
template <class First> struct comprehension : seq<First, opt<sor<mapping, filter>>> {};
struct inner : comprehension<expression> {};
struct argument : comprehension<asking<sor<setting, plain_expression>>> {};

template <class Item, class Close>
struct items_until : seq<opt<Item, star<comma, not_at<Close>, must<Item>>, opt<comma>>, must<Close>> {};
struct bracketed : seq<open_round, must<inner, close_round>> {};
struct list_operand : seq<open_square, items_until<inner, close_square>> {};
struct arguments : seq<open_round, items_until<argument, close_round>> {};
struct name_or_call : seq<name_operand, opt<arguments>> {};

struct primary : sor<token<dice_text>, token<number_text, must<number_end>>, name_or_call, token<truth_word>,
                     token<previous_word>, token<question_mark>, quoted_operand, bracketed, list_operand> {};
struct die_name_operand : token<die_name> {};
struct field_name : sor<name_operand, quoted_operand, die_name_operand> {};
struct postfix : seq<primary, star<dot, must<field_name>>> {};

template <class Sign, class Operand> struct prefixed : sor<seq<plus<Sign>, must<Operand>>, Operand> {};
template <class Operand, class Sign> struct chain : seq<Operand, star<Sign, must<Operand>>> {};

struct unary : prefixed<sor<op<Operator::plus, sign<'+'>>, op<Operator::minus, token<dash>>>, postfix> {};
struct product : chain<unary, sor<op<Operator::multiply, token<utf8::one<U'*', U'×'>>>,
                                  op<Operator::divide, token<utf8::one<U'/', U'÷'>>>, op<Operator::of, key<"of">>>> {};
struct sum : chain<product, sor<op<Operator::add, sign<'+'>>, op<Operator::subtract, token<dash>>>> {};
struct source : seq<sum, opt<op<Operator::range, dots>, must<sum>>> {};

struct comparator : sor<
    op<Operator::equal, equals>,
    op<Operator::not_equal, token<sor<string<'!', '='>, utf8::one<U'≠'>>>>,
    op<Operator::at_most, token<sor<string<'<', '='>, utf8::one<U'≤'>>>>,
    op<Operator::at_least, token<sor<string<'>', '='>, utf8::one<U'≥'>>>>,
    op<Operator::less, token<one<'<'>, not_at<one<'>'>>>>,
    op<Operator::greater, sign<'>'>>,
    op<Operator::is_not, key<"is">, key<"not">>,
    op<Operator::is, key<"is">>,
    op<Operator::not_in, key<"not">, key<"in">>,
    op<Operator::in, key<"in">>> {};
struct unchained : not_at<comparator> {};
struct comparison : seq<source, opt<comparator, must<source, unchained>>> {};
struct negation : prefixed<op<Operator::logical_not, key<"not">>, comparison> {};
struct conjunction : chain<negation, op<Operator::logical_and, key<"and">>> {};
struct disjunction : chain<conjunction, op<Operator::logical_or, key<"or">>> {};

struct then_word : key<"then"> {};
struct else_word : key<"else"> {};
/// A chain of `else if` is a loop, so that its length is not nesting.
struct conditional : seq<plus<key<"if">, must<expression, then_word, expression, else_word>>, must<plain_expression>> {};
struct plain_expression : sor<conditional, disjunction> {};

/// The word is not reserved, but nowhere else does a name follow it.
struct with_word : seq<key<"with">, at<name>> {};
struct with_target : seq<name_operand, star<dot, must<field_name>>> {};
struct with_equals : equals {};
struct with_end : not_at<with_word> {};
struct with_setting : seq<with_target, must<with_equals, plain_expression, with_end>> {};
struct with_settings : seq<with_word, with_setting, star<comma, at<name, star<dot, name>, equals>, with_setting>> {};
struct expression : asking<plain_expression> {};

struct whole_expression : seq<skip, must<inner, eof>> {};
struct whole_quantity : seq<quantity_text, eof> {};

struct type;
struct type_name : name {};
struct range_low : token<quantity_text> {};
struct range_high : token<quantity_text> {};
struct range_step : token<quantity_text> {};
struct list_bound : token<digits> {};
struct steps_of : seq<key<"steps">, key<"of">> {};
struct type_range : seq<range_low, must<dots, range_high>> {};
struct yes_no_type : seq<key<"yes">, sign<'/'>, key<"no">> {};
struct list_type : seq<key<"list">, key<"of">, must<type>, opt<key<"up">, key<"to">, must<list_bound>>> {};
struct pool_type : seq<key<"pool">, key<"of">, must<type>> {};
struct named_type : seq<sor<seq<type_name, opt<type_range>>, type_range>, opt<key<"in">, must<steps_of, range_step>>> {};
struct type : sor<yes_no_type, list_type, pool_type, named_type> {};
// clang-format on

}  // namespace adjutant::grammar
