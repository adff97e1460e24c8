#include <tao/pegtl/contrib/analyze.hpp>

#include "grammar/declarations.hpp"
#include "grammar/parser.hpp"
#include "grammar/printer.hpp"
#include "support/catch.hpp"
#include "support/generator.hpp"

namespace adjutant::test {
namespace {

syntax::File parsed(const std::string& text) {
  return syntax::parse_file(SourceFile::make("game.rules", text));
}

/// Every operation in brackets of its own.
std::string grouping(const syntax::Expr& expr) {
  if (expr.form != syntax::Form::binary && expr.form != syntax::Form::unary) return syntax::to_text(expr);
  std::string text = "(" + std::string(syntax::to_text(expr.op));
  for (const auto& part : expr.parts) text += " " + grouping(*part);
  return text + ")";
}

std::string grouping_of(const std::string& expression) {
  const syntax::File file = parsed("value x = " + expression);
  return file.errors.empty() ? grouping(*file.declarations.at(0).value) : "error";
}

TEST_CASE("The grammar has no loop that consumes nothing") {
  CHECK(tao::pegtl::analyze<grammar::item>() == 0);
  CHECK(tao::pegtl::analyze<grammar::whole_expression>() == 0);
}

TEST_CASE("Operators bind as the language says") {
  CHECK(grouping_of("a or not b and c") == "(or a (and (not b) c))");
  CHECK(grouping_of("not a < b + c * -d") == "(not (< a (+ b (* c (- d)))))");
  CHECK(grouping_of("a - b - c") == "(- (- a b) c)");
  CHECK(grouping_of("a < b < c") == "error");
  CHECK(grouping_of("1 + if a then 1 else 2") == "error");
}

TEST_CASE("A fraction is one number only before a measure or in a mixed number") {
  CHECK(grouping_of("1/2") == "(/ 1 2)");
  CHECK(grouping_of("x / 1/2\"") == "(/ x 1/2\")");
  CHECK(grouping_of("x * 1 1/2") == "(* x 1 1/2)");
}

TEST_CASE("A word processor's signs mean their plain forms") {
  CHECK(grouping_of("a\u00A0≤ b − c × d") == grouping_of("a <= b - c * d"));
}

TEST_CASE("An error costs only its own declaration") {
  const syntax::File file = parsed(
      "value a = (1\n"
      "value b = 2\n"
      "modifiers m {\n  x -1\n}\n"
      "vaule c = 3\n"
      "fact line: yes/no\n");
  CHECK(file.errors.size() == 3);
  REQUIRE(file.declarations.size() == 2);
  CHECK(file.declarations[1].name.text == "line");
}

TEST_CASE("Comments are kept, and descriptions belong to what stands below them") {
  const syntax::File file = parsed("# aside\n## Two\n## lines.\nvalue a = 1 # more\n");
  CHECK(file.comments.size() == 4);
  CHECK(file.declarations.at(0).words.description == "Two lines.");
}

TEST_CASE("A printed expression parses to the same tree") {
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const syntax::File file = parsed(generate(seed).base);
    for (const syntax::Declaration& declaration : file.declarations) {
      if (!declaration.value) continue;
      REQUIRE(grouping_of(syntax::to_text(*declaration.value)) == grouping(*declaration.value));
    }
  }
}

}  // namespace
}  // namespace adjutant::test
