// The properties are only as wide as what the generator writes, so it is held to the grammar itself.

#include <fmt/format.h>

#include <set>
#include <vector>

#include "grammar/declarations.hpp"
#include "support/seeds.hpp"

namespace adjutant::test {
namespace {

namespace pegtl = tao::pegtl;

/// Its address stands for the rule.
template <class Rule>
const std::string_view production_name = pegtl::demangle<Rule>();
using Production = const std::string_view*;

template <class Rule>
constexpr bool looks_ahead = false;
template <class Rule>
constexpr bool looks_ahead<pegtl::internal::at<Rule>> = true;
template <class Rule>
constexpr bool looks_ahead<pegtl::internal::not_at<Rule>> = true;

template <class Rule>
void list_productions(std::set<Production>& all);

template <class... Rules>
void list_each(pegtl::type_list<Rules...> /*rules*/, [[maybe_unused]] std::set<Production>& all) {
  (list_productions<Rules>(all), ...);
}

/// All that text can be made of. What only a look ahead names is not written in its own right.
template <class Rule>
void list_productions(std::set<Production>& all) {
  if constexpr (!looks_ahead<typename Rule::rule_t>) {
    if (all.insert(&production_name<Rule>).second) list_each(typename Rule::subs_t(), all);
  }
}

/// The productions that have matched, less those inside a choice that was given up.
struct Matches {
  std::vector<Production> kept;
  std::vector<std::size_t> marks;
};

template <class Rule>
struct Recording : pegtl::normal<Rule> {
  template <class Input>
  static void start(const Input& /*in*/, Matches& matches) {
    matches.marks.push_back(matches.kept.size());
  }
  template <class Input>
  static void success(const Input& in, Matches& matches) {
    if (looks_ahead<typename Rule::rule_t>) return failure(in, matches);
    matches.marks.pop_back();
    matches.kept.push_back(&production_name<Rule>);
  }
  template <class Input>
  static void failure(const Input& /*in*/, Matches& matches) {
    matches.kept.resize(matches.marks.back());
    matches.marks.pop_back();
  }
};

using WholeFile = pegtl::seq<grammar::skip, pegtl::until<pegtl::eof, grammar::item>>;

TEST_CASE("The generator writes every production of the grammar") {
  std::set<Production> unwritten;
  list_productions<WholeFile>(unwritten);
  std::erase_if(unwritten, [](Production name) { return !name->starts_with("adjutant::grammar::"); });
  REQUIRE(unwritten.size() > 200);
  for (std::uint64_t seed = 1; seed <= 400 && !unwritten.empty(); ++seed) {
    for (const auto& file : generate(seed).files()) {
      if (!file.first.ends_with(".rules")) continue;
      const SourcePtr source = SourceFile::make(file.first, file.second);
      INFO(source->text());
      Matches matches;
      pegtl::memory_input input(source->text(), file.first);
      REQUIRE(pegtl::parse<WholeFile, pegtl::nothing, Recording>(input, matches));
      for (const Production production : matches.kept) unwritten.erase(production);
    }
  }
  std::string names;
  for (const Production production : unwritten) names += fmt::format("{}\n", *production);
  CHECK(names.empty());
}

TEST_CASE("Every generated stack compiles") {
  for_each_ruleset(200, [](const Generated& files) {
    const GamePtr base = files.base_game();
    const GamePtr layered = files.layered_game();
    CHECK(base->rulebook().layers.size() < layered->rulebook().layers.size());
  });
}

}  // namespace
}  // namespace adjutant::test
