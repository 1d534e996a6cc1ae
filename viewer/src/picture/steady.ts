// Far from the origin, a point and the camera are both large numbers, and the usual product of matrices rounds their
// difference anew for each vertex and each frame. Subtracting them first is exact.

import { type Material, Vector3 } from "three";
import { patch } from "./materials.ts";

/** What `cameraPosition` loses by being single precision. */
const eyeRemainder = { value: new Vector3() };

const projection = /* glsl */ `
vec4 placed = vec4(transformed, 1.0);
#ifdef USE_INSTANCING
  placed = instanceMatrix * placed;
#endif
vec3 fromEye = (modelMatrix * placed).xyz - cameraPosition;
vec4 mvPosition = vec4(mat3(viewMatrix) * fromEye - mat3(viewMatrix) * eyeRemainder, 1.0);
gl_Position = projectionMatrix * mvPosition;`;

/** Keeps a material's vertices still on the screen. By `fog_vertex`, `fromEye` holds the vertex in the site's axes. */
export function steady<Steady extends Material>(material: Steady): Steady {
  material.onBeforeRender = (_renderer, _scene, camera) => {
    const eye = eyeRemainder.value.setFromMatrixPosition(camera.matrixWorld);
    eye.set(eye.x - Math.fround(eye.x), eye.y - Math.fround(eye.y), eye.z - Math.fround(eye.z));
  };
  return patch(material, "steady", (shader) => {
    shader.uniforms.eyeRemainder = eyeRemainder;
    shader.vertexShader = `uniform vec3 eyeRemainder;\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      projection,
    );
  });
}
