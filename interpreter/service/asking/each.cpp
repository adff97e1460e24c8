#include "service/asking/each.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "service/asking/rows.hpp"

namespace adjutant::service {
namespace {

using report::RowResult;
using Standing = RowResult::Standing;

/// For a host that wants the answers all at once.
class Gatherer final : public Outlet {
public:
  bool put(std::string_view more) override {
    answers += more;
    return true;
  }
  void remark(std::string_view text) override { remarks += text; }

  std::string answers;
  std::string remarks;
};

/// One pass over a file of situations, in constant memory.
class RowRun {
public:
  RowRun(const Request& request, const Context& context, const Posed& posed,
         const std::optional<OddsOptions>& odds, Outlet& outlet)
      : context_(context),
        posed_(posed),
        outlet_(outlet),
        path_(request.text(each_option)),
        shown_path_(path_ == "-" ? "standard input" : path_),
        as_json_(request.has(json_option)),
        answers_{*posed.game, posed.asked.query, posed.type(), odds.has_value()},
        stream_(context.files().open(path_)),
        // A program at the other end of a pipe may be waiting for its answers.
        rows_([this](std::string& bytes) { return flush() && stream_->read_more(bytes); }) {
    if (!stream_) refuse(Code::file, {}, fmt::format("I cannot read the situations in `{}`.", path_));
    if (odds) series_.emplace(posed.game->graph(), *posed.query.rule, *odds);
    if (folded(path_).ends_with(".jsonl") || trimmed(rows_.peek_line()).starts_with('{')) {
      format_ = json_rows(rows_, make_batch('|'), answers_);
    } else {
      open_sheet();
    }
  }

  Exit run() {
    const std::optional<std::uint64_t> seed = posed_.asked.seed;
    if (as_json_) out_ = seed ? fmt::format(R"({{"seed": "{}", "rows": [)", *seed) : R"({"rows": [)";
    if (seed && !as_json_ && outlet_.is_attended)
      outlet_.remark(fmt::format("The first row has the seed {}.\n", *seed));
    Standing worst = Standing::answered;
    for (std::size_t done = 0; format_->next() && is_read_; ++done) {
      context_.job.stop_if_cancelled();
      context_.job.report({{}, done});
      const RowResult result = answer(seed ? std::optional(*seed + done) : seed);
      worst = std::max(worst, result.standing());
      if (as_json_) {
        out_.append(done > 0 ? ", " : "").append(answers_.as_item(result, rows_.line()).text());
      } else {
        write(result);
      }
    }
    if (as_json_) out_ += fmt::format(R"(], "status": "{}"}})", report::status_text(worst));
    if (as_json_ && context_.outlet != nullptr) out_ += '\n';
    flush();
    if (worst >= Standing::fault) return worst == Standing::fault ? Exit::found : Exit::could_not_run;
    return worst == Standing::unknown ? Exit::unknown : Exit::fine;
  }

private:
  bool flush() {
    is_read_ = outlet_.put(out_);
    out_.clear();
    return is_read_;
  }

  Batch& make_batch(char separator) {
    posed_.circumstances.read(
        [&](const auto& settings) { batch_.emplace(posed_.game, posed_.asked.query, settings, separator); });
    return *batch_;
  }

  bool is_caption(std::string_view cell) const {
    if (cell.empty() || utf8_length(cell) < cell.size()) return false;
    const Graph& graph = posed_.game->graph();
    return graph.find_input(composed(cell)) || graph.find(composed(cell)) != nullptr;
  }

  void open_sheet() {
    const char declared = declared_separator(rows_.peek_line());
    if (!rows_.find_captions([&](std::string_view cell) { return is_caption(cell); })) {
      refuse(Code::file, {}, fmt::format("There is nothing in {}.", shown_path_),
             "Its first line names the facts and rolls, and each further line gives their values.");
    }
    const std::size_t above = rows_.line() - 1;
    const SourcePtr captions =
        SourceFile::make(shown_path_, std::string(above, '\n').append(rows_.row().typed));
    Batch& batch = make_batch(rows_.separator());
    try {
      format_ = sheet_rows(rows_, batch, answers_);
    } catch (Refusal& refusal) {
      Diagnostic& error = refusal.diagnostics.front();
      error.place = Label(Span::of(*captions, above, captions->text().size()), "this line names the columns");
      error.hint += error.hint.empty() ? "" : " ";
      error.hint += "To carry a column along unread, start its name with `#`.";
      throw;
    }
    if (declared != '\0') out_ = fmt::format("sep={}\n", declared);
    format_->write_opening(out_);
  }

  RowResult answer(std::optional<std::uint64_t> seed) {
    try {
      if (series_) return {.odds = series_->in(batch_->situation_in(format_->read()))};
      return {.value = batch_->answer(format_->read(), seed)};
    } catch (Refusal& refusal) {
      return {.refusal = std::move(refusal.diagnostics)};
    }
  }

  void write(const RowResult& result) {
    format_->write(out_, result);
    if (result.standing() == Standing::answered) return;
    flush();
    outlet_.remark(on_page(outlet_.remarks_look, [&](report::Page& page) {
      report::write_row_trouble(page, result, shown_path_, rows_.line());
    }));
  }

  const Context& context_;
  const Posed& posed_;
  Outlet& outlet_;
  std::string path_;
  std::string shown_path_;
  bool as_json_;
  report::RowAnswers answers_;
  std::unique_ptr<Stream> stream_;
  RowStream rows_;
  std::optional<Batch> batch_;
  std::optional<OddsSeries> series_;
  std::unique_ptr<RowFormat> format_;
  std::string out_;
  bool is_read_ = true;
};

}  // namespace

Reply answer_each(const Request& request, const Context& context, const Posed& posed,
                  const std::optional<OddsOptions>& odds) {
  if (context.outlet != nullptr)
    return Streamed{RowRun(request, context, posed, odds, *context.outlet).run()};
  Gatherer all;
  const Exit exit = RowRun(request, context, posed, odds, all).run();
  return Worded{exit, std::move(all.answers), std::move(all.remarks)};
}

}  // namespace adjutant::service
