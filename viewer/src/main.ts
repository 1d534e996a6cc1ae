import { RemoteEngine } from "./remote-engine.ts";
import { showBanner } from "./ui/banner.ts";
import { startLanguage, t } from "./ui/language.ts";
import { Viewer } from "./viewer.ts";

declare global {
  /** With `?manual`, for tests and screenshots. */
  var crossway: Viewer;
}

const query = new URLSearchParams(location.search);
startLanguage(query.get("lang"));
showBanner(t("banner.connecting"), "waiting");
try {
  const engine = new RemoteEngine();
  const manual = query.has("manual");
  const viewer = new Viewer(engine, !manual);
  if (manual) globalThis.crossway = viewer;
  engine.start(viewer);
} catch (error) {
  showBanner(`${t("banner.noWebgl")}\n\n${String(error)}`);
}
