import { make, makeSvg, setText } from "../dom.ts";
import type { Car } from "../engine.ts";
import { formatGear } from "../ui/format.ts";
import { named, t } from "../ui/language.ts";

/** Degrees that the scale covers, evenly about the top. */
const sweep = 250;
const radius = 43;
/** For a car whose limit is not known. It grows if the engine turns faster. */
const usualThousands = 6;

function pointAt(share: number, distance: number): [string, string] {
  const angle = ((share - 0.5) * sweep * Math.PI) / 180;
  return [(distance * Math.sin(angle)).toFixed(2), (-distance * Math.cos(angle)).toFixed(2)];
}

function arc(name: string, from: number, to: number): SVGElement {
  const [start, end, isLong] = [pointAt(from, radius), pointAt(to, radius), (to - from) * sweep > 180];
  const d = `M${start.join()}A${radius} ${radius} 0 ${Number(isLong)} 1 ${end.join()}`;
  return makeSvg("path", { class: name, d, pathLength: 1 });
}

/** A mark for each 500 rpm, and a figure for each thousand. */
function scaleTo(thousands: number): SVGElement[] {
  return Array.from({ length: 2 * thousands + 1 }, (_, halves) => {
    const [share, isWhole] = [halves / 2 / thousands, halves % 2 === 0];
    const mark = makeSvg("path", { d: `M${pointAt(share, 39).join()}L${pointAt(share, isWhole ? 36 : 37.6).join()}` });
    const [x, y] = pointAt(share, 31);
    const isNamed = isWhole && (halves / 2) % Math.ceil(thousands / 10) === 0;
    return isNamed ? [mark, makeSvg("text", { x, y }, new Text(String(halves / 2)))] : [mark];
  }).flat();
}

/** The engine's speed as an arc, round the car's speed and its gear. */
export class Dial {
  private readonly scale = makeSvg("g", { class: "scale" });
  private readonly revs = arc("revs", 0, 1);
  private readonly face = makeSvg("svg", { viewBox: "-50 -50 100 100", role: "meter" });
  private readonly speed = make("b", { id: "dial-speed" });
  private readonly gear = make("b", { id: "dial-gear" });
  readonly root = make("div", { id: "dial", className: "card", role: "group" });
  private drawn = { thousands: 0, limit: 0 };

  constructor() {
    this.face.append(arc("track", 0, 1), this.scale, this.revs);
    named(this.root, "drive.dial").append(this.face, this.speed, make("small", {}, "km/h"), this.gear);
  }

  /** `limit` is the model's highest rpm, or 0 if that is not known. */
  show({ speed, rpm, gear }: Car, limit: number): void {
    const least = limit > 0 ? Math.floor(limit / 1000) + 1 : usualThousands;
    const thousands = Math.max(least, Math.ceil(rpm / 1000), limit === this.drawn.limit ? this.drawn.thousands : 0);
    if (thousands !== this.drawn.thousands || limit !== this.drawn.limit) {
      const red = limit > 0 ? [arc("red", (0.92 * limit) / 1000 / thousands, 1)] : [];
      this.scale.replaceChildren(...red, ...scaleTo(thousands));
      this.face.ariaValueMax = String(1000 * thousands);
      this.drawn = { thousands, limit };
    }
    this.revs.style.strokeDashoffset = (1 - rpm / 1000 / thousands).toFixed(3);
    this.revs.classList.toggle("high", limit > 0 && rpm > 0.92 * limit);
    this.face.ariaLabel = t("car.engine");
    this.face.ariaValueNow = String(rpm);
    setText(this.speed, Math.abs(3.6 * speed).toFixed(0));
    setText(this.gear, formatGear(gear));
  }
}
