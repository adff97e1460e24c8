#include "grammar/parser.hpp"

#include <algorithm>

#include "grammar/actions.hpp"
#include "grammar/messages.hpp"
#include "grammar/numerals.hpp"

namespace adjutant::syntax {
namespace {

namespace pegtl = tao::pegtl;

using Input = pegtl::memory_input<pegtl::tracking_mode::lazy, pegtl::eol::lf, const char*>;

Input input_of(std::string_view text) {
  return {text.data(), text.data() + text.size(), ""};
}

std::size_t offset_of(const Input& in) {
  return static_cast<std::size_t>(in.current() - in.begin());
}

template <class Rule>
struct Control : pegtl::normal<Rule> {
  [[noreturn]] static void raise(const Input& in, FileBuilder& builder) {
    static_assert(!grammar::wanted<Rule>.what.empty(), "this production needs a message");
    complain(builder, offset_of(in), grammar::wanted<Rule>);
  }
};

template <class Rule>
void build(Input& in, FileBuilder& builder) {
  try {
    pegtl::parse<Rule, grammar::action, Control>(in, builder);
  } catch (const pegtl::parse_error& too_deep) {
    // Only the limit on nesting throws past Control.
    complain_of_nesting(builder, too_deep.positions().front().byte);
  }
}

/// Moves to the next line after `start` that plainly starts a declaration, or that outside all braces looks
/// like one with its first word misspelt, or to the end.
void recover(Input& in, std::size_t start) {
  const std::string_view text(in.begin(), static_cast<std::size_t>(in.end() - in.begin()));
  int open_braces = 0;
  for (std::size_t at = start; at < text.size(); ++at) {
    open_braces += static_cast<int>(text[at] == '{') - static_cast<int>(text[at] == '}');
    if (text[at] != '\n') continue;
    in.iterator() = in.begin() + at + 1;
    if (open_braces <= 0 && pegtl::parse<pegtl::at<grammar::later_start>>(in)) return;
    if (open_braces <= 0 && pegtl::parse<pegtl::at<grammar::likely_start>>(in)) return;
    if (pegtl::parse<pegtl::seq<grammar::gaps, pegtl::at<grammar::plain_start>>>(in)) return;
  }
  in.iterator() = in.end();
}

/// Where the comments start that stand over `item` and may describe it, but not before the line after
/// `limit`.
std::size_t comments_above(std::string_view text, std::size_t limit, std::size_t item) {
  if (item == text.size()) return item;
  for (std::size_t end = text.rfind('\n', item - 1);;) {
    const std::size_t above = end == 0 ? std::string_view::npos : text.rfind('\n', end - 1);
    if (above == std::string_view::npos || above < limit) return end + 1;
    const std::string_view line = trimmed(text.substr(above + 1, end - above - 1));
    if (!line.empty() && line.front() != '#') return end + 1;
    end = above;
  }
}

}  // namespace

File parse_file(SourcePtr source) {
  FileBuilder builder(source->text(), Span::whole(*source));
  Input in = input_of(source->text());
  builder.file.source = std::move(source);
  build<grammar::skip>(in, builder);
  while (!in.empty() && builder.file.errors.size() < limits::errors) {
    const std::size_t start = offset_of(in);
    builder.begin_item();
    try {
      build<grammar::item>(in, builder);
    } catch (const Refusal& refusal) {
      recover(in, start);
      builder.abandon_item({start, offset_of(in)}, refusal.diagnostics.front());
      in.iterator() = in.begin() + comments_above(builder.text(), start, offset_of(in));
      build<grammar::skip>(in, builder);
    }
  }
  builder.finish();
  if (!in.empty()) builder.file.wrecks.back().may_hide_rules = true;
  return std::move(builder.file);
}

ExprPtr parse_expression(std::string_view text, Span place) {
  FileBuilder builder(text, place);
  Input in = input_of(text);
  build<grammar::whole_expression>(in, builder);
  return builder.take_operand();
}

std::optional<Quantity> parse_quantity(std::string_view text, Span place) {
  Input in = input_of(text);
  return pegtl::parse<grammar::whole_quantity>(in) ? std::optional(read_quantity(text, place)) : std::nullopt;
}

}  // namespace adjutant::syntax
