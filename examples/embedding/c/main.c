#include <crossway.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(CwResult result) {
  if (result == CW_OK) return;
  fprintf(stderr, "%s\n", cw_last_error());
  exit(1);
}

int main(int argc, char** argv) {
  CwWorld world = 0;
  check(cw_load(argc > 1 ? argv[1] : "crossroads.toml", NULL, &world));
  check(cw_step(world, 600));

  CwPose poses[5];
  size_t count = 0;
  check(cw_read_poses(world, poses, 5, &count));
  for (size_t i = 0; i < count && i < 5; ++i)
    printf("%.1f m/s at %.1f, %.1f\n", poses[i].speed, poses[i].x, poses[i].y);

  uint64_t hash = 0;
  check(cw_state_hash(world, &hash));
  printf("%zu bodies, state_hash %016" PRIx64 "\n", count, hash);
  check(cw_destroy(world));
  return 0;
}
