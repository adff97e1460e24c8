#include "hosts/cli/each.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/layers/chart.hpp"
#include "analysis/layers/saved_rows.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/umpire/settings.hpp"
#include "hosts/api/batch.hpp"
#include "hosts/api/situation_file.hpp"
#include "hosts/cli/rows.hpp"
#include "hosts/cli/terminal.hpp"
#include "render/report/rows.hpp"
#include "render/report/spreadsheet.hpp"

namespace adjutant::cli {
namespace {

using report::RowResult;

/// A column whose name starts with `#` is carried along, and not read.
bool is_remark(std::string_view name) {
  return name.starts_with('#');
}

[[noreturn]] void refuse_row(std::string message, std::string hint = {}) {
  refuse(Code::situation, {}, std::move(message), std::move(hint));
}

void refuse_if_cut_short(std::string_view line) {
  if (line.size() > LineReader::longest_line)
    refuse(Code::limit, {}, fmt::format("A row may be at most {} bytes long.", LineReader::longest_line));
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
    if (!read_flat_object(line, members_)) {
      settings_ = parse_situation_file("", line);
      members_.clear();
      for (const Setting& setting : settings_) members_.emplace_back(setting.name, setting.text);
    }
    is_object_ = true;
    cells_.assign(batch_.column_count(), {});
    if (usual_.size() < members_.size()) usual_.resize(members_.size());
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const auto [name, text] = members_[i];
      if (is_remark(name)) continue;
      if (!usual_[i] || usual_[i]->first != name) {
        const std::size_t column = batch_.column(std::string(name));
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
  std::vector<Setting> settings_;
  std::vector<Member> members_;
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

}  // namespace

Exit answer_each(const Request& request, const report::Asked& asked, std::optional<std::uint64_t> seed) {
  const std::string path = request.text(each_option);
  const std::string shown_path = path == "-" ? "standard input" : path;
  const bool as_json = request.has(json_option);
  const GamePtr game = Game::load(asked.paths, DiskFiles());
  std::string out;
  const auto flush = [&] {
    print(out);
    out.clear();
  };
  LineReader lines(path, flush);
  std::optional<std::string_view> line = lines.next();
  const bool is_jsonl = folded(path).ends_with(".jsonl") || (line && trimmed(*line).starts_with('{'));
  if (!line && !is_jsonl) {
    refuse(Code::file, {}, fmt::format("There is nothing in {}.", shown_path),
           "Its first line names the facts and rolls, and each further line gives their values.");
  }
  const SourcePtr header = SourceFile::make(shown_path, is_jsonl ? "" : *line);
  const char separator = is_jsonl ? '|' : separator_of(*header);
  Batch batch(game, asked.query, with_situation_file(asked.situation_file, asked.given), separator);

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
  if (seed && !as_json && is_terminal(stderr))
    print(fmt::format("The first row has the seed {}.\n", *seed), stderr);
  for (line = is_jsonl ? line : lines.next(); line && std::ferror(stdout) == 0; line = lines.next()) {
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
    report::Page page(look_of(stderr));
    report::write_row_trouble(page, result, shown_path, lines.number());
    print(page, stderr);
  }
  if (as_json) out += fmt::format(R"(], "status": "{}"}})", tally.status()) + "\n";
  flush();
  if (tally.refused > 0) return Exit::could_not_run;
  if (tally.faults > 0) return Exit::found;
  return tally.unknown > 0 ? Exit::unknown : Exit::fine;
}

}  // namespace adjutant::cli
