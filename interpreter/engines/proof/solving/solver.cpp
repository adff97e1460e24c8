#include "engines/proof/solving/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace adjutant::proof {
namespace {

constexpr std::uint64_t work_per_term = 400;
constexpr std::uint64_t work_per_check = 10'000;
constexpr std::uint64_t work_per_step = 12;
constexpr std::uint64_t work_per_nonlinear_step = 1'200;
/// Even the least question may take so long, on a machine that stalls.
constexpr double fewest_seconds = 1;

/// Reads what Z3 prints, one bracket or word at a time.
class ReplyReader {
public:
  explicit ReplyReader(std::string_view text) : text_(text) {}

  /// Empty at the end.
  std::string_view next() {
    text_.remove_prefix(std::min(text_.size(), text_.find_first_not_of(" \n\r")));
    const std::string_view token = text_.substr(0, std::max<std::size_t>(1, text_.find_first_of(" \n\r()")));
    text_.remove_prefix(token.size());
    return token;
  }

  /// One whole expression: `true`, `12`, `(- (/ 1.0 3.0))`. Nothing if it is no fraction.
  std::optional<Number> number() { return number_from(next()); }

private:
  std::optional<Number> number_from(std::string_view token) {
    if (token == "true" || token == "false") return token == "true" ? 1 : 0;
    if (token != "(") {
      if (token.ends_with(".0")) token.remove_suffix(2);
      const bool is_whole = !token.empty() && token.find_first_not_of("0123456789") == std::string_view::npos;
      return is_whole ? std::optional<Number>(Integer::parse(token)) : std::nullopt;
    }
    const std::string_view head = next();
    std::vector<std::optional<Number>> parts;
    for (token = next(); !token.empty() && token != ")"; token = next()) parts.push_back(number_from(token));
    if (head == "-" && parts.size() == 1 && parts[0]) return -*parts[0];
    if (head == "/" && parts.size() == 2 && parts[0] && parts[1]) return *parts[0] / *parts[1];
    return std::nullopt;
  }

  std::string_view text_;
};

}  // namespace

void Solver::open(const TermList& terms, std::size_t count) {
  worker_.meter.charge(work_per_term * script_.open(terms, count));
}

void Solver::clear() {
  script_.clear();
  if (worker_.speaker == this) worker_.speaker = nullptr;
}

/// Sends what the session lacks of the script, and then the commands.
std::optional<std::string> Solver::run(const std::string& commands, double seconds) {
  std::string text;
  if (!worker_.session) {
    worker_.session = open_smt_session();
    worker_.speaker = nullptr;
    worker_.steps = 0;
    text = "(set-option :produce-models true)(push 1)";
  }
  if (!worker_.session) return std::nullopt;
  if (std::exchange(worker_.speaker, this) != this) {
    text += "(pop 1)(push 1)\n";
    worker_.said = 0;
  }
  text.append(script_.text(), std::exchange(worker_.said, script_.text().size())).append(commands);

  Meter& meter = worker_.meter;
  const Stopwatch watch;
  const auto should_stop = [&] { return meter.job().is_cancelled() || watch.seconds() > seconds; };
  std::string reply = worker_.session->run(
      text, {should_stop, seconds, most::solver_megabytes * std::max(1.0, meter.budget())});
  if (!reply.empty() && reply.find("(error") == std::string::npos) return reply;
  worker_.session.reset();
  meter.job().stop_if_cancelled();
  return std::nullopt;
}

Answer Solver::check(Term goal, double most_work) {
  Meter& meter = worker_.meter;
  if (most_work < work_per_check) return Answer::undecided;
  const std::uint64_t step = script_.is_nonlinear() ? work_per_nonlinear_step : work_per_step;
  const auto steps = static_cast<std::uint64_t>(std::min(most_work / static_cast<double>(step), 4e9));
  // It takes about a step to read each letter, and would get no further.
  const std::size_t unread = script_.text().size() - (worker_.speaker == this ? worker_.said : 0);
  if (most_work < static_cast<double>(work_per_step * unread)) return Answer::undecided;
  const double usual_seconds = script_.is_nonlinear() ? most::nonlinear_seconds : most::solver_seconds;
  const double seconds =
      std::min(std::max(usual_seconds * most_work / most::solver_work, fewest_seconds), meter.seconds_left());
  // A plain `check-sat` would start a thread. So would a timeout, and `:rlimit` would be set for all
  // sessions.
  const auto reply = run(fmt::format("(set-option :reproducible-resource-limit {})(check-sat-assuming ({}))"
                                     "(set-option :reproducible-resource-limit 0)(get-info :rlimit)",
                                     steps, script_.switch_for(goal)),
                         seconds);
  if (!reply) {
    meter.charge(steps * step);
    return Answer::undecided;
  }
  ReplyReader reader(*reply);
  const std::string_view verdict = reader.next();
  reader.next();
  reader.next();
  const auto so_far = static_cast<std::uint64_t>(reader.number().value_or(0).as_word().value_or(0));
  meter.charge(work_per_check + step * std::min(steps, so_far - std::exchange(worker_.steps, so_far)));
  if (verdict == "unsat") return Answer::none;
  return verdict == "sat" && fetch_values(seconds) ? Answer::found : Answer::undecided;
}

bool Solver::fetch_values(double seconds) {
  TermList asked = closed();
  asked.insert(asked.end(), variables().begin(), variables().end());
  values_.clear();
  if (asked.empty()) return true;
  std::string command = "(get-value (";
  for (const Term term : asked) command.append(script_.name_of(term)).append(" ");
  const auto reply = run(command + "))", seconds);
  if (!reply) return false;
  worker_.meter.charge(work_per_term * asked.size() / 4);
  ReplyReader reader(*reply);
  reader.next();
  for (const Term term : asked) {
    if (reader.next() != "(" || reader.next() != script_.name_of(term)) return false;
    std::optional<Number>& value = values_[term] = reader.number();
    if (value) value = *value / std::max<std::int64_t>(1, terms_.bounds(term).grain);
    reader.next();
  }
  return true;
}

}  // namespace adjutant::proof
