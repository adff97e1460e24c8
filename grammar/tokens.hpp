#pragma once

// The grammar's words, numbers and signs. A token takes the space after it. Each sign also has the forms
// that a word processor turns it into.

#include <algorithm>
#include <string_view>
#include <tao/pegtl.hpp>

#include "base/source/keywords.hpp"
#include "base/source/text.hpp"

namespace adjutant::grammar {

using namespace tao::pegtl;

// clang-format off
struct gap : sor<one<' ', '\t'>, utf8::one<U'\u00A0', U'\u2007', U'\u2009', U'\u202F'>> {};
struct gaps : star<gap> {};
struct comment : seq<one<'#'>, star<not_one<'\n'>>> {};
struct invisible : utf8::one<U'\f', U'\v', U'\u200B', U'\u2028', U'\u2029', U'\uFEFF'> {};
struct skip : star<sor<one<' ', '\n'>, gap, comment, invisible>> {};
template <class... Rules> struct token : seq<Rules..., skip> {};
// clang-format on

template <bool (*Fits)(char32_t)>
struct character : any {
  template <class Input>
  static bool match(Input& in) {
    const auto next = tao::pegtl::internal::peek_utf8::peek(in);
    if (!next || !Fits(next.data)) return false;
    in.bump_in_this_line(next.size);
    return true;
  }
};

struct name_letter : character<continues_name> {};
struct any_word : seq<character<starts_name>, star<name_letter>> {};

template <std::size_t Size>
struct Letters {
  constexpr Letters(const char (&letters)[Size]) { std::copy_n(letters, Size, text); }
  char text[Size]{};
};

/// A whole word, in any letter case.
template <Letters Word>
struct word : any {
  static_assert(std::any_of(keywords.begin(), keywords.end(),
                            [](const LanguageWord& known) { return known.text == Word.text; }),
                "add this word to base/source/keywords.hpp");

  template <class Input>
  static bool match(Input& in) {
    constexpr std::string_view wanted = Word.text;
    const auto same = [](char lower, char typed) { return lower == (typed | 0x20); };
    if (in.size() < wanted.size() || !std::equal(wanted.begin(), wanted.end(), in.current(), same))
      return false;
    auto rewind = in.template mark<rewind_mode::required>();
    in.bump_in_this_line(wanted.size());
    return rewind(!name_letter::match(in));
  }
};

/// A word that is neither reserved nor a die.
struct free_word : any {
  template <class Input>
  static bool match(Input& in) {
    auto rewind = in.template mark<rewind_mode::required>();
    const char* begin = in.current();
    const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; };
    do {
      const char* other = std::find_if_not(in.current(), in.end(), is_plain);
      in.bump_in_this_line(static_cast<std::size_t>(other - in.current()));
    } while (name_letter::match(in));
    return rewind(is_name(std::string_view(begin, static_cast<std::size_t>(in.current() - begin))));
  }
};

/// Only spaces come before this place on its line.
struct first_on_line : success {
  template <class Input>
  static bool match(Input& in) {
    const char* at = in.current();
    while (at != in.begin() && (at[-1] == ' ' || at[-1] == '\t')) --at;
    return at == in.begin() || at[-1] == '\n';
  }
};

// clang-format off
template <Letters Word> struct key : token<word<Word>> {};
template <char Sign> struct sign : token<one<Sign>> {};

struct dash : utf8::one<U'-', U'−', U'–', U'—', U'\u2010', U'\u2011'> {};
struct quote_mark : utf8::one<U'"', U'“', U'”', U'„'> {};
struct dots : token<sor<seq<two<'.'>, opt<one<'.'>>>, utf8::one<U'…'>>> {};
struct dot : token<one<'.'>, not_at<one<'.'>>> {};
struct colon : sign<':'> {};
struct comma : sign<','> {};
struct equals : token<one<'='>, not_at<one<'=', '<', '>'>>> {};
struct open_round : sign<'('> {};
struct close_round : sign<')'> {};
struct open_square : sign<'['> {};
struct close_square : sign<']'> {};
struct open_curly : sign<'{'> {};
struct close_curly : sign<'}'> {};

