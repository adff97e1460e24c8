#include "grammar/lexer.hpp"

#include <algorithm>

#include "base/source/text.hpp"
#include "grammar/landmarks.hpp"
#include "grammar/tokens.hpp"

namespace adjutant::grammar::lexeme {

// clang-format off
struct space : sor<one<'\n'>, gap, invisible> {};
struct quotation : seq<quote_mark, quoted_letters, quote_mark> {};
struct numeral : sor<dice_text, number_text> {};
struct long_sign : sor<seq<two<'.'>, opt<one<'.'>>>, seq<one<'<', '>', '!'>, one<'='>>> {};
struct day : seq<rep<4, digit>, dash, rep<2, digit>, dash, rep<2, digit>> {};
// clang-format on

}  // namespace adjutant::grammar::lexeme

namespace adjutant::syntax {
namespace {

namespace lexeme = grammar::lexeme;

class Lexer {
public:
  explicit Lexer(const File& file)
      : marks_(file), in_(file.source->text().data(), file.source->text().size(), "") {}

  std::vector<Token> read() {
    for (Token token; !in_.empty();) {
      const auto offset = static_cast<std::size_t>(in_.current() - in_.begin());
      if (!marks_.runs.contains(offset) && takes<lexeme::space>()) {
        token.line_breaks_before += taken_ == "\n" ? 1 : 0;
        token.has_space_before = true;
        continue;
      }
      std::tie(token.sort, token.text) = read_text(offset);
      token.is_start = marks_.starts.contains(offset) || token.is_keyword("use");
      token.in_type = marks_.in_type[offset];
      token.in_cell = marks_.in_cell[offset];
      if (marks_.statements.contains(offset) && !last_code().is_sign(",")) last_code().is_start = true;
      if (!token.is(Token::Sort::comment)) last_code_ = tokens_.size();
      tokens_.push_back(std::exchange(token, {}));
    }
    return std::move(tokens_);
  }

private:
  template <class Rule>
  bool takes() {
    const char* begin = in_.current();
    const bool fits = tao::pegtl::parse<Rule>(in_);
    taken_ = {begin, static_cast<std::size_t>(in_.current() - begin)};
    return fits;
  }

  Token& last_code() { return tokens_[last_code_]; }

  std::pair<Token::Sort, std::string> read_text(std::size_t offset) {
    using Sort = Token::Sort;
    if (const auto run = marks_.runs.find(offset); run != marks_.runs.end()) {
      in_.bump(run->second.end - offset);
      return {Sort::run, run->second.text};
    }
    if (takes<grammar::comment>()) return {Sort::comment, std::string(trimmed(taken_))};
    if (takes<lexeme::quotation>()) {
      // Either mark may take several bytes.
      const std::size_t opening = taken_.starts_with('"') ? 1 : 3;
      const std::size_t closing = taken_.ends_with('"') ? 1 : 3;
      return {Sort::quoted,
              '"' + std::string(taken_.substr(opening, taken_.size() - opening - closing)) + '"'};
    }
    if (!tokens_.empty() && last_code().is_keyword("dated") && takes<lexeme::day>())
      return {Sort::run, plain(taken_)};
    if (takes<lexeme::long_sign>()) return {Sort::sign, taken_ == "..." ? ".." : std::string(taken_)};
    if (takes<lexeme::numeral>()) return {Sort::number, single_spaced(folded(plain(taken_)))};
    if (takes<grammar::any_word>()) {
      if (marks_.names.contains(offset)) return {Sort::name, std::string(taken_)};
      return {Sort::keyword, folded(taken_)};
    }
    takes<tao::pegtl::utf8::any>();
    return {Sort::sign, plain(taken_)};
  }

  Landmarks marks_;
  tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy, tao::pegtl::eol::lf, const char*> in_;
  std::string_view taken_;
  std::vector<Token> tokens_;
  /// The last token that is no comment.
  std::size_t last_code_ = 0;
};

}  // namespace

std::vector<Token> tokens_of(const File& file) {
  return Lexer(file).read();
}

}  // namespace adjutant::syntax
