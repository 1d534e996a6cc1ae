/* Crossway's C API: traffic, signals, people and rigid-body cars inside your own program.
 *
 * Units are metres, seconds and radians. x is east, y north and z up. A heading is counter-clockwise from east.
 * Text is UTF-8. No function throws. One that fails changes nothing, and cw_last_error says why.
 * Worlds are independent, and any thread may use any world: calls on one world take turns.
 * Later versions add functions and values, and leave these structs as they are. */

#ifndef CROSSWAY_H
#define CROSSWAY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum CwResult {
  CW_OK = 0,
  CW_BAD_INPUT = 1,    /* A scenario, snapshot or message is wrong. */
  CW_BAD_ARGUMENT = 2, /* A null pointer, or a value out of range. */
  CW_BAD_HANDLE = 3,   /* No such world, or it has been destroyed. */
  CW_REFUSED = 4,      /* A command does not fit this site or this moment. */
  CW_UNAVAILABLE = 5,  /* The processor lacks AVX2, or the installation is not whole. */
  CW_FAILED = 6        /* Anything else, such as no memory or a port in use. */
} CwResult;

/* Never zero, and never used twice. */
typedef uint64_t CwWorld;

const char* cw_version(void);
/* Why this thread's last failed call failed: the place, the cause and the fix. */
const char* cw_last_error(void);

/* ---- Loading and stepping ---- */

/* Start from cw_default_options, whose values leave the scenario's own alone. */
typedef struct CwOptions {
  double step;                  /* From 0.02 to 1. */
  double duration;              /* Only decides when the status says `finished`. */
  double demand_scale;          /* From 0 to 1000. */
  int64_t seed;                 /* 0 or more. */
  const char* const* overrides; /* Each is "KEY=VALUE", as for `--set`. */
  uint32_t override_count;
  int32_t threads; /* The run is the same on any number. */
} CwOptions;

CwOptions cw_default_options(void);
/* Takes any file that `crossway run` does. `options` may be null. */
CwResult cw_load(const char* path, const CwOptions* options, CwWorld* world);
CwResult cw_destroy(CwWorld world);
/* It steps a world that has finished too. */
CwResult cw_step(CwWorld world, uint64_t ticks);

typedef struct CwStatus {
  double time; /* Since the start of the run. */
  double step; /* The seconds in a tick. */
  uint64_t tick;
  /* Of vehicles. requested = waiting_to_enter + running + arrived + removed. */
  uint64_t requested;
  uint64_t waiting_to_enter;
  uint64_t running;
  uint64_t arrived;
  uint64_t removed;
  uint64_t walking;
  uint64_t events_dropped; /* See cw_take_events. */
  uint32_t finished;       /* The duration is over or, with none, all traffic is. */
  uint32_t signals;        /* How many the site has. */
} CwStatus;

CwResult cw_status(CwWorld world, CwStatus* status);
/* The `state_hash` of a summary. It reads the whole state, so it takes as long as a step or two. */
CwResult cw_state_hash(CwWorld world, uint64_t* hash);

/* ---- Reading in bulk ----
 * Each of these copies up to `capacity` items, and sets `count` to how many there were. If that is more, call it again
 * with more room. With a capacity of zero, the array may be null. */

typedef enum CwKind {
  CW_CAR = 0,
  CW_VAN = 1,
  CW_BUS = 2,
  CW_TRUCK = 3,
  CW_MOTORCYCLE = 4,
  CW_BIKE = 5,
  CW_EBIKE = 6,
  CW_SCOOTER = 7,
  CW_PEDESTRIAN = 8,
  CW_RIGID_CAR = 9 /* A vehicle that turns rigid keeps its own kind and id. */
} CwKind;

typedef enum CwPoseFlag { CW_BRAKING = 1, CW_INDICATES_LEFT = 2, CW_INDICATES_RIGHT = 4, CW_WAITING = 8 } CwPoseFlag;

typedef struct CwPose {
  uint64_t id;    /* The same for a whole trip, and never another body's. A restore winds ids back too. */
  double x, y, z; /* The middle of its rectangle, at the level of its wheels or feet. */
  float heading;
  float pitch; /* Nose up. */
  float roll;  /* Left side up. */
  float speed;
  float length, width, height;
  uint16_t kind;  /* A CwKind. */
  uint16_t flags; /* CwPoseFlag bits. */
} CwPose;

/* Of every vehicle, rider, walker and rigid-body car, in no lasting order. The first call after a step works them out.
 */
CwResult cw_read_poses(CwWorld world, CwPose* poses, size_t capacity, size_t* count);

/* For people on foot, green is walk, yellow is flashing and red is don't walk. */
typedef enum CwAspect {
  CW_RED = 0,
  CW_RED_YELLOW = 1,
  CW_YELLOW = 2,
  CW_GREEN = 3,
  CW_PERMITTED = 4,    /* Green, giving way. */
  CW_STOP_THEN_GO = 5, /* A turn on red. */
  CW_FLASHING = 6,
  CW_DARK = 7,
  CW_ADVANCE = 8 /* Into the waiting area. */
} CwAspect;

