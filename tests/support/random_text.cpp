#include "support/random_text.hpp"

#include <cctype>

#include "base/source/text.hpp"

namespace adjutant::test {
namespace {

std::string_view literals_of(char type) {
  switch (type) {
    case 'b': return "yes;no";
    case 'w': return "0;1;2;3;-1;1;2";
    case 'p': return "1;2;3";
    case 'n': return "(1/2);0.25;(2/3);1 1/2;2;0";
    case 'i': return R"(0";1/2";1";1 1/2";2";3/4")";
    case 'm': return "shaky;steady;bold";
    case 'f': return "line;column;mob";
    case 'u': return "Unit(size = 1);Unit(size = 2, keen = yes)";
    default: return "[1, 2];[0];[2, 0, 2]";
  }
}

std::string_view patterns_of(char type) {
  switch (type) {
    case 'B':
      return "$B and $B;$B or $B;not $B;$B and not $B;$W < $W;$W >= $w;$W = $w;$W != $W;$N > $N;$I <= $i;$I "
             "> $I;"
             "$M is $m;$M < $M;$M >= $m;$F is not $f;$F in [$f, $f];$W in 1..2;$W not in $L;$U.keen;$U = $U;"
             "$B = $B;if $B then $B else $B;any(@ > #W for @ in $L);all(#B for @ in $L where @ > 0);$L = $L";
    case 'W':
      return "$W + $W;$W - $W;$W * $w;$W * $W;-$W;if $B then $W else $W;min($W, $W);max($W, $w);abs($W);"
             "clamp($W, $w, 3);round_up($N);round_down($W / $p);round($N);remainder($W, $p);remainder($W, "
             "$W);"
             "rank($M);$U.size;count($L);sum($L);max($L);min($L);item($L, $W);count(@ in $L where #B);"
             "sum(@ * $w for @ in 1..clamp($W, 0, 3));largest_set($L);nth_highest($L, $p);sum(highest($L, "
             "$p));"
             "sum(drop_lowest($L));sum($P);count(@ in $P where @ >= $p);sum(lowest($P));largest_set($P);"
             "sum(drop_highest($P, clamp($W, 0, 2)))";
    case 'N':
      return "$W / $p;$W / $W;$N + $N;$N * $n;$I / $i;average($L);50% of $N;min($N, $n);if $B then $N else "
             "$N";
    case 'I':
      return "$I + $I;$I - $i;$W * $i;$I / $p;round_up($I);max($I, $i);if $B then $I else $I;25% of $I";
    case 'M': return "step($M, $W);if $B then $M else $M;max($M, $M)";
    case 'F': return "if $B then $F else $F";
    case 'U': return "Unit(size = $W);Unit($U, keen = $B);if $B then $U else $U";
    case 'L': return "[$W, $W];join($L, $L);@ in $L where #B;@ + #W for @ in $L;repeat(clamp($W, 0, 2), $W)";
    default: return "highest($L, 3)";
  }
}

}  // namespace

std::string RandomText::one_of(std::string_view choices) {
  const auto all = split(choices, ';');
  return std::string(all[below(all.size())]);
}

std::string RandomText::fill(std::string_view pattern, int depth) {
  const std::string item = pattern.find('@') != std::string_view::npos ? "x" + std::to_string(++items_) : "";
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char sign = pattern[at];
    if (sign == '@') {
      text += item;
    } else if (sign == '$' || sign == '#') {
      if (sign == '#') terms.insert(terms.end(), 2, {'W', item});
      text += expression(pattern[++at], depth);
      if (sign == '#') terms.resize(terms.size() - 2);
    } else {
      text += sign;
    }
  }
  return text;
}

std::string RandomText::expression(char type, int depth) {
  if (std::islower(type) != 0) return one_of(literals_of(type));
  if (may_be_unknown && (type == 'B' || type == 'W') && one_in(25))
    return fill(type == 'B' ? "($b = ?)" : "(0 + ?)");
  if (dice_left > 0 && (type == 'W' || type == 'P') && one_in(5)) {
    --dice_left;
    return one_of(type == 'W' ? "d2;d3;die([0, 0, 2])" : "2d2;draw(2, [1, 1, 3]);dice(2, d2 - 1)");
  }
  if (depth > 0 && !one_in(3)) return "(" + fill(one_of(patterns_of(type)), depth - 1) + ")";

  std::vector<std::string> fitting;
  for (const Term& term : terms) {
    const bool is_too_deep = depth < 0 && term.pattern.find('$') != std::string::npos;
    if (term.type == type && !is_too_deep) fitting.push_back(term.pattern);
  }
  if (!fitting.empty() && !one_in(8)) return fill(fitting[below(fitting.size())], depth - 1);
  if (type == 'P') return fill("highest($l, 3)");
  if (depth >= 0 && fitting.empty() && !one_in(3))
    return "(" + fill(one_of(patterns_of(type)), depth - 1) + ")";
  return one_of(literals_of(static_cast<char>(std::tolower(type))));
}

}  // namespace adjutant::test
