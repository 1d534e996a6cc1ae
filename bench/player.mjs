// A client that drives a car, for the benchmark of driving. docs/protocol.md has the layout of a frame.

const clamp = (value) => Math.max(-1, Math.min(1, value));

function decodeCar(view, at) {
  const [x, y, z, w] = [12, 14, 16, 18].map((offset) => view.getInt16(at + offset, true) / 32767);
  return {
    x: view.getFloat32(at, true),
    y: view.getFloat32(at + 4, true),
    heading: Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
    speed: view.getInt16(at + 26, true) / 100,
  };
}

/** Where the vehicles and the guests are, and who drives each guest. */
export function decodeFrame(buffer, site) {
  const view = new DataView(buffer);
  let at = 32;
  /** Reads a count and that many records. A section that the frame leaves out is empty. */
  const section = (size, read = () => null) => {
    const count = at < view.byteLength ? view.getUint32(at, true) : 0;
    at += 4;
    return Array.from({ length: count }, () => {
      const record = read();
      at += size();
      return record;
    });
  };
  const carSize = (start) => 36 + 16 * view.getUint8(start + 35);

  const vehicles = section(() => 20, () => ({ x: view.getFloat32(at + 4, true), y: view.getFloat32(at + 8, true) }));
  at += 3 * site.signalGroups.reduce((sum, groups) => sum + groups, 0);
  const walkers = section(() => 16).length;
  section(() => carSize(at));
  section(() => 20);
  const guests = section(() => 20 + carSize(at + 20), () => ({ index: view.getUint16(at, true), ...decodeCar(view, at + 20) }));
  const drivers = new Map(section(() => 8, () => [view.getUint16(at + 4, true), view.getUint32(at, true)]));
  for (const guest of guests) guest.driver = drivers.get(guest.index) ?? 0;
  return { time: view.getFloat64(0, true), vehicles, walkers, guests };
}

/** Drives round a loop of points, and is impatient: it passes a queue on the crown of the road, and pushes. */
export class Player {
  #loop;
  #send;
  #leg = 0;
  #sent = { text: "", time: -Infinity };
  #movedAt;
  #passingUntil = -Infinity;

  constructor(loop, send) {
    this.#loop = loop;
    this.#send = send;
  }

  /** The point some metres ahead of the car on the loop, moved to the left. */
  #target(car, left) {
    const [from, to] = [0, 1].map((next) => this.#loop[(this.#leg + next) % this.#loop.length]);
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    const along = (car.x - from[0]) * dx + (car.y - from[1]) * dy + 8;
    if (along > length) this.#leg++;
    return { x: from[0] + dx * along - dy * left, y: from[1] + dy * along + dx * left };
  }

  drive(car, { time, vehicles }) {
    const [cos, sin] = [Math.cos(car.heading), Math.sin(car.heading)];
    const seen = ({ x, y }) => ({ ahead: (x - car.x) * cos + (y - car.y) * sin, left: (y - car.y) * cos - (x - car.x) * sin });
    const isHeld = vehicles.map(seen).some(({ ahead, left }) => ahead > 0 && ahead < 14 && Math.abs(left) < 1.7);
    if (isHeld) this.#passingUntil = time + 4;

    if (this.#movedAt === undefined || Math.abs(car.speed) > 0.5) this.#movedAt = time;
    if (time - this.#movedAt > 3) {
      this.#send({ command: "recover" });
      this.#movedAt = time;
    }

    const target = seen(this.#target(car, time < this.#passingUntil ? 2 : 0));
    const want = isHeld ? 4 : 8;
    // In steps, as a gamepad's are. A page sends each change, and repeats it while the throttle is open.
    const controls = {
      steer: Math.round(clamp(2 * Math.atan2(target.left, target.ahead)) * 50) / 50,
      throttle: car.speed < want ? 0.6 : 0,
      brake: car.speed > want + 1 ? 0.5 : 0,
      handbrake: false,
    };
    const text = JSON.stringify(controls);
    if (text === this.#sent.text && (controls.throttle === 0 || time - this.#sent.time < 0.25)) return;
    this.#sent = { text, time };
    this.#send({ command: "steer", ...controls });
  }
}
