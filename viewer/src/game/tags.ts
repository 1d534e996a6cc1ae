import { Group, Vector3 } from "three";
import { make } from "../dom.ts";
import type { Triple } from "../engine.ts";
import { findMover } from "../picture/any-mover.ts";
import { colourOfCar } from "../picture/palettes.ts";
import type { Layer, Sight, Stage } from "../picture/stage.ts";
import type { Moment } from "../playback.ts";
import type { GameHit, GamePlayer } from "../talk.ts";
import { fill, shield } from "./pieces.ts";
import { nameOf } from "./round.ts";

/** Metres. Further off, a name would hide its car. */
const furthest = 110;
/** Of the run, for which a hit's points stay over its place. */
const pointsSeconds = 1.5;

const point = new Vector3();

/** Puts a tag over a point of the site, and says whether that is in sight. */
function pin(tag: HTMLElement, [x, y, z]: Triple, { camera, target }: Sight): boolean {
  const distance = point.set(x, y, z).distanceTo(target);
  point.project(camera);
  if (distance > furthest || Math.max(...point.toArray().map(Math.abs)) > 1) return false;
  tag.style.translate = `${((1 + point.x) * innerWidth) / 2}px ${((1 - point.y) * innerHeight) / 2}px`;
  tag.style.zIndex = String(Math.round(furthest - distance));
  return true;
}

/** Names over rivals, and points over the hits of others. A layer of the picture, so that they keep up with it. */
class Tags extends Group implements Layer {
  private readonly stage: Stage;
  private readonly root = make("div", { id: "game-tags", ariaHidden: "true" });
  private readonly tags = new Map<string, HTMLElement>();

  constructor(stage: Stage) {
    super();
    this.stage = stage;
    document.getElementById("picture")?.after(this.root);
  }

  show(moment: Moment, _eye: Vector3, sight?: Sight): void {
    if (!sight) return;
    const { notices, driver } = this.stage.state;
    const { phase, players = [], hits = [] } = notices.game.value ?? {};
    const isRival = (player?: GamePlayer) => player?.driver !== driver.value && phase !== "results";
    const shown = new Set([
      ...players.filter(isRival).map((player) => this.showName(player, phase === "playing", moment, sight)),
      ...hits.filter(({ by }) => isRival(players[by])).map((hit) => this.showPoints(hit, moment, sight)),
    ]);
    for (const [key, tag] of this.tags) {
      if (shown.has(tag)) continue;
      tag.remove();
      this.tags.delete(key);
    }
  }

  release(): void {
    this.root.remove();
  }

  private showName(player: GamePlayer, isPlaying: boolean, moment: Moment, sight: Sight): HTMLElement | undefined {
    const car = player.car === null ? undefined : findMover(this.stage.site, moment, { kind: "car", id: player.car });
    if (!car) return undefined;
    const tag = this.tagFor(`car ${car.id}`, "driver");
    const isSafe = player.safe && isPlaying;
    tag.style.setProperty("--paint", colourOfCar(car.id));
    fill(tag, [player.name, isSafe], () => [nameOf(player), ...(isSafe ? [shield()] : [])]);
    return pin(tag, [car.x, car.y, car.z + car.height + 0.4], sight) ? tag : undefined;
  }

  private showPoints(hit: GameHit, moment: Moment, sight: Sight): HTMLElement | undefined {
    const age = (moment.time - hit.time) / pointsSeconds;
    if (age < 0 || age > 1) return undefined;
    const tag = this.tagFor(`hit ${hit.id}`, "points");
    tag.style.setProperty("--age", age.toFixed(2));
    fill(tag, hit.points, () => [`+${hit.points}`]);
    return pin(tag, hit.point, sight) ? tag : undefined;
  }

  private tagFor(key: string, className: string): HTMLElement {
    const tag = this.tags.get(key) ?? this.root.appendChild(make("span", className));
    this.tags.set(key, tag);
    return tag;
  }
}

export const gameLayers = (stage: Stage): Layer[] => (stage.site.game ? [new Tags(stage)] : []);