/* One group of a signal: the movements, or the crosswalk, that always show the same. CW_TEXT_SITE names them. */
typedef struct CwLight {
  uint32_t signal;
  uint32_t group;
  uint32_t aspect; /* A CwAspect. */
  float countdown; /* Zero where none is shown. */
  float queue;     /* The longest that stands on a lane which it serves. */
} CwLight;

/* By signal and then by group, in an order that never changes. */
CwResult cw_read_lights(CwWorld world, CwLight* lights, size_t capacity, size_t* count);

typedef enum CwEventKind {
  CW_CROSSED_STOP_LINE = 0, /* `body` did, into the track `place`. `value` is 1 on red. */
  CW_PASSED_JUNCTION = 1,   /* A vehicle left the track `place`. `value` is its delay since its last junction. */
  CW_REMOVED = 2,           /* One was taken off the track `place`, from a gridlock or as a wreck. */
  CW_CROSSED_ON_FOOT = 3,   /* Somebody got over the crossing `place`. `value` is their wait. */
  CW_CONTACT = 4            /* The rigid-body car `body` touched something. `value` is the closing speed. */
} CwEventKind;

typedef struct CwEvent {
  double time;
  double value;
  uint64_t body;  /* The id of a pose, or zero. */
  uint32_t kind;  /* A CwEventKind. */
  uint32_t place; /* See cw_name. */
} CwEvent;

/* The oldest first. Those that it copies are forgotten. Beyond 100,000 untaken ones, the oldest are dropped. */
CwResult cw_take_events(CwWorld world, CwEvent* events, size_t capacity, size_t* count);

/* ---- Text ----
 * What these give is the library's, and lasts until this thread's next call that gives text or bytes. */

typedef enum CwText {
  /* JSON: the names of junctions, roads and flows, and `signals`, each with its `name`, its `groups` and its `phases`.
   * A phase lists the groups that go in it. */
  CW_TEXT_SITE = 0,
  CW_TEXT_SUMMARY = 1, /* JSON: the measures so far, as `--summary` writes them. They start again at a restore. */
  CW_TEXT_WARNINGS = 2 /* A line for each, of the load and of the last restore. */
} CwText;

CwResult cw_text(CwWorld world, CwText which, const char** text);

typedef enum CwNamed { CW_NAME_OF_BODY = 0, CW_NAME_OF_TRACK = 1, CW_NAME_OF_CROSSING = 2 } CwNamed;

/* As outputs call it. A body must be there still. */
CwResult cw_name(CwWorld world, CwNamed what, uint64_t id, const char** name);

/* ---- Commands ----
 * Each takes effect in the next step. */

CwResult cw_set_demand(CwWorld world, double scale);
/* Shows a phase of the running plan, counted from 0, until told otherwise. The signal keeps its least greens, yellows
 * and all-reds on the way there. */
CwResult cw_hold_phase(CwWorld world, uint32_t signal, uint32_t phase);
/* Back to its own plans. */
CwResult cw_resume_signal(CwWorld world, uint32_t signal);
/* A message of a live feed, or a batch, as JSON: lights, counts, detector hits, demand and closures. It never goes
 * stale. For example: {"type": "closure", "road": "north", "lane": 1} */
CwResult cw_command(CwWorld world, const char* message);

/* This body is yours: you move it, and traffic and walkers brake for it, queue behind it and pass it. Nothing pushes
 * it, and it is not among the poses. Place it every frame. In between, it goes straight on at its velocity. */
typedef struct CwBody {
  double x, y, z; /* As in a pose. */
  double heading;
  double velocity_x, velocity_y;
  double turn_rate; /* Radians a second, to the left. */
  double length, width;
} CwBody;

/* `id` is any number under 64. */
CwResult cw_place_body(CwWorld world, uint32_t id, const CwBody* body);
CwResult cw_remove_body(CwWorld world, uint32_t id);

/* ---- Snapshots ---- */

/* The bytes are those of `--save`, and last as text does. */
CwResult cw_save(CwWorld world, const void** bytes, size_t* size);
/* Into a world of the same scenario, step and seed. The run goes on with the same bits. */
CwResult cw_restore(CwWorld world, const void* bytes, size_t size);

/* ---- The viewer ---- */

/* Serves the viewer on this machine until the world is destroyed, and gives its address. It shows the world as you step
 * it, and cannot change it. Port 0 is any free one. With a `speed` above zero, cw_step waits so as to go at most that
 * many times real time. Calling it again changes only the speed. */
CwResult cw_view(CwWorld world, uint16_t port, double speed, const char** address);

#ifdef __cplusplus
}
#endif

#endif
