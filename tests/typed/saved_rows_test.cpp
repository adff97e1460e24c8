#include "analysis/layers/saved_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/catch.hpp"

using namespace adjutant;

namespace {

/// The rows from the captions on, each after its line, when the bytes come `step` at a time.
std::string streamed(std::string_view bytes, std::size_t step) {
  RowStream stream([&](std::string& held) {
    const std::string_view piece = bytes.substr(0, step);
    held += piece;
    bytes.remove_prefix(piece.size());
    return !piece.empty();
  });
  std::string rows;
  for (bool has_row = stream.find_captions([](std::string_view cell) { return cell == "a"; }); has_row;
       has_row = stream.next_row()) {
    rows += stream.row().flaw == SavedRow::Flaw::none
                ? fmt::format("{}[{}]", stream.line(), fmt::join(stream.row().cells, "/"))
                : fmt::format("{}!", stream.line());
  }
  return rows;
}

}  // namespace

TEST_CASE("A stream of rows reads the same however its bytes arrive") {
  const std::vector<std::pair<std::string, std::string>> sheets{
      {"a,b\n1,2", "1[a/b]2[1/2]"},
      {"\uFEFFa,b\r\n\r\n,\r\n 1 , 2 \r\n", "1[a/b]4[1/2]"},
      {"a\tb\r1,5\t6\"\r", "1[a/b]2[1,5/6\"]"},
      {"a,b\r\n1,\"x\r\n7,\"\"y\"\"\"\r\n2,\n", "1[a/b]2[1/x\n7,\"y\"]4[2/]"},
      {"sep=;\nShots, at dusk\na;b\n1,5;2\n", "3[a/b]4[1,5/2]"},
      {"Shots; at dusk,,\n,,\nb;c,a,\n1,2,\n", "3[b;c/a/]4[1/2/]"},
      {"Shots\na|b\n1, 2|3\n", "2[a/b]3[1, 2/3]"},
      {"Shots\na\n1\n", "2[a]3[1]"},
      {"aa\n1\n", "1[aa]"},
      {"a,b\n1,\"x\n2,y\n", "1[a/b]2!3[2/y]"},
      {"a,b\n\"1,\"2,3\n4,\"Mad\" Jack\n", "1[a/b]2!3[4/\"Mad\" Jack]"},
      {"\n,,\n", ""}};
  for (const auto& sheet : sheets) {
    INFO(sheet.first);
    for (const std::size_t step : {1U, 2U, 7U, 1000U}) CHECK(streamed(sheet.first, step) == sheet.second);
  }
}

TEST_CASE("A row that is too long is passed over, and the next keeps its line") {
  const std::string bytes = "a,b\n1," + std::string(RowStream::longest_row + 200'000, 'x') + "\n2,3\n";
  CHECK(streamed(bytes, 65'536) == "1[a/b]2!3[2/3]");
}
