#include "base/source/diagnostic.hpp"
#include "base/source/text.hpp"
#include "support/catch.hpp"

namespace adjutant::test {
namespace {

TEST_CASE("Every line end and a byte-order mark give the same text") {
  for (const char* bytes : {"a\nb\n", "a\r\nb\r\n", "a\rb\r",
                            "\xEF\xBB\xBF"
                            "a\r\nb\n"})
    CHECK(SourceFile::make("f", bytes)->text() == "a\nb\n");
}

TEST_CASE("A column counts characters, with accents joined to their letters") {
  const SourcePtr file = SourceFile::make("f", "x\ne\u0301lite y");
  const Position at = file->position(file->text().find('y'));
  CHECK(at.line == 2);
  CHECK(at.column == 7);
}

TEST_CASE("Text that is not UTF-8 is refused at its first bad letter") {
  try {
    SourceFile::make("f", "ok\nd\xE9sordre");
    FAIL("it was read");
  } catch (const Refusal& refusal) {
    const Diagnostic& error = refusal.diagnostics.front();
    CHECK(error.code == Code::file);
    CHECK(error.place.span.position().line == 2);
    CHECK(error.place.span.position().column == 2);
  }
}

TEST_CASE("Names match in any letter case and any script") {
  CHECK(folded("ÉLITE") == folded("e\u0301lite"));
  CHECK(is_name("Гусар_2"));
  for (const char* word : {"2nd", "d6", "D100", "When", "a-b", ""}) CHECK(!is_name(word));
}

TEST_CASE("Control characters and reordering marks are not printable") {
  CHECK(printable("a\x1B[2Jb\u202E") == "a\uFFFD[2Jb\uFFFD");
}

TEST_CASE("Only a near name is suggested") {
  CHECK(nearest("rnage", {"rank", "range"}) == "range");
  CHECK(nearest("cavalry", {"rank", "range"}).empty());
}

}  // namespace
}  // namespace adjutant::test
