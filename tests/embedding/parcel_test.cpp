#include "web/parcel.hpp"

#include "support/random_traffic.hpp"
#include "support/scenes.hpp"
#include "web/session.hpp"

namespace crossway::testing {
namespace {

web::Parcel parcel_of(const Scenario& scenario) { return {.site = *site_of(scenario), .settings = scenario.run}; }

TEST(Parcel, GivesASiteThatRunsWithTheSameBits) {
  for (const Scenario& scenario : {example("campus"), example("four-phase"), random_traffic(1), random_traffic(2)}) {
    const web::Parcel sent = parcel_of(scenario);
    const std::string bytes = pack(sent);
    const web::Parcel got = web::unpack(bytes);
    EXPECT_TRUE(pack(got) == bytes) << scenario.name;
    World native(std::make_shared<Site>(sent.site), sent.settings);
    World paged(std::make_shared<Site>(got.site), got.settings);
    while (native.time() < 120) {
      native.step();
      paged.step();
    }
    EXPECT_GT(native.totals().vehicle_updates, 0U);
    EXPECT_EQ(paged.state_hash(), native.state_hash()) << scenario.name;
  }
}

TEST(Parcel, IsRefusedWhenCutShortOrOfAnotherVersion) {
  std::string bytes = pack(parcel_of(example("crossroads")));
  for (std::size_t size = 0; size < bytes.size(); size += 1 + (size / 8))
    EXPECT_THROW(web::unpack(bytes.substr(0, size)), InputError) << size;
  EXPECT_THROW(web::unpack(bytes + '\0'), InputError);
  ++bytes[bytes.find(", ") + 2];
  EXPECT_THROW(web::unpack(bytes), InputError);
}

TEST(PageSession, StepsWhenToldAndTakesNoOrderToDrive) {
  web::Session session(parcel_of(example("crossroads")));
  session.hear(R"({"command": "pause"})");
  EXPECT_FALSE(session.work().has_value());
  const auto state = [&] {
    session.take_letters();
    session.hear(R"({"ask": "state", "id": 1})");
    return session.take_letters().at(0).bytes;
  };
  const std::string before = state();
  for (const char* text : {R"({"command": "drive"})", R"({"command": "demand", "value": -1})", "[", "{}", "7"})
    session.hear(text);
  EXPECT_EQ(state(), before);
  session.hear(R"({"command": "step"})");
  EXPECT_TRUE(state().contains(R"("tick":1,)")) << state();
}

}  // namespace
}  // namespace crossway::testing
