#pragma once

// Ties each production to the builder's method for it.

#include <optional>
#include <tao/pegtl/contrib/limit_depth.hpp>

#include "base/source/limits.hpp"
#include "grammar/declarations.hpp"
#include "grammar/file_builder.hpp"

namespace adjutant::grammar {

using Build = syntax::FileBuilder;

template <auto Method>
struct calls {
  template <class Input>
  static void apply(const Input& in, Build& builder) {
    (builder.*Method)(builder.match(in.begin(), in.end()));
  }
};

template <class Rule>
struct action : nothing<Rule> {};

template <>
struct action<skip> {
  template <class Input>
  static void apply(const Input& in, Build& builder) {
    const auto begin = static_cast<std::size_t>(in.begin() - builder.text().data());
    if (!in.empty()) builder.skipped = {begin, begin + in.size()};
  }
};

template <Operator Op, class... Rules>
struct action<op<Op, Rules...>> {
  template <class Input>
  static void apply(const Input& in, Build& builder) {
    builder.push_operator(Op, builder.match(in.begin(), in.end()));
  }
};

template <auto Choice, Letters... Words>
struct action<says<Choice, Words...>> {
  static void apply0(Build& builder) { builder.choose(Choice); }
};

/// Tries both readings and keeps the longer, or both. If neither fits, it reports the error that got further.
template <>
struct action<clause_or_field> : maybe_nothing {
  template <class Rule, apply_mode A, rewind_mode M, template <class...> class Action,
            template <class...> class Control, class Input>
  static bool match(Input& in, Build& builder) {
    const auto start = in.iterator();
    std::optional<Refusal> error;
    const auto read = [&]<class Reading>(Reading) {
      in.iterator() = start;
      builder.begin_reading();
      try {
        return Control<seq<Reading, must<item_end>>>::template match<A, M, Action, Control>(in, builder);
      } catch (const Refusal& refusal) {
        const auto reach = [](const Refusal& of) { return of.diagnostics.front().place.span.begin; };
        if (!error || reach(refusal) > reach(*error)) error = refusal;
        return false;
      }
    };
    const bool is_clause = read(clause_rest{});
    if (is_clause) builder.keep_as_clause();
    const auto clause_end = in.iterator();
    const syntax::Match skipped = builder.skipped;
    if (read(field_rest{}) && (!is_clause || in.iterator() >= clause_end)) {
      builder.keep_as_field();
      if (in.iterator() > clause_end) builder.drop_clause();
      return true;
    }
    if (!is_clause) throw Refusal(error->diagnostics);
    in.iterator() = clause_end;
    builder.skipped = skipped;
    return true;
  }
};

using nesting_limit = limit_depth<limits::nesting>;

// clang-format off
template <> struct action<plain_expression> : nesting_limit {};
template <> struct action<type> : nesting_limit {};
template <> struct action<group> : nesting_limit {};
template <> struct action<comment> : calls<&Build::comment> {};
template <> struct action<name_text> : calls<&Build::name> {};
template <> struct action<die_name> : calls<&Build::name> {};
template <> struct action<quoted_letters> : calls<&Build::quoted> {};
template <> struct action<open_round> : calls<&Build::open_bracket> {};
template <> struct action<open_square> : calls<&Build::open_bracket> {};
template <> struct action<open_curly> : calls<&Build::open_bracket> {};
template <> struct action<close_round> : calls<&Build::close_bracket> {};
template <> struct action<close_square> : calls<&Build::close_bracket> {};
template <> struct action<close_curly> : calls<&Build::close_bracket> {};

template <> struct action<name_operand> : calls<&Build::name_operand> {};
template <> struct action<die_name_operand> : calls<&Build::name_operand> {};
template <> struct action<item_name> : calls<&Build::name_operand> {};
template <> struct action<quoted_operand> : calls<&Build::quoted_operand> {};
template <> struct action<truth_word> : calls<&Build::truth> {};
template <> struct action<previous_word> : calls<&Build::previous> {};
template <> struct action<question_mark> : calls<&Build::not_given> {};
template <> struct action<number_text> : calls<&Build::number> {};
template <> struct action<dice_text> : calls<&Build::dice> {};
template <> struct action<mapping> : calls<&Build::mapping> {};
template <> struct action<setting> : calls<&Build::setting> {};
template <> struct action<inner> : calls<&Build::comprehension> {};
template <> struct action<argument> : calls<&Build::comprehension> {};
template <> struct action<bracketed> : calls<&Build::bracketed> {};
template <> struct action<list_operand> : calls<&Build::list> {};
template <> struct action<arguments> : calls<&Build::arguments> {};
template <> struct action<name_or_call> : calls<&Build::name_or_call> {};
template <> struct action<postfix> : calls<&Build::fields> {};
template <> struct action<unary> : calls<&Build::prefixed> {};
template <> struct action<negation> : calls<&Build::prefixed> {};
template <> struct action<product> : calls<&Build::chain> {};
template <> struct action<sum> : calls<&Build::chain> {};
template <> struct action<source> : calls<&Build::chain> {};
template <> struct action<comparison> : calls<&Build::chain> {};
template <> struct action<conjunction> : calls<&Build::chain> {};
template <> struct action<disjunction> : calls<&Build::chain> {};
template <> struct action<with_target> : calls<&Build::fields> {};
template <> struct action<expression> : calls<&Build::with> {};
template <class Asked> struct action<asking<Asked>> : calls<&Build::with> {};
template <> struct action<conditional> : calls<&Build::conditional> {};

template <> struct action<type_name> : calls<&Build::type_name> {};
template <> struct action<range_low> : calls<&Build::range_low> {};
template <> struct action<range_high> : calls<&Build::range_high> {};
template <> struct action<range_step> : calls<&Build::range_step> {};
template <> struct action<list_bound> : calls<&Build::list_bound> {};
template <> struct action<yes_no_type> : calls<&Build::yes_no_type> {};
template <> struct action<named_type> : calls<&Build::named_type> {};
template <> struct action<list_type> : calls<&Build::list_type> {};
template <> struct action<pool_type> : calls<&Build::pool_type> {};

template <> struct action<path_start> : calls<&Build::path_start> {};
template <> struct action<path_part> : calls<&Build::path_part> {};
template <> struct action<slot_name> : calls<&Build::slot_name> {};
template <> struct action<slot_default> : calls<&Build::slot_default> {};
template <> struct action<slot_cite> : calls<&Build::slot_cite> {};
template <> struct action<slot_rest> : calls<&Build::slot_rest> {};
template <> struct action<slot> : calls<&Build::slot> {};
template <> struct action<parameters> : calls<&Build::parameters> {};
template <> struct action<fields> : calls<&Build::record_fields> {};
template <> struct action<clause_name> : calls<&Build::clause_name> {};
template <> struct action<amount> : calls<&Build::amount> {};
template <> struct action<condition> : calls<&Build::condition> {};
template <> struct action<otherwise> : calls<&Build::otherwise> {};
template <> struct action<overridden> : calls<&Build::overridden> {};
template <> struct action<waived> : calls<&Build::waived> {};
template <> struct action<waiver> : calls<&Build::waiver> {};
template <> struct action<clause_cite> : calls<&Build::clause_cite> {};
template <> struct action<clause> : calls<&Build::clause> {};

template <> struct action<first_cell> : calls<&Build::cell> {};
template <> struct action<cell> : calls<&Build::cell> {};
template <> struct action<row> : calls<&Build::row> {};
template <> struct action<key_value> : calls<&Build::key_value> {};
template <> struct action<key_shift> : calls<&Build::key_shift> {};
template <> struct action<across_key> : calls<&Build::across_key> {};
template <> struct action<dash_meaning> : calls<&Build::dash_meaning> {};
template <> struct action<meant_word> : calls<&Build::meant_word> {};
template <> struct action<meaning> : calls<&Build::meaning> {};
template <> struct action<split_mark> : calls<&Build::split_mark> {};
template <> struct action<chart_path> : calls<&Build::chart_path> {};
template <> struct action<chart_heading> : calls<&Build::chart_heading> {};
template <> struct action<column> : calls<&Build::column> {};
template <> struct action<field_rest> : calls<&Build::slot_rest> {};
template <> struct action<roster_field> : calls<&Build::slot> {};
template <> struct action<naming_caption> : calls<&Build::naming_caption> {};
template <> struct action<roster> : calls<&Build::roster> {};
template <> struct action<statement_target> : calls<&Build::statement_target> {};
template <> struct action<statement_type> : calls<&Build::statement_type> {};
template <> struct action<assignment> : calls<&Build::statement> {};
template <> struct action<test> : calls<&Build::statement> {};

template <> struct action<declared_name> : calls<&Build::declared_name> {};
template <> struct action<declared_cite> : calls<&Build::declared_cite> {};
template <> struct action<declared_type> : calls<&Build::declared_type> {};
template <> struct action<declared_value> : calls<&Build::declared_value> {};
template <> struct action<member> : calls<&Build::member> {};
template <> struct action<member_separator> : calls<&Build::member_separator> {};
template <> struct action<subject> : calls<&Build::subject> {};
template <> struct action<finding_code> : calls<&Build::finding_code> {};
template <> struct action<declaration> : calls<&Build::declaration> {};

template <> struct action<target> : calls<&Build::target> {};
template <> struct action<target_keys> : calls<&Build::target_keys> {};
template <> struct action<target_keyword> : calls<&Build::target_keyword> {};
template <> struct action<amendment_cite> : calls<&Build::amendment_cite> {};
template <> struct action<new_value> : calls<&Build::new_value> {};
template <> struct action<old_value> : calls<&Build::old_value> {};
template <> struct action<amended_field> : calls<&Build::amended_field> {};
template <> struct action<printed_text> : calls<&Build::printed_text> {};
template <> struct action<new_cell> : calls<&Build::new_value> {};
template <> struct action<old_cell> : calls<&Build::old_value> {};
template <> struct action<sheet_rows> : calls<&Build::sheet_rows> {};
template <> struct action<neighbour> : calls<&Build::neighbour> {};
template <> struct action<new_name> : calls<&Build::new_name> {};
template <> struct action<across> : calls<&Build::across> {};
template <> struct action<added_rows> : calls<&Build::added_rows> {};

template <> struct action<title> : calls<&Build::title> {};
template <> struct action<amended_path> : calls<&Build::amended_path> {};
template <> struct action<date> : calls<&Build::date> {};
template <> struct action<header_cite> : calls<&Build::header_cite> {};
template <> struct action<use> : calls<&Build::use> {};
template <> struct action<question> : calls<&Build::question> {};
template <> struct action<group_opening> : calls<&Build::group_opening> {};
template <> struct action<group_closing> : calls<&Build::group_closing> {};
template <> struct action<item> : calls<&Build::item> {};
// clang-format on

}  // namespace adjutant::grammar
