#include <crossway.hpp>
#include <iomanip>
#include <iostream>

int main(int argc, char** argv) try {
  const cw::World world(argc > 1 ? argv[1] : "crossroads.toml");
  world.step(600);
  const std::string snapshot = world.save();

  // A car of our own breaks down in the junction.
  world.place_body(0, {0, 0, 0, 0, 0, 0, 0, 4.5, 1.8});
  world.step(600);
  std::cout << world.status().running << " vehicles on the road\n";

  world.restore(snapshot);
  std::vector<CwPose> poses;
  world.read(poses);
  std::cout << poses.size() << " bodies, state_hash " << std::hex << std::setfill('0') << std::setw(16)
            << world.state_hash() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
