#include "support/dice_rules.hpp"

#include <map>
#include <string_view>
#include <vector>

#include "base/source/hash.hpp"

namespace adjutant::test {
namespace {

using Forms = std::vector<std::string_view>;

/// In a form, a capital stands for an expression: N a whole number, B a yes or no, P a pool, L a list, R a
/// record, K a small count and D a fresh throw. `{` and `}` enclose where `x` is a number.
struct Sort {
  Forms leaves;
  Forms branches;
};

const std::map<char, Sort> sorts{
    {'N',
     {{"1", "2", "0", "d2", "d3", "bonus"},
      {"(N + N)",
       "(N - N)",
       "(N * N)",
       "(if B then N else N)",
       "sum(P)",
       "sum(P)",
       "count(P)",
       "max(P)",
       "min(P)",
       "count(x in P where {B})",
       "count(x in P where {x >= N})",
       "sum(P)",
       "nth_highest(P, K)",
       "largest_set(P)",
       "round(average(P))",
       "max(N, N, N)",
       "sum(L)",
       "item(L, K)",
       "R.men",
       "round_down(N / N)",
       "die(L)",
       "(if B then ? else N)",
       "largest_set(L)",
       "sum(highest(P, K))",
       "abs(N)"}}},
    {'B',
     {{"(d2 = 1)", "flag", "(d3 > 1)"},
      {"(N > N)", "(N = N)", "(N <= N)", "(B and B)", "(B or B)", "(not B)", "any({B} for x in P)",
       "all({B} for x in P)", "any({B} for x in L)", "(N in P)", "(N in L)", "(R = R)", "(sum(P) > N)"}}},
    {'P',
     {{"2d2", "2d3", "3d2", "1d3", "draw(2, [1, 1, 2, 3])"},
      {"dice(K, D)", "highest(P, K)", "lowest(P, K)", "drop_highest(P)", "drop_lowest(P, K)", "join(P, P)",
       "(x in P where {B})", "(x in P where {x != N})", "({N} for x in P)", "({N} for x in P where {x > 1})",
       "({(if x = 1 then D else x)} for x in P)", "(if B then P else P)", "draw(K, L)", "draw(K, P)",
       "highest(L, K)", "(4 - x for x in P)"}}},
    {'L',
     {{"[1, 2, 2]", "[d2, 3]"},
      {"[N, N]", "[N, N, N]", "({N} for x in L)", "(x in L where {B})", "join(L, L)", "(if B then L else L)",
       "({N} for x in 1..K)", "repeat(K, N)", "((if x = 9 then N else x) for x in 1..9)"}}},
    {'R', {{"unit"}, {"Unit(men = N, bold = B)", "Unit(R, men = N)", "(if B then R else R)"}}},
    {'K', {{"1", "2", "2", "3", "d2"}, {"1", "2", "2", "(d3 - 1)", "min(3, N)", "min(2, count(P))"}}},
    {'D', {{"d2", "d3", "die([0, 1, 1])"}, {"d2", "(d2 + N)", "(if d2 = 1 then N else 2)", "(d2 * 2)"}}},
};

struct Declaration {
  /// `@` is its name.
  std::string_view text;
  char sort;
  std::string_view use;
};

const std::vector<Declaration> declarations{
    {"roll @ = P", 'P', "@"},
    {"roll @ = P", 'P', "@"},
    {"value @ = N", 'N', "@"},
    {"value @ = B", 'B', "@"},
    {"value @ = L", 'L', "@"},
    {"value @ = R", 'R', "@"},
    {"value @(x: whole) = {N}", 'N', "@(N)"},
    {"value @(x: 0..3): pool = {P}", 'P', "@(N)"},
    {"value @(p: pool, x: whole) = count(d in p where d >= x) + sum(highest(p))", 'N', "@(P, N)"},
    {"value @: whole <\n  a: N when B\n  b: N when B overrides a\n  c: N otherwise\n>", 'N', "@"},
    {"value @: pool <\n  a: P when B\n  b: P when B\n>", 'P', "@"},
    {"modifiers @ <\n  a: N when B\n  b: N\n  c: lowest of <\n    d: N when B\n    e: -1 when B\n  >\n>", 'N',
     "@"},
    {"table @: whole by N across B <\n  | key | yes | no |\n  | 1 or less | D | 0 |\n  | 2 | ? | D |\n  | "
     "3-4 | 5 | 2d2 |\n>",
     'N', "@"},
};

/// A round may read no name that holds dice, so procedures come first.
const std::vector<Declaration> procedures{
    {"procedure @(first: whole) <\n  start x = first\n  start turns = 0\n  start other = 0\n  until turns = "
     "2 or {B}\n"
     "  let gain = {N}\n  next x = x + gain\n  next other = {N} - gain\n  next turns = turns + 1\n>",
     'N', "@(N).x"},
    {"procedure @(first: pool) <\n  start held = first\n  start x = 0\n  until x = 2\n  next held = "
     "highest(join(held, {P}), 2)\n"
     "  next x = x + 1\n>",
     'P', "@(P).held"},
};

class DiceWriter {
public:
  explicit DiceWriter(std::uint64_t seed) : state_(seed) {}

