import { showBanner } from "./panel.ts";
import { RemoteEngine } from "./remote-engine.ts";
import { Viewer } from "./viewer.ts";

declare global {
  /** With `?manual`, for tests and screenshots. */
  var crossway: Viewer;
}

try {
  const engine = new RemoteEngine();
  const manual = new URLSearchParams(location.search).has("manual");
  const viewer = new Viewer(engine, !manual);
  if (manual) globalThis.crossway = viewer;
  engine.start(viewer);
} catch (error) {
  showBanner(`The viewer could not start. It needs a browser with WebGL 2.\n\n${String(error)}`);
}
