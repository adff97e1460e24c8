// The formatter moves only the space between tokens. It first settles where lines break: where the author
// broke them, and before each declaration, clause and row. Then it indents and spaces each line, and last
// aligns the comments at their ends. It never wraps a long line, since the author knows best where to.

#include "grammar/formatter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "grammar/dump.hpp"
#include "grammar/lexer.hpp"
#include "grammar/parser.hpp"

namespace adjutant::syntax {
namespace {

constexpr std::size_t indent_step = 2;

bool is_comment(const Token& token) {
  return token.is(Token::Sort::comment);
}

/// Sets `line_breaks_before` to 0, 1 or 2, and empties the commas that a line break replaces.
class Breaker {
public:
  explicit Breaker(std::vector<Token>& tokens) : tokens_(tokens) {}

  void settle() {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      const Token& token = tokens_[at];
      if (token.is_sign("{")) blocks_.push_back({at, {}});
      if (token.is_start) (blocks_.empty() ? items_ : blocks_.back().starts).push_back(at);
      if (token.is_sign("}")) close_block(at);
    }
    for (std::size_t i = 0; i < items_.size(); ++i)
      part_item(items_[i], i + 1 < items_.size() ? items_[i + 1] : tokens_.size());
    for (Token& token : tokens_)
      token.line_breaks_before = std::min<std::size_t>(token.line_breaks_before, 2);
  }

private:
  struct OpenBlock {
    std::size_t opening;
    std::vector<std::size_t> starts;
  };

  bool starts_line(std::size_t at) const { return tokens_[at].line_breaks_before > 0; }
  void break_before(std::size_t at, std::size_t least = 1) {
    if (at < tokens_.size()) tokens_[at].line_breaks_before = std::max(tokens_[at].line_breaks_before, least);
  }

  /// The last token before `at` that is no comment.
  std::size_t code_before(std::size_t at) const {
    while (is_comment(tokens_[--at])) {
    }
    return at;
  }

  /// The first token after `at`'s own trailing comment.
  std::size_t line_after(std::size_t at) const {
    return at + 1 < tokens_.size() && is_comment(tokens_[at + 1]) && !starts_line(at + 1) ? at + 2 : at + 1;
  }

  bool has_break(std::size_t first, std::size_t last) const {
    for (std::size_t at = first + 1; at <= last; ++at) {
      if (starts_line(at)) return true;
    }
    return false;
  }

  /// A block stays on one line if it was typed so, and commas part what is in it.
  void close_block(std::size_t closing) {
    const OpenBlock block = std::move(blocks_.back());
    blocks_.pop_back();
    if (!is_comment(tokens_[block.opening - 1])) tokens_[block.opening].line_breaks_before = 0;
    const auto follows_mark = [&](std::size_t start) { return tokens_[start - 1].is_sign("{,"); };
    drop_comma_before(closing);
    if (closing == block.opening + 1) tokens_[closing].line_breaks_before = 0;
    if (!has_break(block.opening, closing) &&
        std::all_of(block.starts.begin(), block.starts.end(), follows_mark))
      return;
    for (const std::size_t start : block.starts) {
      drop_comma_before(start);
      break_before(start);
    }
    tokens_[line_after(block.opening)].line_breaks_before = 1;
    tokens_[closing].line_breaks_before = 1;
  }

  void drop_comma_before(std::size_t at) {
    const std::size_t place = code_before(at);
    Token& comma = tokens_[place];
    if (!comma.is_sign(",")) return;
    comma.text.clear();
    break_before(place + 1, std::exchange(comma.line_breaks_before, 0));
  }

  /// An empty line follows the opening line, and stands on each side of a block of several lines.
  void part_item(std::size_t first, std::size_t next) {
    break_before(first);
    const std::size_t last = code_before(next);
    const bool is_block = tokens_[last].is_sign("}") && starts_line(last);
    std::size_t top = first;
    while (top > 0 && tokens_[top].line_breaks_before == 1 && is_comment(tokens_[top - 1]) &&
           (top == 1 || starts_line(top - 1)))
      --top;
    if (is_block) {
      break_before(top, 2);
      break_before(line_after(last), 2);
    }
    const bool follows_header =
        first == items_.front() && !std::all_of(tokens_.data(), &tokens_[first], is_comment);
    if (follows_header) break_before(line_after(code_before(first)), 2);
  }

  std::vector<Token>& tokens_;
  std::vector<OpenBlock> blocks_;
  std::vector<std::size_t> items_;
};

bool ends_operand(const Token& token) {
  if (token.is(Token::Sort::sign)) return token.is_sign(")]?");
  return !token.is(Token::Sort::keyword) || token.text == "yes" || token.text == "no" ||
         token.text == "allow" || token.text == "forbid" || token.text == "previous";
}

/// Says where a space goes between two tokens of a line. `code` is the file's tokens without its comments.
class Spacing {
public:
  explicit Spacing(const std::vector<const Token*>& code) : code_(code) {}

