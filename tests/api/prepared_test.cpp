#include <array>
#include <atomic>
#include <cstdlib>
#include <new>
#include <thread>

#include "adjutant/adjutant.hpp"
#include "support/catch.hpp"

namespace {

using adjutant::Error;
using adjutant::Prepared;
using adjutant::Ruleset;
using adjutant::Scalar;
using adjutant::Status;

Ruleset skirmish() {
  return Ruleset::load({"game.rules"}, {{"game.rules", R"(
    kind Troops = foot | horse | guns
    record Unit { troops: Troops  men: 1..20 }
    fact unit: Unit
    fact range: inches 0..24
    fact indoors: yes/no = no
    fact night: yes/no
    fact treasury: whole
    fact stack: list of whole up to 3 = []
    assume no_horses_indoors: not (indoors and unit.troops is horse)
    assume no_guns_at_night: not (night and unit.troops is guns)
    roll volley = dice(unit.men, d6)
    roll morale = 10 * d6 + d6
    table reach: inches by unit.troops {
      | foot  | 7 1/2" |
      | horse | 12"    |
    }
    value short_by = max(0, range - reach)
    value hits = round_down(volley / 6)
    value bribe = treasury * treasury
    procedure halving(n: whole) {
      start left = n
      start times = 0
      until left <= 1
      next left = round_down(left / 2)
      next times = times + 1
    })"}});
}

/// The first query's answer as text, or its status, or the code of the refusal.
std::string said(const Prepared& prepared, const std::vector<Scalar>& values) {
  try {
    std::array<Scalar, 1> answers;
    const Status status = prepared.ask(values, answers);
    if (status == Status::ok) return prepared.text(0, answers[0]);
    return status == Status::unknown ? "unknown" : "error";
  } catch (const Error& error) {
    return "refused: " + error.findings().front().code;
  }
}

TEST_CASE("A prepared question gives exact answers, and outlives its ruleset") {
  const Prepared short_by = skirmish().prepare({{"short_by", "short_by > 0"}, {"unit.troops", "range"}});
  const std::array values{short_by.read(0, "Foot"), short_by.read(1, "8 1/4\"")};
  std::array<Scalar, 2> answers;
  REQUIRE(short_by.ask(values, answers) == Status::ok);
  CHECK(answers[0].numerator == 3);
  CHECK(answers[0].denominator == 4);
  CHECK(short_by.text(0, answers[0]) == "3/4\"");
  CHECK(short_by.text(1, answers[1]) == "yes");
}

TEST_CASE("Many situations at once have the answers of each alone, up to the first that has none") {
  const Prepared prepared =
      skirmish().prepare({{"short_by", "halving(unit.men).times"}, {"unit.troops", "range", "unit.men"}});
  const Prepared quick =
      skirmish().prepare({{"short_by", "unit.men > 9"}, {"unit.troops", "range", "unit.men"}});
  constexpr std::size_t count = 90;
  std::vector<Scalar> values;
  for (std::int64_t i = 0; i < std::int64_t{count}; ++i)
    values.insert(values.end(), {i % 2, {i, 4}, 1 + i % 20});
  std::vector<Scalar> answers(2 * count);
  const auto answered = [&](const Prepared& questions) {
    return questions.ask_many(values.data(), values.size(), answers.data(), answers.size());
  };
  for (const Prepared& questions : {prepared, quick}) {
    REQUIRE(answered(questions) == count);
    for (std::size_t i = 0; i < count; ++i) {
      std::array<Scalar, 2> alone;
      REQUIRE(questions.ask(&values[3 * i], 3, alone.data(), 2) == Status::ok);
      CHECK(questions.text(0, answers[2 * i]) == questions.text(0, alone[0]));
      CHECK(questions.text(1, answers[2 * i + 1]) == questions.text(1, alone[1]));
    }
  }
  const std::size_t with_guns = 40;
  values[3 * with_guns] = 2;
  CHECK(answered(quick) == with_guns);
  const std::size_t out_of_range = 7;
  values[3 * out_of_range + 2] = 21;
  CHECK(answered(quick) == out_of_range);
  values.pop_back();
  CHECK_THROWS_AS(answered(quick), Error);
}

TEST_CASE("What has no answer says so, and can be explained") {
  const Ruleset rules = skirmish();
  const Prepared reach = rules.prepare({{"reach"}, {"unit.troops"}});
  CHECK(said(reach, {2}) == "error");
  CHECK(rules.ask(reach.question(0, {2})).findings().front().code == "gap");
  const Prepared short_by = rules.prepare({{"short_by"}, {"unit.troops"}});
  CHECK(said(short_by, {0}) == "unknown");
  CHECK(rules.ask(short_by.question(0, {0})).needs() == std::vector<std::string>{"range"});
}

TEST_CASE("A prepared question refuses what any other would") {
  const Ruleset rules = skirmish();
  const Prepared reach = rules.prepare({{"reach"}, {"unit.troops", "range"}, {{"indoors", "yes"}}});
  CHECK(said(reach, {0, 24}) == "15/2\"");
  CHECK(said(reach, {{0, 5}, {-6, -4}}) == "15/2\"");
  for (const std::vector<Scalar>& values :
       {std::vector<Scalar>{1, 24}, {3, 1}, {-1, 1}, {{1, 2}, 1}, {0, {49, 2}}, {0, {1, 0}}, {0, INT64_MIN}})
    CHECK(said(reach, values) == "refused: situation");
  CHECK(said(reach, {0}) == "refused: usage");
  CHECK_THROWS_AS(reach.read(0, "pike"), Error);
  CHECK_THROWS_AS(reach.read(0, "?"), Error);
  CHECK_THROWS_AS(reach.read(2, "foot"), Error);

  const Prepared hits = rules.prepare({{"hits"}, {"unit.men", "volley", "morale"}});
  CHECK(said(hits, {3, 18, 66}) == "3");
  CHECK(said(hits, {3, 19, 66}) == "refused: situation");
  CHECK(said(hits, {3, 2, 66}) == "refused: situation");
  CHECK(said(hits, {3, 18, 17}) == "refused: situation");
  const Prepared same_volley = rules.prepare({{"hits"}, {"unit.men"}, {{"volley", "13"}}});
  CHECK(said(same_volley, {3}) == "2");
  CHECK(said(same_volley, {2}) == "refused: situation");

  for (const adjutant::Preparation& bad : {adjutant::Preparation{{"unit"}},
                                           {{"reach"}, {"unit"}},
                                           {{"reach"}, {"stack"}},
                                           {{"reach"}, {"rang"}},
                                           {{"reach"}, {"range", "Range"}},
                                           {{"reach"}, {"range"}, {{"range", "3"}}}})
    CHECK_THROWS_AS(rules.prepare(bad), Error);
}

TEST_CASE("What machine words cannot do is still answered exactly") {
  const Ruleset rules = skirmish();
  const Prepared bribe = rules.prepare({{"bribe"}, {"treasury"}});
  CHECK(said(bribe, {3'000'000'001}) == "9000000006000000001");
  CHECK(said(bribe, {4'000'000'000}) == "refused: limit");
  CHECK(said(rules.prepare({{"bribe / treasury"}, {"treasury"}}), {INT64_MAX}) == std::to_string(INT64_MAX));
  CHECK(said(rules.prepare({{"halving(treasury).times"}, {"treasury"}}), {40}) == "5");
  CHECK(said(rules.prepare({{"mean(volley)"}, {"unit.men"}}), {3}) == "21/2");
}

TEST_CASE("Threads share a ruleset and its prepared questions") {
  const Ruleset rules = skirmish();
  const adjutant::Preparation preparation{{"bribe + halving(8).times"}, {"treasury"}};
  const Prepared quick = rules.prepare({{"bribe"}, {"treasury"}});
  const Prepared plain = rules.prepare(preparation);
  std::atomic<int> wrong = 0;
  const auto work = [&](std::int64_t first) {
    const Prepared own = rules.prepare(preparation);
    for (std::int64_t n = first; n < first + 20; ++n) {
      const adjutant::Answer answer = rules.ask(plain.question(0, {n}));
      const std::string expected = std::to_string(n * n + 3);
      const bool is_right = said(quick, {n}) == std::to_string(n * n) && said(plain, {n}) == expected &&
                            said(own, {n}) == expected && answer.text() == expected &&
                            answer.explanation().find(expected) != std::string::npos &&
                            rules.ask({.query = "chance(morale > 60)"}).text() == "1/6";
      wrong += is_right ? 0 : 1;
    }
  };
  std::vector<std::thread> threads;
  for (const std::int64_t first : {0, 100, 200, 3'000'000}) threads.emplace_back(work, first);
  for (std::thread& thread : threads) thread.join();
  CHECK(wrong == 0);
}

thread_local std::size_t allocations = 0;

TEST_CASE("Asking a prepared question allocates nothing") {
  const Prepared prepared =
      skirmish().prepare({{"short_by", "hits", "bribe", "chance(2d6 = 7)"},
                          {"unit.troops", "unit.men", "range", "indoors", "volley", "morale", "treasury"}});
  std::array<Scalar, 4> answers;
  const std::size_t before = allocations;
  const Status status = prepared.ask(std::array<Scalar, 7>{1, 4, Scalar(25, 2), 0, 13, 35, -1000}, answers);
  const std::size_t after = allocations;
  CHECK(before > 0);
  CHECK(after == before);
  REQUIRE(status == Status::ok);
  CHECK(prepared.text(0, answers[0]) == "1/2\"");
  CHECK(answers[1].numerator == 2);
  CHECK(answers[2].numerator == 1'000'000);
  CHECK(prepared.text(3, answers[3]) == "1/6");
}

}  // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
