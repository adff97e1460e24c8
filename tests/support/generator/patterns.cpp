// To have the generator write a new operator or function, add a pattern here.

#include "support/generator/patterns.hpp"

#include <map>

namespace adjutant::test::generator {

const Sort& sort_of(char letter) {
  // clang-format off
  static const std::map<char, Sort> sorts{
      {'B', {.type = "yes/no", .small_type = "yes/no", .literals = "yes;no",
             .patterns = {"$B and $B", "$B or $B", "$B and $B and $B", "not $B", "$B and not $B", "$B = $B",
                          "$W < $W", "$W `>=;≥` $w", "$W = $w", "$W `!=;≠` $W", "$N > $N", "$I `<=;≤` $i", "$I > $I",
                          "$M is $m", "$M < $M", "$M >= $m", "$F is not $f", "$F in [$f, $f]",
                          "$W in 1`..;...; … `2", "$W not in $L", "$W in $P", "$U.keen", "$U = $U", "$L = $L",
                          "if $B then $B else $B", "any(@ > &W for @ in $L)", "all(&B for @ in $L where @ > 0)",
                          "any(@ in $S where @.keen)", "'B with ^", "chance(\\B) > $n"},
             .throws = "(d2 = 1);(d3 > 1);fresh(\\B)", .blank = "($b = ?)",
             .amendments = "previous and $B;previous or $B;not previous;not (not previous)"}},
      {'W', {.type = "whole", .small_type = "0..2", .literals = "0;1;2;3;-1;1;+2",
             .patterns = {"$W + $W", "$W `-;−` $W", "$W `*;×` $w", "$W * $W", "-$W", "if $B then $W else $W",
                          "if $B then $w else if $B then $W else $w", "min($W, $W)", "max($W, $w)", "abs($W)",
                          "clamp($W, $w, 3)", "round_up($N)", "round_down($W / $c)", "round($N)",
                          "remainder($W, $c)", "remainder($W, $W)", "rank($M)", "$U.size", "count($L)", "sum($L)",
                          "max($L)", "min($L)", "item($L, $W)", "count(@ in $L where &B)",
                          "sum(@ * $w for @ in 1..clamp($W, 0, 3))", "sum(&W for @ in 1..2)", "largest_set($L)",
                          "nth_highest($L, $c)", "sum(highest($L, $c))", "sum(drop_lowest($L))", "sum($P)",
                          "$P + $w", "count(@ in $P where @ >= $c)", "sum(lowest($P))", "largest_set($P)",
                          "sum(drop_highest($P, clamp($W, 0, 2)))", "sum(@.size for @ in $S)",
                          "count(@ in Mood where @ > $m)",
                          "'W with ^", "'W with ^", "round(mean(\\W))"},
             .throws = "d2;d3;die([0, 0, 2]);fresh(\\W);fresh(\\W with ^)", .blank = "(0 + ?)",
             .amendments = "previous + $w;previous * $W;max(previous, $W);previous - previous + $w"}},
      {'C', {.literals = "1;2;3"}},
      {'N', {.type = "number", .small_type = "number 0..1 in steps of 1/2",
             .literals = "(1/2);0.25;(2/3);1 1/2;2;0;1½;.5;⅓",
             .patterns = {"$W `/;÷` $c", "$W / $W", "$N + $N", "$N * $n", "$I / $i", "average($L)",
                          "50`%; percent` of $N", "min($N, $n)", "if $B then $N else $N",
                          "$W * 3 cm / 2 cm", "$N * 1 pace / 2 paces", "mean(\\W)", "chance(\\B with ^)"},
             .amendments = "previous / 2;1 - previous"}},
      {'I', {.type = "inches", .small_type = "inches 0..1 in steps of 1/2",
             .literals = R"(0";1/2";1";1 1/2";2";3/4";1 inch;2 inches;1″)",
             .patterns = {"$I + $I", "$I - $i", "$W * $i", "$I / $c", "round_up($I)", "max($I, $i)",
                          "if $B then $I else $I", "25% of $I"},
             .amendments = "previous + $i;2 * previous"}},
      {'M', {.type = "Mood", .small_type = "Mood", .literals = "shaky;steady;bold;Mood.bold;STEADY",
             .patterns = {"step($M, $W)", "if $B then $M else $M", "max($M, $M)", "'M with ^"},
             .throws = "die([shaky, bold])", .amendments = "step(previous, $w)"}},
      {'F', {.type = "Form", .small_type = "Form", .literals = R"(line;column;"big mob";line;column;Form."big mob")",
             .patterns = {"if $B then $F else $F", "item([$F, $f], $W)"},
             .amendments = "if previous is line then $f else previous"}},
      {'U', {.type = "Unit", .small_type = "Unit", .literals = "Unit(size = 1);Unit(size = 2, keen = yes)",
             .patterns = {"Unit(size = $W)", "Unit($U, keen = $B)", "if $B then $U else $U", "item($S, 1)", "'U with ^"},
             .amendments = "Unit(previous, keen = $B);Unit(size = previous.size)"}},
      {'L', {.type = "list of whole", .small_type = "list of 0..1 up to 1", .literals = "[1, 2];[0];[2, 0, 2,]",
             .patterns = {"[$W, $W]", "join($L, $L)", "@ in $L where &B", "@ + &W for @ in $L",
                          "repeat(clamp($W, 0, 2), $W)", "@.size for @ in $S where @.keen"},
             .amendments = "join(previous, $L)"}},
      {'S', {.type = "list of Unit", .literals = "[Unit(size = 1)];[Unit(size = 2, keen = yes), Unit(size = 1)]",
             .patterns = {"[$U, $U]", "@ in $S where @.size > $w"}, .amendments = "join(previous, [$U])"}},
      {'T', {.type = "Troop", .literals = R"(Troop.scouts;Troop."Old Guard")", .patterns = {"if $B then $T else $T"}}},
      {'P', {.type = "pool", .literals = "highest([1, 2], 3);lowest([2, 0, 2], 2)",
             .patterns = {"highest($L, 3)", "join($P, $P)", "@ in $P where &B"},
             .throws = "2d2;draw(2, [1, 1, 3]);dice(2, d2 - 1)", .amendments = "highest(previous)"}},
  };
  // clang-format on
  return sorts.at(letter);
}

}  // namespace adjutant::test::generator
