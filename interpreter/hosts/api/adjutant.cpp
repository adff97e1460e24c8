#include "adjutant/adjutant.hpp"

#include <algorithm>

#include "base/values/writing.hpp"
#include "hosts/api/data.hpp"
#include "hosts/disk/disk_files.hpp"
#include "render/report/findings.hpp"
#include "render/report/ruling.hpp"
#include "service/asking/asking.hpp"
#include "service/core/request.hpp"
#include "service/core/workspace.hpp"

namespace adjutant {
inline namespace v1 {

struct Answer::Data : service::RulingResult {};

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

report::Look look_for(const Layout& layout) {
  constexpr std::size_t narrowest = 40;
  return {layout.colour, std::max(layout.width, narrowest)};
}

Status status_for(service::Exit exit) {
  if (exit == service::Exit::fine) return Status::ok;
  return exit == service::Exit::unknown ? Status::unknown : Status::error;
}

service::Posed posed_by(const GamePtr& game, const report::Paths& paths, const Question& question) {
  report::Asked asked{.paths = paths,
                      .query = question.query,
                      .situation_file = question.situation_file,
                      .seed = question.seed};
  for (const auto& [name, text] : question.given) asked.given.push_back({name, text});
  return service::pose(game, std::move(asked), DiskFiles());
}

}  // namespace

std::string_view version() {
  return service::version();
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
  return service::Refused{data_->findings}.remarks(look_for(layout));
}

std::string Error::json() const {
  return report::refusal_json(data_->findings).text();
}

Status Answer::status() const {
  return status_for(data_->exit());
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
  for (Setting& setting : report::assumed_settings(*data_->posed.game, data_->ruling.assumed)) {
    assumed.emplace_back(std::move(setting.name), std::move(setting.text));
  }
  return assumed;
}

std::vector<Finding> Answer::findings() const {
  if (status() != Status::error) return {};
  return {finding_of(data_->ruling.value.fault().finding)};
}

std::string Answer::explanation(const Layout& layout) const {
  return data_->explanation(look_for(layout), layout.everything);
}

std::string Answer::json() const {
  return data_->json().text();
}

Ruleset Ruleset::load(const std::vector<std::string>& paths) {
  const DiskFiles disk;
  return guarded([&] {
    return Ruleset(std::make_shared<const Data>(Data{service::Workspace(&disk).game(paths), paths}));
  });
}

Ruleset Ruleset::load(const std::vector<std::string>& paths, std::map<std::string, std::string> texts) {
  service::Workspace workspace;
  for (auto& text : texts) workspace.files().lay(text.first, std::move(text.second));
  return guarded([&] { return Ruleset(std::make_shared<const Data>(Data{workspace.game(paths), paths})); });
}

Chances Ruleset::odds(const Question& question) const {
  return guarded([&] {
    const service::OddsResult result = service::odds_on(posed_by(data_->game, data_->paths, question));
    const Odds& odds = result.odds;
    const Type& type = result.posed.type();
    Chances chances{.status = status_for(result.exit()), .json = result.json().text()};
    for (const Outcome& outcome : odds.outcomes) {
      const Number chance = odds.chance(outcome);
      chances.outcomes.push_back({to_text(outcome.value, type), chance.to_text(), chance.approximately()});
    }
    return chances;
  });
}

Answer Ruleset::ask(const Question& question) const {
  return guarded([&] {
    return Answer(std::make_shared<const Answer::Data>(
        Answer::Data{service::ruling_on(posed_by(data_->game, data_->paths, question))}));
  });
}

}  // namespace v1
}  // namespace adjutant