// Line breaks do not end a declaration, but one that plainly starts is not taken for a name in an
// unfinished one above it. Parsing also goes on at such a line after an error.
struct declaring_word : sor<word<"kind">, word<"roster">, word<"record">, word<"fact">, word<"option">, word<"value">,
                            word<"roll">, word<"action">, word<"modifiers">, word<"multipliers">,
                            word<"table">, word<"procedure">, word<"assume">, word<"claim">, word<"example">> {};
struct amending_word : sor<word<"change">, word<"replace">, word<"add">, word<"remove">, word<"note">,
                           word<"accept">, word<"use">> {};
struct follows_operand : sor<word<"across">, word<"rounded">, word<"as">, word<"shifted">, word<"dash">,
                             word<"from">, word<"otherwise">, word<"was">> {};
struct plain_start : seq<first_on_line, sor<
    seq<declaring_word, plus<gap>, not_at<follows_operand>, free_word, gaps, sor<one<'=', ':', '(', '{'>, word<"cite">>>,
    seq<word<"roster">, plus<gap>, not_at<follows_operand>, free_word, plus<gap>, sor<word<"from">, word<"by">>>,
    seq<amending_word, plus<gap>, not_at<follows_operand>, sor<free_word, word<"cite">, quote_mark>>>> {};
/// These could be names in an unfinished declaration, so they only say where to go on after an error.
struct later_word : sor<word<"sequence">, word<"standing">, word<"questions">, word<"rename">> {};
struct later_start : sor<seq<later_word, plus<gap>, free_word>,
                         seq<word<"if">, until<seq<one<'{'>, gaps, sor<one<'\n', '#'>, amending_word>>, not_one<'\n'>>>> {};
struct likely_start : seq<free_word, plus<gap>, free_word, gaps, one<'=', ':', '(', '{'>> {};

struct name_text : seq<not_at<plain_start>, free_word> {};
struct name : token<name_text> {};

struct quoted_letters : star<not_at<quote_mark>, not_one<'\n'>> {};
struct end_quote : quote_mark {};
struct quoted : token<quote_mark, quoted_letters, must<end_quote>> {};

struct digits : plus<digit> {};
struct fraction_sign : sor<utf8::range<U'¼', U'¾'>, utf8::range<U'⅐', U'⅞'>> {};
struct decimals : seq<one<'.'>, digits> {};
struct fraction : seq<digits, utf8::one<U'/', U'⁄'>, digits, not_at<decimals>> {};
struct mixed_number : seq<digits, sor<seq<plus<gap>, fraction>, seq<gaps, fraction_sign>>> {};
struct decimal : sor<seq<digits, opt<decimals>>, decimals, fraction_sign> {};
struct measure_word : sor<word<"inches">, word<"inch">, word<"cm">, word<"paces">, word<"pace">, word<"percent">> {};
struct measure : sor<quote_mark, utf8::one<U'″'>,
                     seq<gaps, sor<one<'%'>, seq<measure_word, not_at<gaps, one<':'>>>>>> {};
/// In an expression, `a/b` without a measure is a division.
struct number_text : seq<sor<mixed_number, seq<fraction, at<measure>>, decimal>, opt<measure>> {};
struct quantity_text : seq<opt<sor<one<'+'>, dash>, gaps>, sor<mixed_number, fraction, decimal>, opt<measure>> {};
/// `D1` as the name of a member.
struct die_name : seq<one<'d', 'D'>, digits, not_at<name_letter>> {};
struct dice_text : seq<opt<digits>, one<'d', 'D'>, sor<digits, one<'%'>>, not_at<name_letter>> {};
// clang-format on

}  // namespace adjutant::grammar
