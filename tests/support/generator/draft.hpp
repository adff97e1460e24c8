#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/source/function_ref.hpp"
#include "support/generator.hpp"
#include "support/generator/random_text.hpp"

namespace adjutant::test::generator {

/// A stack while it is written. Each declaration is written together with its amendments, and reads only what
/// came before it, so there is no cycle.
class Draft {
public:
  explicit Draft(std::uint64_t seed);

  /// Fills the pattern, and adds it to the layer at hand as an item of its own.
  void write(std::string_view pattern, int depth = 1);
  /// Likewise, with `##` lines.
  void write_described(std::string_view pattern);
  /// Likewise for an amendment that may stand in an `if` group, as now and then it does.
  void write_amendment(std::string_view pattern, bool may_be_optional = true);
  /// ` was old`, or nothing where that might not be what stands.
  std::string was(const std::string& old) const;
  void add_file(std::string path, std::string bytes);
  Generated finish();

  /// Has `writer` write a declaration and its amendments, mostly in the base. The names that it adds to
  /// `text.terms` are its own, and the term that it returns, if any, is what later ones may read.
  void declare(FunctionRef<Term()> writer);
  void in_layer(Home home, FunctionRef<void()> writer);
  Home some_layer() { return text.among(layers_); }

  enum class Siblings : std::uint8_t { one, both };
  /// Calls `writer` in each layer that is to amend the declaration at hand, lowest first.
  void amend(FunctionRef<void()> writer, Siblings siblings = Siblings::one);
  /// What an amendment may set a value to. `old` is what stands there, or empty if `previous` cannot be used.
  std::string amended(char type, const std::string& old);

  /// Takes that many times more situations, if there is room for them.
  bool afford(std::size_t values);
  std::string new_name(std::string_view stem) { return std::string(stem) + std::to_string(names_++); }

  RandomText text;
  /// The stack has `generated_option`, and `optional_rule`, which is the same under a name that none hides.
  bool has_option;
  /// One declaration in this many is amended.
  std::size_t rarity = 3;
  /// What an example may give.
  std::vector<Term> givens;
  /// The rules that notes and `accept` lines may name.
  std::vector<Term> subjects;

private:
  /// Those above the base.
  std::vector<Home> layers_;
  std::array<std::string, 4> texts_;
  std::string part_;
  bool has_part_;
  Texts others_;
  std::size_t situations_ = 1;
  int names_ = 0;
  /// The declaration at hand has been amended in an `if` group.
  bool is_conditional_ = false;
};

/// The name of a rule, with or without parameters.
struct Head {
  std::string name;
  /// `r1(given: 0..2)`
  std::string declared;
  /// `r1($W)`
  std::string call;
};

/// Brings the parameters into scope.
Head new_head(Draft& draft);

/// Has `writer` write nothing that depends on dice, as a default must not.
std::string without_dice(Draft& draft, FunctionRef<std::string()> writer);

// Each of these writes one sort of thing, with its amendments.

void write_kinds(Draft& draft);
void write_records(Draft& draft);
void write_fact(Draft& draft, std::vector<std::string_view>& taken);
void write_roll(Draft& draft);
void write_roster(Draft& draft);
void write_renamed_parts(Draft& draft, bool has_roster);
void write_library(Draft& draft);
void write_hiding(Draft& draft);
Term write_one_line(Draft& draft);
Term write_block(Draft& draft);
Term write_table(Draft& draft);
Term write_procedure(Draft& draft);
void write_assertions(Draft& draft);

}  // namespace adjutant::test::generator
