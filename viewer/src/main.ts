import { showBanner } from "./panel.ts";
import { RemoteEngine } from "./remote-engine.ts";
import { Viewer } from "./viewer.ts";

try {
  const engine = new RemoteEngine();
  engine.start(new Viewer(engine, !new URLSearchParams(location.search).has("manual")));
} catch (error) {
  showBanner(`The viewer could not start. It needs a browser with WebGL 2.\n\n${String(error)}`);
}