  std::string rules() {
    text_ =
        "record Unit {\n  men: whole = 2\n  bold: yes/no = no\n}\n"
        "fact unit: Unit\nfact bonus: 0..3 = 1\nfact flag: yes/no = yes\n";
    if (below(5) == 0) declare(procedures[below(procedures.size())]);
    for (std::size_t count = 1 + below(3); count > 0; --count)
      declare(declarations[below(declarations.size())]);
    const Forms answers{"N", "N", "B", "[N, N]", "[N, N, N]", "P", "L", "R"};
    text_ += "value answer = ";
    fill(answers[below(answers.size())], 3);
    return text_ + "\n";
  }

private:
  std::size_t below(std::size_t count) { return (state_ = mix(state_, count)) % count; }

  void declare(const Declaration& declaration) {
    const auto named = [&](std::string_view form) {
      std::string text;
      for (const char c : form) text += c == '@' ? "rule" + std::to_string(declared_) : std::string(1, c);
      return text;
    };
    const std::string text = named(declaration.text);
    const std::size_t opens = text.find("<\n");
    fill(text, opens == std::string::npos ? 1 + static_cast<int>(below(2)) : 1, true);
    text_ += '\n';
    uses_[declaration.sort].push_back(named(declaration.use));
    ++declared_;
  }

  /// In a declaration, `<` and `>` stand for its braces.
  void fill(std::string_view form, int depth, bool is_declaration = false) {
    for (std::size_t i = 0; i < form.size(); ++i) {
      const char c = form[i];
      const bool ends_line = i + 1 == form.size() || form[i + 1] == '\n';
      if (c == '{' || c == '}') {
        items_in_scope_ += c == '{' ? 1 : -1;
      } else if (is_declaration && ends_line && (c == '<' || c == '>')) {
        text_ += c == '<' ? '{' : '}';
      } else if (sorts.contains(c)) {
        expression(c, depth);
      } else {
        text_ += c;
      }
    }
  }

  void expression(char sort, int depth) {
    const std::vector<std::string>& uses = uses_[sort];
    if (items_in_scope_ > 0 && (sort == 'N' || sort == 'B') && below(2) == 0)
      return fill(sort == 'N' ? "x" : "(x > 1)", 0);
    if (!uses.empty() && depth >= 0 && below(depth > 1 ? 3 : 6) >= (depth > 1 ? 2 : 1))
      return fill(uses[below(uses.size())], depth - 1);
    const Forms& forms = depth > 0 ? sorts.at(sort).branches : sorts.at(sort).leaves;
    fill(forms[below(forms.size())], depth - 1);
  }

  std::uint64_t state_;
  std::string text_;
  std::map<char, std::vector<std::string>> uses_;
  int declared_ = 0;
  int items_in_scope_ = 0;
};

}  // namespace

std::string dice_rules(std::uint64_t seed) {
  return DiceWriter(seed).rules();
}

}  // namespace adjutant::test
