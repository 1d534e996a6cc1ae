import { type Mesh, type Object3D, ShaderMaterial, type WebGLProgram, type WebGLRenderer } from "three";

const kept = new WeakSet<WebGLProgram>();

/**
 * Comes before the materials under `root` are released. Their shaders then stay compiled, for the like materials of an
 * edit's picture. There are only so many, so they stay for good.
 */
export function keepShaders(renderer: WebGLRenderer, root: Object3D): void {
  // three.js knows a ShaderMaterial's code by a number that lasts as long as a material has it, so one must stay.
  root.traverse((part) => {
    const { material } = part as Partial<Mesh>;
    if (!(material instanceof ShaderMaterial) || !renderer.properties.has(material)) return;
    const { currentProgram } = renderer.properties.get(material) as { currentProgram?: WebGLProgram };
    if (!currentProgram || kept.has(currentProgram)) return;
    kept.add(currentProgram);
    material.dispose = () => undefined;
  });
  for (const program of renderer.info.programs ?? []) {
    if (kept.has(program) || (program as { type?: string }).type === "ShaderMaterial") continue;
    kept.add(program);
    program.usedTimes++;
  }
}
