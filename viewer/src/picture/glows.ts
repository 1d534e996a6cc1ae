// The light that lamps spill at night: haloes round them, and a beam on the road.

import { AdditiveBlending, BufferGeometry, Float32BufferAttribute, ShaderMaterial } from "three";
import { instanceGlsl, lookBits } from "./agent-material.ts";
import type { Piece } from "./instances.ts";
import { ambience } from "./materials.ts";
import { finishes } from "./parts.ts";

/** Where a model's lamps are, in shares of its height, and how far to the side in shares of its width. */
export interface LampPlaces {
  head: number;
  tail: number;
  aside: number;
}

export function lampPlacesOf(model: BufferGeometry): LampPlaces {
  const [positions, made] = [model.getAttribute("position"), model.getAttribute("finish")];
  const mean = (finish: (typeof finishes)[number], of: (i: number) => number) => {
    const vertices = [...Array(made.count).keys()].filter((i) => finishes[made.getX(i)] === finish);
    return vertices.reduce((sum, i) => sum + of(i), 0) / Math.max(1, vertices.length);
  };
  return {
    head: mean("headLamp", (i) => positions.getZ(i)),
    tail: mean("tailLamp", (i) => positions.getZ(i)),
    aside: mean("headLamp", (i) => Math.abs(positions.getY(i))),
  };
}

// prettier-ignore
const corners = [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]];

/** A square for each halo and each pool of light. `lamp` is the end and the side, which is 0 for a pool. */
function buildSquares(): BufferGeometry {
  const lamps = [1, -1].flatMap((end) => [1, 0, -1].map((side) => [end, side]));
  const positions = lamps.flatMap(() => corners.flatMap((corner) => [...corner, 0]));
  return new BufferGeometry().setAttribute("position", new Float32BufferAttribute(positions, 3)).setAttribute(
    "lamp",
    new Float32BufferAttribute(
      lamps.flatMap((lamp) => corners.flatMap(() => lamp)),
      2,
    ),
  );
}

const varyings = "varying vec3 vLight; varying vec3 vSpot;";

const vertexShader = `
  ${instanceGlsl}
  ${varyings}
  attribute vec2 lamp;
  uniform float darkness;
  void main() {
    bool ahead = lamp.x > 0.0, pool = lamp.y == 0.0;
    float size = min(1.0, agentSize.y / 1.8);
    vLight = ahead ? vec3(1.0, 0.9, 0.68) : vec3(1.0, 0.1, 0.06) * (agentShows(${lookBits.braking}) ? 1.0 : 0.45);
    if (!pool && agentShows(lamp.y > 0.0 ? ${lookBits.left} : ${lookBits.right})) vLight = vec3(1.0, 0.6, 0.08);
    vec3 p = vec3(lamp.x * agentSize.x / 2.0, 0.0, 0.05);
    vSpot = vec3(position.xy, pool);
    if (pool) {
      vSpot.x = (1.0 + lamp.x * position.x) / 2.0;
      p.xy += size * vec2(lamp.x * vSpot.x * (ahead ? 15.0 : 2.5), position.y * (ahead ? 3.2 : 2.4));
    } else {
      p.yz = vec2(lamp.y * agentState.z, ahead ? agentState.x : agentState.y) * agentSize.yz;
    }
    p.z += agentSize.w * p.x;
    vec4 seen = modelViewMatrix * vec4(agentTurn(p, agentPlace.w) + agentPlace.xyz, 1.0);
    if (pool) {
      vLight *= 0.3 * size;
    } else {
      vec3 facing = mat3(modelViewMatrix) * agentTurn(vec3(lamp.x, 0.0, 0.0), agentPlace.w);
      vec3 toEye = projectionMatrix[3][3] == 1.0 ? vec3(0.0, 0.0, 1.0) : normalize(-seen.xyz);
      vLight *= smoothstep(-0.5, 0.8, dot(facing, toEye));
      seen.xyz += size * (vec3((ahead ? 1.1 : 0.65) * position.xy, 0.0) + 0.4 * toEye);
    }
    vLight *= darkness;
    gl_Position = projectionMatrix * seen;
  }`;

const fragmentShader = `
  ${varyings}
  void main() {
    float halo = max(0.0, 1.0 - length(vSpot.xy));
    float beam = smoothstep(0.0, 0.1, vSpot.x) * (1.0 - vSpot.x) * (1.0 - smoothstep(0.0, 1.0, vSpot.x * vSpot.x))
      * (1.0 - smoothstep(0.25, 1.0, abs(vSpot.y) / (0.33 + 0.67 * vSpot.x)));
    gl_FragColor = vec4(vLight * (vSpot.z > 0.5 ? 1.5 * beam : halo * halo * halo), 1.0);
  }`;

const spilt = { transparent: true, depthWrite: false, blending: AdditiveBlending };

/** For copies whose `b`, `c` and `speed` are the `head`, `tail` and `aside` of their lamps. */
export function buildGlows(): Piece[] {
  const offset = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -24 };
  const uniforms = { darkness: ambience.darkness };
  const material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, ...spilt, ...offset });
  return [{ geometry: buildSquares(), material }];
}

/** For a batch of unit squares, each with a colour. */
export function haloMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    ...spilt,
    vertexShader: `${varyings}
      void main() {
        vSpot = vec3(2.0 * position.xy, 0.0);
        vLight = sqrt(instanceColor);
        vec4 middle = modelViewMatrix * instanceMatrix[3];
        gl_Position = projectionMatrix * (middle + vec4(position.xy * length(instanceMatrix[1].xyz), 0.0, 0.0));
      }`,
    fragmentShader,
  });
}
