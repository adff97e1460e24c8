// The script writes each situation straight into memory, as a numerator and a denominator for each input, and
// reads the answers likewise after them. They are doubles, since JavaScript is slow with 64-bit integers.

#include "hosts/wasm/prepared.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "engines/prepared/prepared_questions.hpp"
#include "engines/prepared/scalar_queries.hpp"
#include "engines/umpire/settings.hpp"
#include "service/core/context.hpp"
#include "service/core/reply.hpp"
#include "service/core/words.hpp"

namespace adjutant::wasm {
namespace {

using report::Json;
using service::Context;
using service::Reply;
using service::Request;

constexpr service::Option rules_option{"--rules", "FILE", "The rule file, and each layer beside it.", true};
constexpr service::Option query_option{"--query", "QUERY", "What is asked each time.", true};
constexpr service::Option input_option{"--input", "NAME", "What is given anew each time.", true};

struct Desk {
  explicit Desk(PreparedQuestions prepared)
      : questions(std::move(prepared)),
        values(questions.inputs().size()),
        answers(questions.queries().size()),
        shared(2 * (values.size() + answers.size())) {}

  void take_values() {
    const double* next = shared.data();
    for (fast::Word& value : values) {
      value = {static_cast<std::int64_t>(next[0]), static_cast<std::int64_t>(next[1])};
      next += 2;
    }
  }

  PreparedQuestions questions;
  std::vector<fast::Word> values;
  std::vector<fast::Word> answers;
  std::vector<double> shared;
};

std::optional<Desk> desk;

bool fits_a_double(fast::Word word) {
  constexpr std::int64_t limit = std::int64_t{1} << 53;
  return word.numerator > -limit && word.numerator < limit && word.denominator < limit;
}

Reply answered(const Json& json) {
  return service::Worded{service::Exit::fine, json.text()};
}

Json sort_json(const Type& type) {
  Json json = Json::object().set("sort", type.is(Shape::kind)     ? "member"
                                         : type.is(Shape::yes_no) ? "yes/no"
                                                                  : "number");
  return type.is(Shape::kind) ? json.set("members", type.kind->members) : json;
}

Reply run_open(const Request& request, const Context& context) {
  const GamePtr game = context.workspace.game(request.all(rules_option));
  const PreparedQuestions& questions =
      desk.emplace(PreparedQuestions(game, scalar_queries(*game, request.all(query_option)),
                                     request.all(input_option), service::settings_of(request, 0)))
          .questions;
  return answered(
      Json::object()
          .set("inputs", Json::array(questions.inputs(),
                                     [](const WordInput& input) { return sort_json(input.type()); }))
          .set("queries", Json::array(questions.queries(),
                                      [](const Query& query) { return sort_json(query.rule->type); }))
          .set("address", reinterpret_cast<std::uintptr_t>(desk->shared.data())));
}

Reply run_read(const Request& request, const Context& /*context*/) {
  const Setting setting{request.words[0], request.words[1]};
  const Value value = read_alone(desk.value().questions.game(), setting);
  if (!value.is_scalar() && !value.is_total()) {
    refuse(Code::situation, {},
           fmt::format("`{}` must be given as one known value, not `{}`.", setting.name, setting.text));
  }
  const auto word = fast::Word::of(value.number());
  if (!word || !fits_a_double(*word))
    refuse(Code::limit, {}, fmt::format("`{}` has too many digits for a prepared question.", setting.name));
  return answered(Json::array().add(word->numerator).add(word->denominator));
}

/// Gives each answer as a fraction, or none of them unless all are known.
Reply run_plainly(const Request& /*request*/, const Context& /*context*/) {
  desk.value().take_values();
  Json answers = Json::array();
  for (const Value& ruling : desk.value().questions.rule_plainly(desk.value().values)) {
    if (!ruling.is_scalar()) return answered(Json::object());
    answers.add(ruling.number().to_text());
  }
  return answered(Json::object().set("answers", answers));
}

}  // namespace

service::Commands prepared_commands() {
  return {{.name = "prepared-open",
           .forms = {"[name=value ...]"},
           .summary = "Prepare some queries, with what is the same each time.",
           .options = {rules_option, query_option, input_option},
           .run = run_open},
          {.name = "prepared-read",
           .forms = {"NAME TEXT"},
           .summary = "The fraction that a text stands for.",
           .least_words = 2,
           .most_words = 2,
           .run = run_read},
          {.name = "prepared-plainly",
           .forms = {""},
           .summary = "Answer for the situation in memory, with the plain evaluator.",
           .most_words = 0,
           .run = run_plainly}};
}

/// Says no where the plain evaluator must be asked.
extern "C" bool ask_prepared() {
  if (!desk || desk->questions.program() == nullptr) return false;
  desk->take_values();
  if (!desk->questions.program()->run(desk->values.data(), desk->answers.data())) return false;
  double* next = desk->shared.data() + 2 * desk->values.size();
  for (const fast::Word& answer : desk->answers) {
    if (!fits_a_double(answer)) return false;
    *next++ = static_cast<double>(answer.numerator);
    *next++ = static_cast<double>(answer.denominator);
  }
  return true;
}

}  // namespace adjutant::wasm
