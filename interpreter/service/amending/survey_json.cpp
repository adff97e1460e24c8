#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/source/text.hpp"
#include "render/words/typeset.hpp"
#include "service/amending/survey.hpp"

namespace adjutant::amending {

using report::Json;

namespace {

constexpr std::size_t most_rows_previewed = 40;
constexpr std::size_t most_dates_listed = 50;

std::string reading_words(const std::string& reading) {
  if (reading.starts_with("kind:")) return "one of the rules’ " + report::type_words(reading.substr(5));
  if (reading.starts_with("list:")) return "several of the rules’ " + report::type_words(reading.substr(5));
  return reading == "whole"    ? "whole numbers or dice"
         : reading == "number" ? "numbers with fractions"
         : reading == "yes/no" ? "yes or no"
         : reading == "odds"   ? "odds, rounded down"
         : reading == "names"  ? "one name"
         : reading == "list"   ? "a list of names"
         : reading == "none"   ? "leave it out"
                               : reading;
}

/// What that reading does with the cells that do not fit it.
std::string remark_on(const Guess& guess, const std::string& reading) {
  if (reading == "none") return "";
  std::vector<std::string> odd;
  const bool is_number = reading == "whole" || reading == "number" || measure_named(reading);
  if (guess.has_blanks && !reading.starts_with("list")) odd.emplace_back("a blank or a dash");
  for (const std::string& word : is_number ? guess.words : std::vector<std::string>())
    odd.push_back(fmt::format("“{}”", word));
  return odd.empty() ? "" : fmt::format("Read as not given: {}.", listed(odd));
}

Json part_json(const Proposal::Part& part) {
  return Json::object()
      .set("caption", part.caption)
      .set("name", part.name)
      .set("readings", Json::array(part.guess.readings, [&](const std::string& reading) {
             return Json::object()
                 .set("id", reading)
                 .set("words", reading_words(reading))
                 .set("remark", remark_on(part.guess, reading));
           }));
}

}  // namespace

Json Survey::json() const {
  Json dates = Json::array();
  std::size_t date_count = 0;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (std::size_t column = 0; column < rows_[row].cells.size(); ++column) {
      const syntax::Cell& cell = rows_[row].cells[column];
      if (!is_date(cell) || ++date_count > most_dates_listed) continue;
      dates.add(Json::object()
                    .set("row", row)
                    .set("column", column)
                    .set("text", cell.text)
                    .set("line", cell.span.position().line)
                    .set("caption", row > 0 ? rows_[0].cells[column].text : ""));
    }
  }
  const auto row_json = [](const syntax::Row& row) {
    return Json::array(row.cells, [](const syntax::Cell& cell) { return cell.text; });
  };
  const auto proposal_json = [](const Proposal& proposal) {
    return Json::object()
        .set("sort", proposal.sort)
        .set("name", proposal.name)
        .set("parts", Json::array(proposal.parts, part_json));
  };
  return Json::object()
      .set("status", "ok")
      .set("rows",
           Json::array(std::span(rows_).first(std::min(rows_.size(), most_rows_previewed + 1)), row_json))
      .set("row_count", rows_.size() - 1)
      .set("dates", dates)
      .set("date_count", date_count)
      .set("proposals", Json::array(proposals(), proposal_json));
}

}  // namespace adjutant::amending
