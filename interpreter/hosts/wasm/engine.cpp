// The engine's one entry point, which takes a request and gives a reply, both as JSON. page/types.d.ts
// describes them. It also stands in for the disk, the bundled games and the reader of spreadsheets, from what
// ../pack.cpp recorded.

#include <nlohmann/json.hpp>

#include "render/report/findings.hpp"
#include "service/form/desk.hpp"

namespace adjutant {
namespace {

using Request = nlohmann::json;

Request pack;
std::unique_ptr<web::Desk> desk;

class PackedFiles final : public Files {
public:
  std::optional<FoundFile> read(const std::string& path) const override { return find("disk", path); }
  std::optional<FoundFile> read_bundled(const std::string& path) const override {
    return find("bundled", path);
  }

private:
  static std::optional<FoundFile> find(const std::string& shelf, const std::string& path) {
    if (!pack.at(shelf).contains(path)) return std::nullopt;
    const Request& file = pack.at(shelf).at(path);
    return FoundFile{path, file.at("identity").dump(), file.at("text"), shelf == "bundled"};
  }
};

report::Json reply_to(const Request& request) {
  const std::string want = request.at("want");
  if (want == "load") {
    pack = request.at("pack");
    desk = std::make_unique<web::Desk>(Game::load(pack.at("paths"), PackedFiles()));
    return desk->contents();
  }
  if (want == "questions") return desk->questions(request.at("layers"));
  if (want == "example") return desk->example(request.at("example").get<std::string>());
  web::Enquiry enquiry{.question = request.at("question"),
                       .layers = request.at("layers"),
                       .given = request.at("given"),
                       .usual_options = request.value("usual_options", false)};
  if (request.contains("seed")) enquiry.seed = request.at("seed").get<std::uint64_t>();
  return want == "odds" ? desk->odds(enquiry) : desk->ruling(enquiry);
}

}  // namespace

const std::map<std::string_view, std::string_view>& bundled_files() {
  static const std::map<std::string_view, std::string_view> none;
  return none;
}

}  // namespace adjutant

/// The reply lasts until the next request.
extern "C" const char* answer(const char* request) {
  using namespace adjutant;
  static std::string reply;
  try {
    reply = reply_to(Request::parse(request)).text();
  } catch (const Refusal& refusal) {
    reply = report::refusal_json(refusal.diagnostics).text();
  } catch (const std::exception& error) {
    reply = report::refusal_json({Diagnostic(Code::limit, error.what())}).text();
  }
  return reply.c_str();
}
