#include <fmt/format.h>

#include <optional>

#include "engines/umpire/settings.hpp"
#include "engines/umpire/situation_file.hpp"
#include "service/asking/rows.hpp"

namespace adjutant::service {
namespace {

class JsonRows final : public RowFormat {
public:
  JsonRows(RowStream& rows, Batch& batch, const report::RowAnswers& answers)
      : rows_(rows), batch_(batch), answers_(answers), key_(report::Json(answers.query).text()) {}

  bool next() override { return rows_.next_line(); }

  std::span<const std::string_view> read() override {
    is_object_ = false;
    rows_.row().require_sound(Code::situation);
    members_ = parse_situation_file("", rows_.row().typed);
    is_object_ = true;
    cells_.assign(batch_.column_count(), {});
    if (usual_.size() < members_.size()) usual_.resize(members_.size());
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Setting& member = members_[i];
      if (is_remark(member.name)) continue;
      if (!usual_[i] || usual_[i]->first != member.name) {
        const std::size_t column = batch_.column(member.name);
        usual_[i].emplace(member.name, column);
        cells_.resize(batch_.column_count());
      }
      std::string_view& cell = cells_[usual_[i]->second];
      if (!cell.empty() && cell != member.text)
        refuse(Code::situation, {}, fmt::format("`{}` is given twice, with different values.", member.name));
      cell = member.text;
    }
    return cells_;
  }

  void write(std::string& out, const report::RowResult& result) const override {
    const std::string_view line = is_object_ ? rows_.row().typed : "{}";
    const std::string answer = answers_.as_member(result);
    // A key stands once, so where the query is an input too, its answer takes that one's place.
    const bool may_hold_key =
        line.find(key_) != std::string_view::npos || line.find('\\') != std::string_view::npos;
    if (const auto old = may_hold_key ? after_key(line, answers_.query) : std::nullopt) {
      out.append(line.substr(0, old->first)).append(": ").append(answer).append(line.substr(old->second));
    } else {
      std::string_view members = line.substr(0, line.rfind('}'));
      members = members.substr(0, members.find_last_not_of(" \t") + 1);
      out.append(members).append(members.ends_with('{') ? "" : ", ").append(key_).append(": ").append(answer);
      out += '}';
    }
    out += '\n';
  }

private:
  RowStream& rows_;
  Batch& batch_;
  const report::RowAnswers& answers_;
  std::string key_;
  std::vector<Setting> members_;
  /// The name that each place had last, with its column. Rows mostly keep to one order.
  std::vector<std::optional<std::pair<std::string, std::size_t>>> usual_;
  std::vector<std::string_view> cells_;
  bool is_object_ = false;
};

}  // namespace

std::unique_ptr<RowFormat> json_rows(RowStream& rows, Batch& batch, const report::RowAnswers& answers) {
  return std::make_unique<JsonRows>(rows, batch, answers);
}

}  // namespace adjutant::service
