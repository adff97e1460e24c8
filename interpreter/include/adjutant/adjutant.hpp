#pragma once

// Adjutant for other programs: load a stack of rules, ask, and read the answer.
//
//   const auto rules = adjutant::Ruleset::load({"base.rules", "club.rules"});
//   const auto answer = rules.ask({.query = "fire_range", .given = {{"in_woods", "yes"}}});
//   if (answer.status() == adjutant::Status::ok) std::cout << answer.text();

#include <cstddef>
#include <cstdint>
#include <exception>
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

private:
  struct Data;
  explicit Ruleset(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace v1
}  // namespace adjutant
