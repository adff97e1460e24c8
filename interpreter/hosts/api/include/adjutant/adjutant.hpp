#pragma once

// Adjutant for other programs: load a stack of rules, ask, and read the answer.
//
//   const auto rules = adjutant::Ruleset::load({"base.rules", "club.rules"});
//   const auto answer = rules.ask({.query = "fire_range", .given = {{"in_woods", "yes"}}});
//   if (answer.status() == adjutant::Status::ok) std::cout << answer.text();

#include <cstddef>
#include <cstdint>
#include <exception>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace adjutant {
inline namespace v1 {

/// Such as "1.0.0".
std::string_view version();

/// Names with their values, as `name=value` writes them: `{"attacker.morale", "elite"}`.
using Given = std::vector<std::pair<std::string, std::string>>;

/// How text for people is laid out. That text may change between releases; the rest is a promise.
struct Layout {
  /// With a terminal's colour codes.
  bool colour = false;
  std::size_t width = 100;
  /// All of the working, as under `--why`.
  bool everything = false;
};

/// A problem, with the place where the author should look.
struct Finding {
  /// `syntax`, `gap`, `conflict`…
  std::string code;
  std::string message;
  std::string hint;
  /// The declaration concerned, if any.
  std::string name;
  /// Empty where the place is not in a file.
  std::string file;
  /// Both count from 1, and are 0 where there is no place.
  std::size_t line = 0;
  std::size_t column = 0;
};

/// It could not run: a file that does not compile, a bad query, a refused situation, a limit.
class Error : public std::exception {
public:
  struct Data;
  explicit Error(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  /// The first finding's message.
  const char* what() const noexcept override;
  std::vector<Finding> findings() const;
  std::string explanation(const Layout& layout = {}) const;
  std::string json() const;

private:
  std::shared_ptr<const Data> data_;
};

struct Question {
  /// A name or any expression.
  std::string query;
  Given given;
  /// The path of a JSON file with more of the situation. What is in `given` overrides it.
  std::string situation_file;
  /// Throws the dice that were not given, the same way on every platform.
  std::optional<std::uint64_t> seed;
};

enum class Status : std::uint8_t {
  ok,
  /// See needs() and not_given().
  unknown,
  /// The question ran into a gap, a conflict or another fault of the rules. See findings().
  error,
};

/// A ruling. It stays good after its ruleset has gone.
class Answer {
public:
  Status status() const;
  /// The value as the language writes it, such as `yes`, `7/2` or `12"`. Empty unless the status is ok.
  std::string text() const;
  /// The facts and rolls that an unknown answer waits for.
  std::vector<std::string> needs() const;
  /// The declarations whose `?` an unknown answer met.
  std::vector<std::string> not_given() const;
  /// The defaults that were read.
  Given assumed() const;
  std::vector<Finding> findings() const;
  /// What `adjutant eval` prints.
  std::string explanation(const Layout& layout = {}) const;
  /// What `adjutant eval --json` prints.
  std::string json() const;

private:
  friend class Ruleset;
  struct Data;
  explicit Answer(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

/// An exact value in machine words. Yes and no are 1 and 0, a member of a kind is its place from 0, and a
/// measure is left off: 1 1/2" is `{3, 2}`.
struct Scalar {
  constexpr Scalar(std::int64_t above = 0, std::int64_t below = 1) : numerator(above), denominator(below) {}

  std::int64_t numerator;
  std::int64_t denominator;
};

/// Questions that will be asked in many situations. Each query and each input is a number, a yes/no or a
/// member of a kind. A roll of several dice is given as its total.
struct Preparation {
  std::vector<std::string> queries;
  /// The facts, fields, options, rolls and values that are given anew each time.
  std::vector<std::string> inputs;
  /// What is the same each time.
  Given given;
};

/// It never changes, so copies are cheap and threads may share it. It stays good after its ruleset has gone.
class Prepared {
public:
  /// Takes a value for each input, and gives an answer for each query, in lowest terms. Both are arrays or
  /// vectors of Scalar, in the order prepared. Unless the status is ok the answers mean nothing, and
  /// question() leads to the reason. Throws an Error for a situation that Ruleset::ask() would refuse, and
  /// for an answer too large for a Scalar.
  template <class Values, class Answers>
  [[nodiscard]] Status ask(const Values& values, Answers& answers) const {
    return ask(std::data(values), std::size(values), std::data(answers), std::size(answers));
  }
  [[nodiscard]] Status ask(const Scalar* values, std::size_t value_count, Scalar* answers,
                           std::size_t answer_count) const;
  /// As ask(), and quicker, for many situations: their values stand one after another, and so do their
  /// answers. It stops at a situation that ask() would refuse or not answer, and returns how many came
  /// before. Throws an Error unless the values and the answers are for the same number of situations.
  [[nodiscard]] std::size_t ask_many(const Scalar* values, std::size_t value_count, Scalar* answers,
                                     std::size_t answer_count) const;

  /// The value that `text` stands for as that input, such as a member's place. Throws an Error.
  Scalar read(std::size_t input, const std::string& text) const;
  /// An answer to that query, as the language writes it. Throws an Error if it cannot be one.
  std::string text(std::size_t query, Scalar answer) const;
  /// One of the queries in one situation, for Ruleset::ask() to explain. Throws an Error.
  Question question(std::size_t query, const std::vector<Scalar>& values) const;

private:
  friend class Ruleset;
  struct Data;
  explicit Prepared(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

/// How likely one outcome is.
struct Chance {
  /// The outcome, as Answer::text() writes it.
  std::string text;
  /// In lowest terms, such as `5/12`.
  std::string fraction;
  double approx = 0;
};

/// The exact odds of a query.
struct Chances {
  /// Unless it is ok, some throws have no answer, and the outcomes add up to less than 1.
  Status status = Status::ok;
  /// In ascending or declared order, without impossible ones.
  std::vector<Chance> outcomes;
  /// What `adjutant odds --json` prints, which has the mean, the defaults and why any throws have no answer.
  std::string json;
};

/// A stack of rule files, compiled. It never changes, so copies are cheap and threads may share it.
class Ruleset {
public:
  /// A rule file or a bundled game's, then any layers beside it. With no paths, the standard library.
  /// Throws an Error.
  static Ruleset load(const std::vector<std::string>& paths);
  /// Likewise, but from `texts`, by path, and never from disk.
  static Ruleset load(const std::vector<std::string>& paths, std::map<std::string, std::string> texts);

  /// Throws an Error if the question cannot be put.
  Answer ask(const Question& question) const;
  /// Over all the dice that were not given, so a seed plays no part. Throws an Error.
  Chances odds(const Question& question) const;
  /// Does once all that need not be done for each situation. Throws an Error.
  Prepared prepare(const Preparation& preparation) const;

private:
  struct Data;
  explicit Ruleset(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace v1
}  // namespace adjutant
