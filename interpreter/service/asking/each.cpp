#include "service/asking/each.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/layers/chart.hpp"
#include "analysis/layers/saved_rows.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/prepared/batch.hpp"
#include "engines/umpire/settings.hpp"
#include "render/report/rows.hpp"
#include "render/report/spreadsheet.hpp"
#include "service/asking/rows.hpp"

namespace adjutant::service {
namespace {

using report::RowResult;

constexpr std::size_t longest_row = 1'000'000;

/// A column whose name starts with `#` is carried along, and not read.
bool is_remark(std::string_view name) {
  return name.starts_with('#');
}

[[noreturn]] void refuse_row(std::string message, std::string hint = {}) {
  refuse(Code::situation, {}, std::move(message), std::move(hint));
}

void refuse_if_cut_short(std::string_view line) {
  if (line.size() > longest_row)
    refuse(Code::limit, {}, fmt::format("A row may be at most {} bytes long.", longest_row));
}

/// One way of writing situations, one to a line.
class RowFormat {
public:
  virtual ~RowFormat() = default;
  /// A cell for each of the batch's columns. Throws a Refusal.
  virtual std::span<const std::string_view> read(std::string_view line) = 0;
  /// Adds the line that was last read, with its answer.
  virtual void write(std::string& out, std::string_view line, const RowResult& result) const = 0;
};

class CsvRows final : public RowFormat {
public:
  CsvRows(Batch& batch, std::string_view header, char separator)
      : type_(batch.type()), separator_(separator) {
    refuse_if_cut_short(header);
    row_.read(header, separator_);
    width_ = row_.cells.size();
    for (std::size_t place = 0; place < width_; ++place) {
      const std::string name(trimmed(row_.cells[place]));
      if (name.empty()) unnamed_.push_back(place);
      if (name.empty() || is_remark(name)) continue;
      if (batch.column(name) != places_.size())
        refuse_row(fmt::format("There are two columns for `{}`.", name));
      places_.push_back(place);
    }
    cells_.resize(places_.size());
  }

  std::span<const std::string_view> read(std::string_view line) override {
    row_.read(line, separator_);
    refuse_if_cut_short(line);
    row_.require_sound(Code::situation);
    const auto& all = row_.cells;
    if (all.size() != width_)
      refuse_row(fmt::format("This row has {}, but the first has {}.", counted(all.size(), "cell"), width_));
    for (const std::size_t place : unnamed_) {
      if (!all[place].empty()) refuse_row(fmt::format("Column {} has a value, but no name.", place + 1));
    }
    for (std::size_t i = 0; i < places_.size(); ++i) cells_[i] = all[places_[i]];
    return cells_;
  }

  void write(std::string& out, std::string_view /*line*/, const RowResult& result) const override {
    const Value& value = result.value;
    write_with(out, !result.refusal.empty() || value.is_fault() ? "" : to_text(value, type_));
  }

  void write_with(std::string& out, std::string_view last) const {
    for (const std::string_view cell : row_.cells) {
      report::append_cell(out, cell, separator_);
      out += separator_;
    }
    out.append(width_ - std::min(width_, row_.cells.size()), separator_);
    report::append_cell(out, last, separator_);
    out += '\n';
  }

private:
  const Type& type_;
  char separator_;
  SavedRow row_;
  std::size_t width_ = 0;
  /// Where each of the batch's columns stands.
  std::vector<std::size_t> places_;
  std::vector<std::size_t> unnamed_;
  std::vector<std::string_view> cells_;
};

class JsonRows final : public RowFormat {
public:
  JsonRows(Batch& batch, std::string_view query) : batch_(batch), key_(report::Json(query).text() + ": ") {}

  std::span<const std::string_view> read(std::string_view line) override {
    is_object_ = false;
    refuse_if_cut_short(line);
    members_ = parse_situation_file("", line);
    is_object_ = true;
    cells_.assign(batch_.column_count(), {});
    if (usual_.size() < members_.size()) usual_.resize(members_.size());
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const auto& [name, text] = members_[i];
      if (is_remark(name)) continue;
      if (!usual_[i] || usual_[i]->first != name) {
        const std::size_t column = batch_.column(name);
        usual_[i].emplace(name, column);
        cells_.resize(batch_.column_count());
      }
      std::string_view& cell = cells_[usual_[i]->second];
      if (!cell.empty() && cell != text)
        refuse_row(fmt::format("`{}` is given twice, with different values.", name));
      cell = text;
    }
    return cells_;
  }

