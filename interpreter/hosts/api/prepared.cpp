#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/source/text.hpp"
#include "engines/fast/abreast.hpp"
#include "engines/prepared/prepared_questions.hpp"
#include "engines/prepared/scalar_queries.hpp"
#include "engines/umpire/settings.hpp"
#include "hosts/api/data.hpp"

namespace adjutant {
inline namespace v1 {

struct Prepared::Data {
  PreparedQuestions questions;
};

namespace {

void require_count(std::size_t found, std::size_t prepared, std::string_view noun) {
  if (found == prepared) return;
  refuse(Code::usage, {}, fmt::format("This was prepared for {}, not {}.", counted(prepared, noun), found));
}

template <class Items>
const auto& prepared_at(const Items& items, std::size_t place, std::string_view noun) {
  if (place < items.size()) return items[place];
  refuse(Code::usage, {}, fmt::format("No {} was prepared at place {}, counting from 0.", noun, place));
}

std::vector<fast::Word> words_of(const Scalar* values, std::size_t count) {
  std::vector<fast::Word> words(count);
  for (std::size_t i = 0; i < count; ++i) words[i] = {values[i].numerator, values[i].denominator};
  return words;
}

Scalar scalar_of(const Value& value, std::string_view name) {
  if (const auto word = fast::Word::of(value.number())) return {word->numerator, word->denominator};
  refuse(Code::limit, {}, fmt::format("`{}` is too large for 64 bits here.", name),
         "Ruleset::ask() gives numbers of any size.");
}

[[gnu::noinline]] Status ask_plainly(const PreparedQuestions& questions, const Scalar* values,
                                     std::size_t value_count, Scalar* answers, std::size_t answer_count) {
  return guarded([&] {
    require_count(value_count, questions.inputs().size(), "input");
    require_count(answer_count, questions.queries().size(), "answer");
    const std::vector<Value> rulings = questions.rule_plainly(words_of(values, value_count));
    Obstacle obstacle;
    for (const Value& ruling : rulings) obstacle.pass(ruling);
    if (obstacle) return obstacle.value().is_fault() ? Status::error : Status::unknown;
    for (std::size_t i = 0; i < answer_count; ++i)
      answers[i] = scalar_of(rulings[i], questions.queries()[i].rule->name);
    return Status::ok;
  });
}

}  // namespace

Status Prepared::ask(const Scalar* values, std::size_t value_count, Scalar* answers,
                     std::size_t answer_count) const {
  const PreparedQuestions& questions = data_->questions;
  const fast::Program* program = questions.program();
  if (program != nullptr && program->fits(value_count, answer_count) && program->run(values, answers))
    return Status::ok;
  return ask_plainly(questions, values, value_count, answers, answer_count);
}

std::size_t Prepared::ask_many(const Scalar* values, std::size_t value_count, Scalar* answers,
                               std::size_t answer_count) const {
  constexpr std::size_t width = fast::Abreast::width;
  const PreparedQuestions& questions = data_->questions;
  const std::size_t inputs = questions.inputs().size();
  const std::size_t queries = questions.queries().size();
  const std::size_t count =
      inputs > 0 ? value_count / inputs : answer_count / std::max<std::size_t>(queries, 1);
  guarded([&] {
    if (value_count == count * inputs && answer_count == count * queries) return count;
    refuse(Code::usage, {},
           fmt::format("Each situation has {} and {}, but here are {} and {}.", counted(inputs, "input"),
                       counted(queries, "answer"), value_count, answer_count));
  });
  std::optional<fast::Abreast> abreast;
  if (questions.program() != nullptr && count >= width) abreast.emplace(*questions.program());
  std::size_t done = 0;
  try {
    while (done < count) {
      const std::size_t end = std::min(done + width, count);
      if (abreast && end - done == width && abreast->run(values + done * inputs, answers + done * queries))
        done = end;
      for (; done < end; ++done) {
        if (ask(values + done * inputs, inputs, answers + done * queries, queries) != Status::ok) return done;
      }
    }
  } catch (const Error&) {
    return done;
  }
  return done;
}

Scalar Prepared::read(std::size_t input, const std::string& text) const {
  return guarded([&] {
    const std::string& name = prepared_at(data_->questions.inputs(), input, "input").name;
    const Value value = read_alone(data_->questions.game(), {name, text});
    if (value.is_scalar() || value.is_total()) return scalar_of(value, name);
    refuse(Code::situation, {}, fmt::format("`{}` must be given as one known value, not `{}`.", name, text));
  });
}

std::string Prepared::text(std::size_t query, Scalar answer) const {
  return guarded([&] {
    const Rule& rule = *prepared_at(data_->questions.queries(), query, "query").rule;
    return word_text({answer.numerator, answer.denominator}, rule.type, rule.name);
  });
}

Question Prepared::question(std::size_t query, const std::vector<Scalar>& values) const {
  return guarded([&] {
    const PreparedQuestions& questions = data_->questions;
    require_count(values.size(), questions.inputs().size(), "input");
    Question question{.query = prepared_at(questions.queries(), query, "query").source->text()};
    for (Setting& setting : questions.settings_for(words_of(values.data(), values.size())))
      question.given.emplace_back(std::move(setting.name), std::move(setting.text));
    return question;
  });
}

Prepared Ruleset::prepare(const Preparation& preparation) const {
  return guarded([&] {
    std::vector<Query> queries = scalar_queries(*data_->game, preparation.queries);
    std::vector<Setting> given;
    for (const auto& setting : preparation.given) given.push_back({setting.first, setting.second});
    return Prepared(std::make_shared<const Prepared::Data>(
        Prepared::Data{{data_->game, std::move(queries), preparation.inputs, std::move(given)}}));
  });
}

}  // namespace v1
}  // namespace adjutant
