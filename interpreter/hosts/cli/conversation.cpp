#include "hosts/cli/conversation.hpp"

#include "hosts/api/situation_file.hpp"
#include "hosts/cli/line_editor.hpp"
#include "hosts/cli/terminal.hpp"
#include "service/author/interview.hpp"

namespace adjutant::cli {
namespace {

using report::Tone;

class TerminalPlayer final : public author::Player {
public:
  bool was_asked() const { return editor_.has_value(); }

  std::optional<std::string> answer(const author::Prompt& prompt) override {
    report::Page page(look_of());
    if (!editor_)
      page.paragraph(
          {"Tab completes a choice. Type ? for what you do not know, or Ctrl-D to stop.", Tone::faint});
    for (const report::Text& line : prompt.lines) page.paragraph(line);
    print((editor_ && !prompt.lines.empty() ? "\n" : "") + page.text());
    LineEditor& editor = editor_ ? *editor_ : editor_.emplace();
    std::optional<std::string> line = editor.read(prompt.name + "? ", prompt.choices);
    if (!line) print("\n");
    return line;
  }

  void hear_objection(const Diagnostics& why) override {
    report::Page page(look_of());
    for (const Diagnostic& objection : why)
      page.paragraph(report::prose(objection.message, Tone::bad).then(report::prose(objection.hint), " "));
    print(page);
  }

private:
  /// Made for the first question, so that a ruling without any leaves the terminal alone.
  std::optional<LineEditor> editor_;
};

}  // namespace

bool may_converse(const Request& request) {
  return !request.has(json_option) && is_terminal(stdin) && is_terminal(stdout);
}

Exit converse(report::Asked asked, std::uint64_t spare_seed, bool shows_everything) {
  const GamePtr game = Game::load(asked.paths, DiskFiles());
  const Query query = game->query(asked.query);
  TerminalPlayer player;
  const author::Interview outcome =
      author::interview(*game, *query.rule, with_situation_file(*game, asked.situation_file, asked.given),
                        asked.seed, spare_seed, player);
  asked.given = author::updated(asked.given, outcome.told);
  asked.seed = outcome.seed;

  const Value& value = outcome.ruling.value;
  report::Page page(look_of());
  report::write_ruling(page, *game, outcome.ruling, asked, shows_everything);
  if (player.was_asked() && !value.is_unknown()) {
    page.gap();
    page.line({"To ask this again without the questions:", Tone::faint});
    page.line(report::command_text(asked));
  }
  print((player.was_asked() ? "\n" : "") + page.text());
  if (value.is_known()) return Exit::fine;
  return value.is_unknown() ? Exit::unknown : Exit::found;
}

}  // namespace adjutant::cli
