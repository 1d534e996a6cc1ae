// The shaders that place, move and colour each copy of a model, from the twelve numbers of instances.ts.

import { Color, type Material, MeshDepthMaterial, type WebGLProgramParametersWithUniforms } from "three";
import { ambience, litMaterial, patch } from "./materials.ts";
import { paints, wardrobe } from "./palettes.ts";
import { finishes, joints } from "./parts.ts";
import { speedScale } from "./speed-scale.ts";

/** A copy's `look` is the sum of these, its index in `paints` times `paint`, and a trait times `outfit`. */
export const lookBits = { braking: 1, left: 2, right: 4, bySpeed: 8, paint: 16, outfit: 256 };

const glsl = (colour: number | string) =>
  `vec3(${new Color(colour)
    .toArray()
    .map((part) => part.toFixed(4))
    .join()})`;
const array = (name: string, colours: number[]) => `const vec3 ${name}[] = vec3[](${colours.map(glsl).join()});`;
const constants = (prefix: string, names: readonly string[]) =>
  names.map((name, i) => `const int ${prefix}_${name} = ${i};`).join("\n");

export const instanceGlsl = `
  attribute vec4 agentPlace, agentSize, agentState;
  bool agentShows(int bit) { return (int(agentState.w) & bit) != 0; }
  vec3 agentTurn(vec3 v, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec3(c * v.x - s * v.y, s * v.x + c * v.y, v.z);
  }`;

/** Each changes `p` and `n`, the vertex in metres and its normal in the agent's own axes. */
const motions = {
  // A slope shears a body, so that from above it still covers its rectangle.
  rigid: "p.z += agentSize.w * p.x;",
  rolling: `
    int moves = int(joint.x);
    if (moves == joint_pedal) {
      float crank = agentState.x * 1.4;
      p.xz += vec2(sin(crank), cos(crank)) * joint.wz * agentSize.xz;
    } else if (moves != joint_fixed) {
      // Wheels stay round, however the body is stretched.
      vec2 radii = joint.wz * agentSize.xz;
      float radius = min(radii.x, radii.y), rolled = agentState.x / radius;
      vec3 hub = vec3(joint.y * agentSize.x, moves == joint_steered ? sign(p.y) * 0.43 * agentSize.y : 0.0, radii.y);
      mat2 roll = mat2(cos(rolled), -sin(rolled), sin(rolled), cos(rolled));
      p -= hub;
      p.xz = roll * (p.xz * radius / radii);
      n.xz = roll * n.xz;
      float steer = moves == joint_wheel ? 0.0 : agentState.y;
      // A steered wheel tucks in, to stay within the rectangle.
      p = agentTurn(p, steer) + vec3(hub.x, hub.y - sign(hub.y) * radius * abs(sin(steer)), radius);
      n = agentTurn(n, steer);
    }
    p.z += agentSize.w * p.x;`,
  walking: `
    int moves = int(joint.x);
    if (moves == joint_stride) {
      bool left = position.y > 0.0;
      float lift = max(0.0, left ? agentSize.w : -agentSize.w);
      p.xz += vec2(joint.y * (left ? agentState.x : agentState.y), 0.0) + joint.wz * lift;
    }
    // The hips sink as the feet part.
    p.z -= 0.08 * (agentState.x - agentState.y) * (agentState.x - agentState.y) * min(1.0, position.z);
    int outfit = int(agentState.w) / ${lookBits.outfit};
    if (moves == joint_extra && ((outfit >> (10 + 2 * int(joint.y))) & 3) != 0) p = vec3(0.0);`,
};
export type Motion = keyof typeof motions;

/** Hides the attributes behind variables of the same names, so that the rest of any shader sees a placed vertex. */
function place(shader: WebGLProgramParametersWithUniforms, motion: Motion): void {
  shader.vertexShader = shader.vertexShader.replace(
    "void main() {",
    `${instanceGlsl}
    ${motion === "rigid" ? "" : `attribute vec4 joint;\n${constants("joint", joints)}`}
    void agentVertex(out vec3 p, out vec3 n) {
      p = position * agentSize.xyz;
      n = normal / agentSize.xyz;
      ${motions[motion]}
      p = agentTurn(p, agentPlace.w) + agentPlace.xyz;
      n = agentTurn(n, agentPlace.w);
    }
    float agentSide() { return position.y; }
    void main() {
      vec3 agentPosition, agentNormal;
      agentVertex(agentPosition, agentNormal);
      vec3 position = agentPosition, normal = agentNormal;`,
  );
}

const speedGlsl = speedScale.slice(1).reduce((below, { kmh, colour }, i) => {
  const from = speedScale[i]?.kmh ?? 0;
  return `mix(${below}, ${glsl(colour)}, clamp((3.6 * agentState.z - ${from}.0) / ${kmh - from}.0, 0.0, 1.0))`;
}, glsl(speedScale[0].colour));