  bool is_before(std::size_t at) const {
    const Token& left = *code_[at - 1];
    const Token& right = *code_[at];
    if (left.is_sign("([.") || right.is_sign(")],:.") || (left.is_sign("{") && right.is_sign("}")))
      return false;
    if (right.is_sign("([") && (left.is(Token::Sort::name) || left.is(Token::Sort::quoted))) return false;
    if (left.text == "..") return right.text.starts_with('.');
    if (right.text == ".." || is_prefix(at - 1) || is_fraction_bar(at - 1) || is_fraction_bar(at))
      return false;
    const bool is_by_operator = left.is_sign("+-*/") || (right.is_sign("+-*/") && !is_prefix(at));
    return left.in_cell && right.in_cell && is_by_operator ? right.has_space_before : true;
  }

private:
  bool is_prefix(std::size_t at) const {
    return code_[at]->is_sign("+-") && (code_[at]->in_type || !ends_operand(*code_[at - 1]));
  }

  /// The `/` of `yes/no`, or of a `1/2` that was typed so.
  bool is_fraction_bar(std::size_t at) const {
    if (!code_[at]->is_sign("/")) return false;
    const auto is_digits = [&](std::size_t place) {
      return code_[place]->text.find_first_not_of("0123456789") == std::string::npos;
    };
    return code_[at]->in_type || (is_digits(at - 1) && is_digits(at + 1) && !code_[at]->has_space_before &&
                                  !code_[at + 1]->has_space_before);
  }

  const std::vector<const Token*>& code_;
};

struct LaidLine {
  std::size_t indent = 0;
  std::string code;
  std::string comment;
};

class LineSetter {
public:
  explicit LineSetter(const std::vector<Token>& tokens) : tokens_(tokens) {
    for (const Token& token : tokens) {
      if (!is_comment(token)) code_.push_back(&token);
    }
  }

  std::vector<LaidLine> set() {
    for (const Token& token : tokens_) {
      const bool starts_line = lines_.empty() || token.line_breaks_before > 0;
      if (!lines_.empty() && token.line_breaks_before > 1) lines_.emplace_back();
      if (starts_line) lines_.push_back({.indent = indent_for(token)});
      LaidLine& line = lines_.back();
      if (is_comment(token)) {
        line.comment = token.text;
        continue;
      }
      if (!starts_line && Spacing(code_).is_before(next_)) line.code += ' ';
      line.code += token.text;
      if (token.is_sign("([")) brackets_.push_back(line.indent);
      if (token.is_sign(")]")) brackets_.pop_back();
      depth_ = depth_ + (token.is_sign("{") ? 1 : 0) - (token.is_sign("}") ? 1 : 0);
      ++next_;
    }
    return std::move(lines_);
  }

private:
  /// A comment stands as far in as what follows it, and inside any bracket that closes there.
  std::size_t indent_for(const Token& first) {
    if (next_ == 0 || next_ == code_.size()) return 0;
    const Token& token = *code_[next_];
    const std::size_t margin = depth_ * indent_step;
    const bool closes = !is_comment(first) && token.is_sign(")]}");
    if (!brackets_.empty()) return brackets_.back() + (closes ? 0 : indent_step);
    if (token.is_start || token.is_sign("{}")) return margin - (closes ? indent_step : 0);
    // What runs over from a heading stands further in than the block beneath it.
    return margin + (is_in_heading() ? 2 * indent_step : indent_step);
  }

  bool is_in_heading() {
    boundary_ = std::max(boundary_, next_);
    while (boundary_ < code_.size() && !code_[boundary_]->is_start && !code_[boundary_]->is_sign("{}"))
      ++boundary_;
    return boundary_ < code_.size() && code_[boundary_]->is_sign("{");
  }

  const std::vector<Token>& tokens_;
  std::vector<const Token*> code_;
  /// Places in `code_`: the token to come, and the next start or brace.
  std::size_t next_ = 0;
  std::size_t boundary_ = 0;
  std::size_t depth_ = 0;
  /// The indent of the line on which each was opened.
  std::vector<std::size_t> brackets_;
  std::vector<LaidLine> lines_;
};

/// The comments that end neighbouring lines start in one column, unless that is far to the right.
std::string text_of_lines(const std::vector<LaidLine>& lines) {
  constexpr std::size_t last_column = 100;
  const auto has_both = [](const LaidLine& line) { return !line.code.empty() && !line.comment.empty(); };
  const auto width = [](const LaidLine& line) { return line.indent + display_width(line.code); };
  std::string text;
  std::size_t column = 0;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line == lines.begin() || !has_both(line[-1])) {
      column = 0;
      for (auto next = line; next != lines.end() && has_both(*next); ++next)
        column = std::max(column, width(*next) <= last_column ? width(*next) : 0);
    }
    text.append(line->indent, ' ').append(line->code);
    if (has_both(*line)) text.append(column - std::min(column, width(*line)) + 2, ' ');
    text.append(line->comment).append("\n");
  }
  return text;
}

}  // namespace

std::string formatted(const SourcePtr& source) {
  const File file = parse_file(source);
  refuse_if_any(file.errors);
  std::vector<Token> tokens = tokens_of(file);
  Breaker(tokens).settle();
  std::erase_if(tokens, [](const Token& token) { return token.text.empty(); });
  std::string text = text_of_lines(LineSetter(tokens).set());
  if (text == source->text()) return text;

  const File again = parse_file(SourceFile::make(source->path(), text));
  if (!again.errors.empty() || dump(again) != dump(file)) {
    refuse(Code::syntax, Span::of(*source, 0, 0),
           fmt::format("I cannot lay out `{}` without altering what it says, so I have left it as it is.",
                       source->path()),
           "Start each declaration and each clause on a line of its own, and try again.");
  }
  return text;
}

}  // namespace adjutant::syntax
