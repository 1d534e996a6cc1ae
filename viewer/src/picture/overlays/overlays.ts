import { Group, type Vector3 } from "three";
import type { Moment } from "../../playback.ts";
import type { Overlay } from "../../view-state.ts";
import type { Scenery } from "../scenery.ts";
import type { Layer, Sight, Stage } from "../stage.ts";
import { Colliders } from "./colliders.ts";
import { Detectors, Drawn, type Exhibit, Sensors, StopZones } from "./exhibits.ts";
import { FeedMarks } from "./feed-marks.ts";
import { Labels } from "./labels.ts";
import { Marker } from "./marker.ts";
import { Marks } from "./marks.ts";
import { SeeThrough } from "./see-through.ts";
import { Struts } from "./struts.ts";

const makers: [Overlay, (stage: Stage) => Exhibit][] = [
  ["conflicts", (stage) => new Drawn(stage, "conflicts", 0.22)],
  ["stopZones", (stage) => new StopZones(stage)],
  ["detectors", (stage) => new Detectors(stage)],
  ["lanes", (stage) => new Drawn(stage, "lanes")],
  ["waypoints", (stage) => new Drawn(stage, "waypoints")],
  ["sensors", (stage) => new Sensors(stage)],
  ["colliders", (stage) => new Colliders(stage)],
  ["struts", (stage) => new Struts(stage)],
];

/** All that explains the picture. It is the last layer, so that the others have made their meshes by its turn. */
class Overlays extends Group implements Layer {
  private readonly stage: Stage;
  private readonly exhibits = new Map<Overlay, Exhibit>();
  private readonly marker: Marker;
  private readonly labels: Labels;
  private readonly seeThrough = new SeeThrough();
  private readonly hilly: boolean;
  private feedMarks?: FeedMarks;

  constructor(stage: Stage, { hilly }: Scenery) {
    super();
    this.hilly = hilly;
    this.stage = stage;
    this.marker = new Marker(stage);
    this.labels = new Labels(stage);
    this.add(this.marker, this.seeThrough);
  }

  show(moment: Moment, _eye: Vector3, sight?: Sight): void {
    if (!sight) return;
    const { overlays, mode, notices } = this.stage.state;
    for (const [name, make] of makers) {
      const isOn = overlays[name].value;
      if (isOn && !this.exhibits.has(name)) this.exhibits.set(name, make(this.stage));
      const exhibit = this.exhibits.get(name);
      if (!exhibit) continue;
      if (!exhibit.parent) this.add(exhibit);
      exhibit.visible = isOn;
      if (isOn) exhibit.show(moment, sight);
    }
    if (notices.feeds.value && !this.feedMarks) this.add((this.feedMarks = new FeedMarks(this.stage)));
    this.feedMarks?.show();
    this.marker.show(moment);
    this.labels.show(moment, sight);
    // Roads stay opaque in X-ray, so what is under a bridge must show by itself. Behind a hill it would be clutter.
    const showsThrough = mode.value !== "solid" && !this.hilly;
    this.traverseVisible((part) => {
      if (part instanceof Marks) part.suit(sight, showsThrough);
    });
    this.seeThrough.apply(mode.value, this.parent?.children.filter((part) => part !== this) ?? []);
  }

  release(): void {
    this.seeThrough.undo();
    this.labels.remove();
    this.traverse((part) => {
      if (part instanceof Marks) part.pen.dispose();
    });
  }
}

export const overlayLayers = (stage: Stage, scenery: Scenery): Layer[] => [new Overlays(stage, scenery)];
