// Grids for the benchmarks. The large ones are SUMO scenarios like make-grid's, which is too slow for a million vehicles.
import fs from "node:fs";
import path from "node:path";
import { execute } from "./common.mjs";

const BLOCK = 300;
const ROADS_IN_A_WALK = 30;
const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/** Seconds over which the vehicles of `walks` leave. */
export const FILLING = 100;

/** The folder `name` in `inputs`, which `make` fills unless an earlier run did. It gets its name only once it is whole. */
export async function kept(inputs, name, make) {
  const folder = path.resolve(inputs, name);
  if (!fs.existsSync(folder)) {
    console.error(`Making ${folder}`);
    const part = `${folder}.part`;
    fs.mkdirSync(part, { recursive: true });
    await make(part);
    fs.renameSync(part, folder);
  }
  return folder;
}

/** Gives a function that draws a whole number below its argument: xorshift, from a fixed seed. */
function dice() {
  let state = 2463534242;
  return (sides) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * sides);
  };
}

/** The roads between signals, as `roads[junction][direction] = { id, to }`. Those that lead off the grid are left out. */
function roadsOf(network, size) {
  const names = [];
  const at = (x, y) => (x >= 0 && x < size && y >= 0 && y < size ? y * size + x : undefined);
  for (const [, id, x, y] of fs.readFileSync(network, "latin1").matchAll(/<junction id="(\w+)" type="traffic_light" x="(\S+)" y="(\S+)"/g)) {
    names[at(x / BLOCK - 1, y / BLOCK - 1)] = id;
  }
  return names.map((name, from) =>
    STEPS.map(([east, north]) => {
      const to = at((from % size) + east, Math.floor(from / size) + north);
      return to === undefined ? undefined : { id: name + names[to], to };
    }),
  );
}

/** Random walks that go straight on 70% of the time. */
export function* walks(roads, count) {
  const draw = dice();
  for (let i = 0; i < count; i++) {
    let [junction, direction] = [draw(roads.length), draw(4)];
    const route = [];
    while (route.length < ROADS_IN_A_WALK) {
      const percent = draw(100);
      const turned = (direction + (percent < 70 ? 0 : percent < 85 ? 1 : 3)) % 4;
      const road = roads[junction][turned];
      if (!road) continue;
      route.push(road.id);
      [junction, direction] = [road.to, turned];
    }
    yield `<vehicle id="${i}" depart="${Math.floor((i * FILLING) / count)}" departLane="best"><route edges="${route.join(" ")}"/></vehicle>\n`;
  }
}

/** Trips between random roads. All are due at once, so that the first step needs every route. */
export function* trips(roads, count) {
  const draw = dice();
  const ids = roads.flat().filter(Boolean).map(({ id }) => id);
  for (let i = 0; i < count; i++) yield `<trip id="${i}" depart="0" from="${ids[draw(ids.length)]}" to="${ids[draw(ids.length)]}"/>\n`;
}

function writeRoutes(file, lines) {
  let batch = "<routes>\n";
  fs.writeFileSync(file, "");
  for (const line of lines) {
    batch += line;
    if (batch.length < 2 ** 20) continue;
    fs.appendFileSync(file, batch);
    batch = "";
  }
  fs.appendFileSync(file, `${batch}</routes>\n`);
}

/** The configuration of a grid with `size` junctions a side and `count` vehicles of `demand`, `walks` or `trips`. */
export async function gridWith(inputs, size, demand, count) {
  const network = await kept(inputs, `network-${size}`, (into) =>
    execute([
      ...["netgenerate", "--grid", "--grid.number", size, "--grid.length", BLOCK, "--grid.attach-length", BLOCK],
      ...["--default.lanenumber", 3, "--default.speed", 16.67, "--tls.guess", "--tls.guess.threshold", 0],
      ...["--no-turnarounds", "--xml-validation", "never", "-o", path.join(into, "grid.net.xml")],
    ]),
  );
  const folder = await kept(inputs, `${demand.name}-${size}-${count}`, (into) => {
    writeRoutes(path.join(into, "grid.rou.xml"), demand(roadsOf(path.join(network, "grid.net.xml"), size), count));
    fs.writeFileSync(
      path.join(into, "grid.sumocfg"),
      `<configuration><input><net-file value="../network-${size}/grid.net.xml"/><route-files value="grid.rou.xml"/></input>` +
        '<time><begin value="0"/><end value="300"/></time></configuration>\n',
    );
  });
  return path.join(folder, "grid.sumocfg");
}

/** A grid that no road leaves: its `network` as lines of TOML, and the ids of its `ways` in both directions. */
export function closedGrid(size, block) {
  const places = [...Array(size * size).keys()].map((i) => [i % size, Math.floor(i / size)]);
  const roads = places.flatMap(([x, y]) =>
    [[x + 1, y], [x, y + 1]].filter((to) => Math.max(...to) < size).map((to) => [`j${x}_${y}`, `j${to.join("_")}`]),
  );
  return {
    network: `junction = [${places.map(([x, y]) => `{ id = "j${x}_${y}", position = [${x * block}, ${y * block}] }`)}]
      road = [${roads.map(([from, to]) => `{ id = "${from}${to}", from = "${from}", to = "${to}" }`)}]`,
    ways: roads.flatMap((ends) => [ends.join(""), `-${ends.join("")}`]),
  };
}
