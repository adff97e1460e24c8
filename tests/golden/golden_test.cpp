// Each page here holds rules together with what the commands say of them. To refresh the pages, and then
// read the change in `git diff`:
//   ADJUTANT_REFRESH=1 ./run-tests -R golden

#include "support/catch.hpp"
#include "support/pages.hpp"

namespace adjutant::test {

TEST_CASE("The commands print what the golden pages hold") {
  const auto pages = pages_in("tests/golden");
  REQUIRE(!pages.empty());
  for (const auto& page : pages) {
    DYNAMIC_SECTION(page.string()) {
      const PageResult result = run_page(page);
      INFO(result.faults);
      CHECK(result.faults.empty());
      CHECK(result.commands > 0);
    }
  }
}

}  // namespace adjutant::test
