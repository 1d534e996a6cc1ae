import { Color, DirectionalLight, Fog, Group, HemisphereLight, type Scene, Vector3, type WebGLRenderer } from "three";
import type { Triple } from "../engine.ts";
import type { ViewState } from "../view-state.ts";
import { ambience } from "./ambience.ts";
import { hourOf, sidesOf } from "./light/hours.ts";
import { castOver, groundInView } from "./light/shadows.ts";
import { Sky } from "./light/sky.ts";
import { loadSkybox, type Skybox } from "./light/skybox.ts";
import { presets } from "./quality.ts";
import type { Sight, Stage } from "./stage.ts";

/** Until the engine has said where the sun is. */
const usualSun: Triple = [-0.48, -0.36, 0.8];
const moonlitSkybox = new Color(0.1, 0.13, 0.25);

/** Sky, haze, and the sun or the moon, whose shadows cover what the camera looks at. */
export class Daylight extends Group {
  private readonly sun = new DirectionalLight(0xffffff, Math.PI);
  private readonly skylight = new HemisphereLight(0xffffff, 0xffffff, Math.PI);
  private readonly haze = new Fog(0xffffff);
  private readonly sky = new Sky();
  private readonly shaded = { centre: new Vector3(), reach: 0 };
  private stage?: Stage;
  private skybox?: Skybox;
  /** The sun for which the sky was last painted. */
  private painted?: Triple;

  constructor(scene: Scene) {
    super();
    scene.fog = this.haze;
    this.skylight.position.set(0, 0, 1);
    this.add(this.skylight, this.sun, this.sun.target, this.sky);
  }

  /** Our own sky shows until the site's skybox has arrived, and stays if that cannot be read. */
  visit(stage: Stage): void {
    this.stage = stage;
    if (!stage.edit || !stage.site.skybox) this.wear(undefined);
    const files = stage.site.skybox?.map((path) => stage.engine.file(path));
    if (!files?.length) return;
    stage.awaiting(
      loadSkybox(files).then((skybox) => {
        if (this.stage === stage) this.wear(skybox);
      }),
    );
  }

  /** After the loss of all that was drawn into textures. */
  restore(): void {
    this.painted = undefined;
  }

  /** Sets the light for a picture at `time`, in seconds of the run. */
  shine(renderer: WebGLRenderer, { notices, effects, quality }: ViewState, time: number): void {
    ambience.time.value = time;
    ambience.skyMirrored.value = Number(effects.reflection.value);
    this.sun.castShadow = effects.shadows.value;
    this.sun.shadow.mapSize.setScalar(presets[quality.value].shadowTexels);
    this.sun.shadow.radius = presets[quality.value].shadowBlur;
    const towardsSun = notices.sun.value?.towards ?? usualSun;
    if (towardsSun !== this.painted) this.paint(renderer, towardsSun);
  }

  /** Nothing shows beyond `horizon`. */
  follow({ camera, target }: Sight, horizon: number): void {
    this.haze.near = horizon / 6;
    this.haze.far = horizon;
    castOver(this.sun, ambience.sunTowards.value, groundInView(camera, target.z, this.shaded));
  }

  private wear(skybox: Skybox | undefined): void {
    this.skybox?.texture.dispose();
    this.skybox = skybox;
    this.painted = undefined;
  }

  private paint(renderer: WebGLRenderer, towardsSun: Triple): void {
    this.painted = towardsSun;
    const hour = hourOf(towardsSun);
    const tint = new Color(1, 1, 1).lerp(moonlitSkybox, hour.darkness);
    const sides = this.skybox?.sides.map((side) => side.clone().multiply(tint)) ?? sidesOf(hour);
    const [east = tint, west = tint, above = tint, below = tint] = sides;
    ambience.darkness.value = hour.darkness;
    ambience.sunTowards.value.copy(hour.source);
    ambience.sunColour.value.copy(hour.direct);
    ambience.skyColour.value.copy(above);
    ambience.skySides.value = sides;
    this.sun.color.copy(hour.direct);
    // Lit materials look up each direction. These are for any others.
    this.skylight.color.copy(above);
    this.skylight.groundColor.copy(below);
    this.haze.color.copy(this.skybox ? east.clone().lerp(west, 0.5) : hour.horizon);
    this.sky.paint(renderer, hour, this.skybox?.texture ?? null, tint);
  }
}
