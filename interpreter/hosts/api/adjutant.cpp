#include "adjutant/adjutant.hpp"

#include <algorithm>

#include "base/values/writing.hpp"
#include "engines/umpire/settings.hpp"
#include "hosts/api/data.hpp"
#include "hosts/api/situation_file.hpp"
#include "render/report/findings.hpp"
#include "render/report/odds.hpp"
#include "render/report/ruling.hpp"

namespace adjutant {
inline namespace v1 {

struct Answer::Data {
  GamePtr game;
  report::Asked asked;
  Query query;
  Ruling ruling;
};

namespace {

Finding finding_of(const Diagnostic& diagnostic) {
  const Span span = diagnostic.place.span;
  const Position position = span.position();
  return {.code = std::string(to_text(diagnostic.code)),
          .message = diagnostic.message,
          .hint = diagnostic.hint,
          .name = diagnostic.name,
          .file = span.file != nullptr ? span.file->path() : std::string(),
          .line = position.line,
          .column = position.column};
}

report::Page page_for(const Layout& layout) {
  constexpr std::size_t narrowest = 40;
  return report::Page({layout.colour, std::max(layout.width, narrowest)});
}

}  // namespace

std::string_view version() {
  return ADJUTANT_VERSION;
}

const char* Error::what() const noexcept {
  return data_->findings.front().message.c_str();
}

std::vector<Finding> Error::findings() const {
  std::vector<Finding> findings(data_->findings.size());
  std::transform(data_->findings.begin(), data_->findings.end(), findings.begin(), finding_of);
  return findings;
}

std::string Error::explanation(const Layout& layout) const {
  report::Page page = page_for(layout);
  report::write_findings(page, data_->findings);
  return page.text();
}

std::string Error::json() const {
  return report::refusal_json(data_->findings).text();
}

Status Answer::status() const {
  const Value& value = data_->ruling.value;
  if (value.is_known()) return Status::ok;
  return value.is_unknown() ? Status::unknown : Status::error;
}

std::string Answer::text() const {
  return status() == Status::ok ? to_text(data_->ruling.value, data_->ruling.type) : std::string();
}

std::vector<std::string> Answer::needs() const {
  return status() == Status::unknown ? data_->ruling.value.missing().needs : std::vector<std::string>();
}

std::vector<std::string> Answer::not_given() const {
  return status() == Status::unknown ? data_->ruling.value.missing().not_given : std::vector<std::string>();
}

Given Answer::assumed() const {
  Given assumed;
  for (Setting& setting : report::assumed_settings(*data_->game, data_->ruling.assumed)) {
    assumed.emplace_back(std::move(setting.name), std::move(setting.text));
  }
  return assumed;
}

std::vector<Finding> Answer::findings() const {
  if (status() != Status::error) return {};
  return {finding_of(data_->ruling.value.fault().finding)};
}

std::string Answer::explanation(const Layout& layout) const {
  report::Page page = page_for(layout);
  report::write_ruling(page, *data_->game, data_->ruling, data_->asked, layout.everything);
  return page.text();
}

std::string Answer::json() const {
  return report::ruling_json(*data_->game, data_->ruling, data_->asked).text();
}

Ruleset Ruleset::load(const std::vector<std::string>& paths) {
  return guarded([&] {
    return Ruleset(std::make_shared<const Data>(Data{Game::load(paths, DiskFiles()), paths}));
  });
}

Ruleset Ruleset::load(const std::vector<std::string>& paths, std::map<std::string, std::string> texts) {
  const MemoryFiles files(std::move(texts));
  return guarded([&] {
    return Ruleset(std::make_shared<const Data>(Data{Game::load(paths, files), paths}));
  });
}

Chances Ruleset::odds(const Question& question) const {
  return guarded([&] {
    const Game& game = *data_->game;
    std::vector<Setting> given;
    for (const auto& [name, text] : question.given) given.push_back({name, text});
    const Query query = game.query(question.query);
    const Type& type = query.rule->type;
    const Odds odds = odds_of(game.graph(), *query.rule,
                              read_situation(game, with_situation_file(question.situation_file, given)));
    Chances chances{.json = report::odds_json(game, odds, type).text()};
    if (!odds.is_resolved())
      chances.status = odds.unresolved.faults.empty() ? Status::unknown : Status::error;
    for (const Outcome& outcome : odds.outcomes) {
      const Number chance = odds.chance(outcome);
      chances.outcomes.push_back({to_text(outcome.value, type), chance.to_text(), chance.approximately()});
    }
    return chances;
  });
}

Answer Ruleset::ask(const Question& question) const {
  return guarded([&] {
    const Game& game = *data_->game;
    report::Asked asked{.paths = data_->paths,
                        .query = question.query,
                        .situation_file = question.situation_file,
                        .seed = question.seed};
    for (const auto& [name, text] : question.given) asked.given.push_back({name, text});
    Query query = game.query(question.query);
    const Situation situation =
        read_situation(game, with_situation_file(game, question.situation_file, asked.given));
    Ruling ruling = rule_on(game, *query.rule, situation, {.seed = question.seed});
    return Answer(std::make_shared<const Answer::Data>(
        Answer::Data{data_->game, std::move(asked), std::move(query), std::move(ruling)}));
  });
}

}  // namespace v1
}  // namespace adjutant
