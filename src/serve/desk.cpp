#include "serve/desk.hpp"

#include <format>
#include <iostream>
#include <utility>

#include "edit/consequences.hpp"
#include "edit/findings.hpp"

namespace crossway::serve {
namespace {

using edit::Value;

/// A file is reloaded once it has looked the same twice.
constexpr std::chrono::milliseconds kWatchInterval{150};
constexpr std::size_t kMostWaiting = 1024;
/// Room for a long stroke of a brush, or a batch of some thousands of edits.
constexpr std::size_t kLongestRequest = std::size_t{4} << 20U;

Value request_in(std::string_view json) {
  if (json.size() > kLongestRequest) edit::refuse("the request is longer than 4 MB", "send it in parts");
  return edit::from_json(json);
}

std::string_view json_part(std::string_view message, bool is_binary) {
  return is_binary ? message.substr(0, message.find('\n')) : message;
}

std::string reply_to(const Value& request, const Value& answer) {
  return std::format(R"({{"id":{},"answer":{}}})", edit::to_json(request["id"]), edit::to_json(answer));
}

Value refusal(const edit::Finding& finding) { return Value::table({{"refusal", as_value(finding)}}); }

Value make_edit(edit::ScenarioFile& file, const Value& request) {
  const edit::Document before = file.editor().model().document;
  Value result = Value::table();
  if (const std::optional<edit::Ref> selected = file.apply(request)) result.put("select", as_value(*selected));
  const std::string also = consequences(before, file.editor().model().document, request["ref"]["kind"].text_or(""));
  return also.empty() ? result : result.put("also", also);
}

/// A scenario that cannot be drawn can still be saved, and its last edit undone.
std::string draw(edit::ScenarioFile& file) {
  edit::Outline outline;
  Value::List findings;
  try {
    outline = file.editor().outline();
    for (const edit::Finding& finding : findings_of(file.editor().model())) findings.push_back(as_value(finding));
  } catch (const std::exception& error) {
    findings.push_back(as_value(edit::Finding{.message = error.what()}));
  }
  return std::format(R"("outline":{},"findings":{})", edit::to_json(as_value(outline)), edit::to_json(findings));
}

}  // namespace

Desk::Desk(Server& server, Billing first, const Editing& editing, Repertoire::Show show, Fail fail)
    : server_(&server),
      fail_(std::move(fail)),
      watches_(editing.always_reloads),
      repertoire_(std::move(first), editing.folders, std::move(show)),
      errands_([this] { watch(); }, kWatchInterval) {}

void Desk::open(std::string scenario) {
  errands_.add([this, id = std::move(scenario), opening = ++last_opening_] {
    if (opening != last_opening_) return;
    try {
      repertoire_.open(id);
      watches_ = true;
    } catch (const std::exception& error) {
      fail_(id, error.what());
    }
    catch_up();
  });
}

void Desk::join(ClientId client) {
  errands_.add([this, client] {
    clients_.insert(client);
    watches_ = true;
    const std::uint64_t before = revision_;
    catch_up();
    if (draft_ && revision_ == before) server_->tell_latest(client, draft_);
  });
}

void Desk::leave(ClientId client) {
  errands_.add([this, client] { clients_.erase(client); });
}

void Desk::hear(ClientId client, std::string message, bool is_binary) {
  if (errands_.waiting() >= kMostWaiting) {
    server_->hang_up_on(client);
    return;
  }
  errands_.add([this, client, is_binary, text = std::move(message)] { answer(client, text, is_binary); });
}

void Desk::answer(ClientId client, std::string_view message, bool is_binary) {
  Value request;
  Value result;
  try {
    const std::string_view json = json_part(message, is_binary);
    request = request_in(json);
    const std::string_view rest = message.substr(std::min(message.size(), json.size() + 1));
    result = perform(request, is_binary ? std::optional(rest) : std::nullopt);
  } catch (const std::exception& error) {
    result = refusal_of(error);
  }
  catch_up();
  server_->tell(client, reply_to(request, result));
}

Value Desk::perform(const Value& request, std::optional<std::string_view> upload) {
  if (!request["op"].is_text()) edit::refuse("the request does not say what to do", "give it an op");
  const std::string op = request["op"].text();
  if (upload.has_value() != (op == "upload")) {
    edit::refuse("an upload, and nothing else, is a binary message", "send a line of JSON and then the file");
  }
  Value result = Value::table();
  if (op == "new") {
    repertoire_.open_new();
    return result;
  }
  edit::ScenarioFile& file = repertoire_.file();
  if (op == "inspect") {
    result.put("sheet", as_value(file.editor().inspect(edit::ref_in(request["ref"]))));
  } else if (op == "upload") {
    result.put("file", file.upload(request["name"].text(), *upload));
  } else if (op == "undo") {
    file.undo();
  } else if (op == "redo") {
    file.redo();
  } else if (op == "save" && request["name"].is_nothing()) {
    file.save();
  } else if (op == "save") {
    repertoire_.save_as(request["name"].text());
  } else if (op == "revert") {
    file.revert();
  } else if (op == "keep") {
    file.keep();
  } else {
    result = make_edit(file, request);
  }
  return result;
}

Value Desk::refusal_of(const std::exception& error) {
  const bool has_model = repertoire_.is_editable() && repertoire_.file().has_editor();
  return refusal(has_model ? explain(repertoire_.file().editor().model(), error) : edit::Finding{error.what()});
}

void Desk::watch() {
  if (!watches_ || !repertoire_.is_editable() || !repertoire_.file().watch()) return;
  catch_up();
  // With Edit closed, only the terminal can say why a change does not show.
  const std::string trouble = repertoire_.file().state().trouble;
  if (std::exchange(told_trouble_, trouble) != trouble && !trouble.empty()) std::cerr << "error: " << trouble << '\n';
}

/// The world goes first, as its scenery is then built while the draft is drawn.
void Desk::catch_up() {
  if (!repertoire_.is_editable()) return;
  try {
    if (!clients_.empty()) repertoire_.file().recover();
    repertoire_.show_changes();
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
  }
  if (!clients_.empty()) publish();
}

void Desk::publish() {
  edit::ScenarioFile& file = repertoire_.file();
  const std::string subject = repertoire_.lineage() + file.text();
  const std::string standing =
      std::format(R"("canUndo":{},"canRedo":{},"file":{})", file.has_editor() && file.editor().can_undo(),
                  file.has_editor() && file.editor().can_redo(), edit::to_json(as_value(file.state())));
  if (subject == drawn_of_ && standing == standing_) return;
  if (std::exchange(drawn_of_, subject) != subject) drawn_ = draw(file);
  standing_ = standing;
  draft_ = std::make_shared<const std::string>(
      std::format(R"({{"draft":{{"revision":{},{},{}}}}})", ++revision_, standing_, drawn_));
  for (const ClientId client : clients_) server_->tell_latest(client, draft_);
}

}  // namespace crossway::serve