const surfaceGlsl = `
  int made = int(finish), outfit = int(agentState.w) / ${lookBits.outfit};
  vec3 own = paints[int(agentState.w) / ${lookBits.paint} % ${lookBits.outfit / lookBits.paint}];
  if (made >= finish_farHead && made <= finish_paint) vColor.rgb = own;
  ${Object.entries(wardrobe)
    .map(([part, { length }]) => `if (made == finish_${part}) vColor.rgb = wardrobe_${part}[outfit % ${length}];`)
    .join("\n")}
  bool glazed = made == finish_glass || made == finish_litGlass;
  vAgentSheen = glazed ? vec2(0.12, 0.45) : made == finish_metal ? vec2(0.35, 0.4)
    : made == finish_matt || made > finish_paint ? vec2(0.9, 0.0) : vec2(0.32, 0.0);
  vAgentGlow = vec3(0.0);
  if (made == finish_headLamp || made == finish_farHead) vAgentGlow = vec3(2.0, 1.8, 1.3) * agentDarkness;
  if (made == finish_tailLamp || made == finish_farTail) vAgentGlow = vec3(0.35, 0.006, 0.004) * agentDarkness;
  if (made == finish_tailLamp && agentShows(${lookBits.braking})) vAgentGlow = vec3(1.0, 0.015, 0.008);
  if (made == finish_indicator && agentShows(agentSide() > 0.0 ? ${lookBits.left} : ${lookBits.right})) {
    vAgentGlow = vec3(1.0, 0.45, 0.0);
  }
  if (made == finish_litGlass) vAgentGlow = vec3(0.5, 0.4, 0.2) * agentDarkness;
  if (agentShows(${lookBits.bySpeed}) && (made == finish_gloss || made >= finish_farHead && made <= finish_legs)) {
    vColor.rgb = ${speedGlsl};
    vAgentGlow = 0.6 * agentDarkness * vColor.rgb;
  }`;

function finish(shader: WebGLProgramParametersWithUniforms): void {
  const varyings = "varying vec2 vAgentSheen; varying vec3 vAgentGlow;";
  shader.uniforms.agentDarkness = ambience.darkness;
  shader.vertexShader = `${varyings}
    attribute float finish;
    uniform float agentDarkness;
    ${constants("finish", finishes)}
    ${array("paints", Object.values(paints))}
    ${Object.entries(wardrobe)
      .map(([part, colours]) => array(`wardrobe_${part}`, colours))
      .join("\n")}
    ${shader.vertexShader.replace("#include <color_vertex>", `#include <color_vertex>\n${surfaceGlsl}`)}`;
  shader.fragmentShader = `${varyings}\n${shader.fragmentShader}`.replace(
    "#include <emissivemap_fragment>",
    `#include <emissivemap_fragment>
    roughnessFactor = vAgentSheen.x;
    metalnessFactor = vAgentSheen.y;
    totalEmissiveRadiance += vAgentGlow;`,
  );
}

/** For the models of parts.ts. */
export function agentMaterial(motion: Motion): Material {
  return patch(litMaterial({ vertexColors: true, roughness: 0.3 }), `agent ${motion}`, (shader) => {
    place(shader, motion);
    finish(shader);
  });
}

/** For the parts of a model that have colours of their own, in a Batch. */
export function trimMaterial(): Material {
  return patch(litMaterial({ vertexColors: true, roughness: 0.3 }), "agent trim", (shader) => {
    finish(shader);
    shader.vertexShader = `const vec4 agentState = vec4(0.0);
      bool agentShows(int bit) { return false; }
      float agentSide() { return 0.0; }
      ${shader.vertexShader}`;
  });
}

export function agentShadowMaterial(motion: Motion): Material {
  return patch(new MeshDepthMaterial(), `agent shadow ${motion}`, (shader) => {
    place(shader, motion);
  });
}

const adopted = new WeakSet<Material>();

/** Lets a material of the user's own be placed, and coloured by speed. */
export function adopt(material: Material): Material {
  if (adopted.has(material)) return material;
  adopted.add(material);
  return patch(material, "user's agent", (shader) => {
    const varying = "varying vec4 vAgentSpeed;";
    place(shader, "rigid");
    shader.vertexShader = `${varying}\n${shader.vertexShader}`.replace(
      "#include <color_vertex>",
      `#include <color_vertex>\nvAgentSpeed = vec4(${speedGlsl}, agentShows(${lookBits.bySpeed}));`,
    );
    shader.fragmentShader = `${varying}\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      "#include <color_fragment>\ndiffuseColor.rgb = mix(diffuseColor.rgb, vAgentSpeed.rgb, vAgentSpeed.a);",
    );
  });
}