  void write(std::string& out, std::string_view line, const RowResult& result) const override {
    std::string_view members = is_object_ ? line.substr(0, line.rfind('}')) : "{";
    members = members.substr(0, members.find_last_not_of(" \t") + 1);
    out.append(members).append(members.ends_with('{') ? "" : ", ").append(key_);
    out.append(report::row_answer_json(result, batch_.type())).append("}\n");
  }

private:
  Batch& batch_;
  std::string key_;
  std::vector<Setting> members_;
  /// The name that each place had last, with its column. Rows mostly keep to one order.
  std::vector<std::optional<std::pair<std::string, std::size_t>>> usual_;
  std::vector<std::string_view> cells_;
  bool is_object_ = false;
};

RowResult answer_row(Batch& batch, RowFormat& format, std::string_view line,
                     std::optional<std::uint64_t> seed) {
  try {
    return {batch.answer(format.read(line), seed)};
  } catch (Refusal& refusal) {
    return {{}, std::move(refusal.diagnostics)};
  }
}

/// For a host that wants the answers all at once.
class Gatherer final : public Outlet {
public:
  bool put(std::string_view more) override { return answers.append(more), true; }
  void remark(std::string_view text) override { remarks += text; }

  std::string answers;
  std::string remarks;
};

Exit answer_rows(const Request& request, const Context& context, const Posed& posed, Outlet& outlet) {
  const report::Asked& asked = posed.asked;
  const std::optional<std::uint64_t> seed = asked.seed;
  const std::string path = request.text(each_option);
  const std::string shown_path = path == "-" ? "standard input" : path;
  const bool as_json = request.has(json_option);
  bool is_read = true;
  std::string out;
  const auto flush = [&] {
    is_read = outlet.put(out);
    out.clear();
  };
  std::unique_ptr<Stream> stream = context.files().open(path);
  if (!stream) refuse(Code::file, {}, fmt::format("I cannot read the situations in `{}`.", path));
  LineReader lines(std::move(stream), longest_row, flush);
  std::optional<std::string_view> line = lines.next();
  const bool is_jsonl = folded(path).ends_with(".jsonl") || (line && trimmed(*line).starts_with('{'));
  if (!line && !is_jsonl) {
    refuse(Code::file, {}, fmt::format("There is nothing in {}.", shown_path),
           "Its first line names the facts and rolls, and each further line gives their values.");
  }
  const SourcePtr header = SourceFile::make(shown_path, is_jsonl ? "" : *line);
  const char separator = is_jsonl ? '|' : separator_of(*header);
  Batch batch = posed.circumstances.read(
      [&](const auto& settings) { return Batch(posed.game, asked.query, settings, separator); });

  std::unique_ptr<RowFormat> format;
  if (is_jsonl) {
    format = std::make_unique<JsonRows>(batch, asked.query);
  } else {
    try {
      auto rows = std::make_unique<CsvRows>(batch, header->text(), separator);
      if (!as_json) rows->write_with(out, asked.query);
      format = std::move(rows);
    } catch (Refusal& refusal) {
      Diagnostic& error = refusal.diagnostics.front();
      error.place = Label(Span::whole(*header), "the first line names the columns");
      error.hint += error.hint.empty() ? "" : " ";
      error.hint += "To carry a column along unread, start its name with `#`.";
      throw;
    }
  }

  report::RowTally tally;
  if (as_json) out += seed ? fmt::format(R"({{"seed": "{}", "rows": [)", *seed) : R"({"rows": [)";
  if (seed && !as_json && outlet.is_attended)
    outlet.remark(fmt::format("The first row has the seed {}.\n", *seed));
  for (line = is_jsonl ? line : lines.next(); line && is_read; line = lines.next()) {
    const RowResult result =
        answer_row(batch, *format, *line, seed ? std::optional(*seed + tally.rows) : seed);
    if (as_json) {
      out.append(tally.rows > 0 ? ", " : "")
          .append(report::row_json(result, batch.type(), lines.number()).text());
    } else {
      format->write(out, *line, result);
    }
    tally.add(result);
    if (result.is_answered() || as_json) continue;
    flush();
    report::Page page;
    report::write_row_trouble(page, result, shown_path, lines.number());
    outlet.remark(report::as_text(page, outlet.remarks_look));
  }
  if (as_json)
    out += fmt::format(R"(], "status": "{}"}})", tally.status()) + (context.outlet != nullptr ? "\n" : "");
  flush();
  if (tally.refused > 0) return Exit::could_not_run;
  if (tally.faults > 0) return Exit::found;
  return tally.unknown > 0 ? Exit::unknown : Exit::fine;
}

}  // namespace

Reply answer_each(const Request& request, const Context& context, const Posed& posed) {
  if (context.outlet != nullptr) return Streamed{answer_rows(request, context, posed, *context.outlet)};
  Gatherer all;
  const Exit exit = answer_rows(request, context, posed, all);
  return Worded{exit, std::move(all.answers), std::move(all.remarks)};
}

}  // namespace adjutant::service
