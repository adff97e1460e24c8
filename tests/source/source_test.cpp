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

TEST_CASE("Quotes come off only in pairs, and from something") {
  CHECK(unquoted(R"("Old Guard")") == "Old Guard");
  for (const std::string_view text : {R"(6")", R"("6)", R"(")", R"("")", ""}) CHECK(unquoted(text) == text);
}

TEST_CASE("Only a near name is suggested") {
  CHECK(nearest("rnage", {"rank", "range"}) == "range");
  CHECK(nearest("cavalry", {"rank", "range"}).empty());
}

TEST_CASE("A place is known in the file as it was saved") {
  const std::string bytes = "\xEF\xBB\xBFone\r\n“e\u0301lite” \U0001F3B2 two\rthree\n";
  const auto file = SourceFile::make("f", bytes);
  const auto check = [&](const std::string& word, EditorPosition position) {
    const std::size_t offset = file->text().find(word);
    CHECK(file->saved_offset(offset) == bytes.find(word));
    CHECK(file->offset_of_saved(bytes.find(word)) == offset);
    CHECK(file->editor_position(offset) == position);
    CHECK(file->offset_of(position) == offset);
  };
  check("one", {0, 0});
  check("lite", {1, 3});
  check("two", {1, 12});
  check("three", {2, 0});
  CHECK(file->saved() == bytes);
  CHECK(file->offset_of({0, 99}) == 3);
  CHECK(file->offset_of({9, 0}) == file->text().size());
  CHECK(file->offset_of_saved(1) == 0);
}

}  // namespace
}  // namespace adjutant::test
