/* global crossway, performance, setTimeout, WebGL2RenderingContext, WebSocket */

/**
 * Runs in the page before the viewer does. It counts what WebGL is asked to make and to draw, keeps the draws from the
 * software rasteriser, and gives the page a clock on which pictures come at 60 Hz and the engine's frames at 30 Hz.
 */
export function installProbe() {
  const probe = { objects: 0, draws: 0, clock: 0 };
  globalThis.probe = probe;
  performance.now = () => 1000 * probe.clock;

  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    gl[name] = () => void probe.draws++;
  }
  for (const name of ["clear", "blitFramebuffer", "generateMipmap"]) gl[name] = () => undefined;
  for (const kind of ["Buffer", "Texture", "VertexArray", "Program", "Framebuffer", "Renderbuffer"]) {
    for (const [verb, change] of Object.entries({ create: 1, delete: -1 })) {
      const real = gl[verb + kind];
      gl[verb + kind] = function (...args) {
        probe.objects += change;
        return real.apply(this, args);
      };
    }
  }

  let afterFrame;
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(handler) {
      set.call(this, (event) => {
        handler(event);
        if (event.data instanceof ArrayBuffer) afterFrame?.(event.data);
      });
    },
  });

  /** Steps the paused engine for as many pictures. Gives the most draw calls in one, and the fewest vehicles. */
  probe.play = (pictures) =>
    new Promise((resolve) => {
      let [left, calls, glCalls, vehicles] = [pictures, 0, 0, Infinity];
      afterFrame = (frame) => {
        vehicles = Math.min(vehicles, new DataView(frame).getUint32(32, true));
        for (let picture = 0; picture < 2; picture++, left--) {
          probe.draws = 0;
          crossway.draw((probe.clock += 1 / 60));
          calls = Math.max(calls, crossway.picture.drawCalls);
          glCalls = Math.max(glCalls, probe.draws);
        }
        if (left > 0) return crossway.engine.send({ command: "step" });
        afterFrame = undefined;
        const { triangles } = crossway.picture.renderer.info.render;
        resolve({ calls: Math.max(calls, glCalls), vehicles, triangles, bytes: frame.byteLength });
      };
      crossway.engine.send({ command: "step" });
    });

  /** Work that never changes, to set the script's time against. */
  probe.fixedWork = (times) =>
    new Promise((resolve) => {
      setTimeout(() => {
        const numbers = new Float64Array(20_000);
        for (let time = 0; time < times; time++) {
          for (let i = 0; i < numbers.length; i++) numbers[i] = Math.sin(i);
          numbers.sort();
        }
        resolve();
      });
    });
}
