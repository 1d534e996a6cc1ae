#include "serve/questions.hpp"

#include <nlohmann/json.hpp>

#include "serve/overlays.hpp"

namespace crossway::serve {

std::optional<std::string> answer(const World& world, std::string_view text) {
  using Json = nlohmann::json;
  Json question = Json::parse(text, nullptr, false);
  if (!question.is_object() || !question["ask"].is_string() || !question["id"].is_number()) return std::nullopt;
  Json reply{{"id", question["id"]}, {"answer", nullptr}};
  if (question["ask"] == "probes") reply["answer"] = describe_probes(world, question);
  return reply.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace crossway::serve
