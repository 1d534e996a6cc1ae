import { RemoteEngine } from "./remote-engine.ts";
import { showBanner } from "./ui/banner.ts";
import { startLanguage, t } from "./ui/language.ts";
import { Viewer } from "./viewer.ts";
import { Bridge } from "./web/bridge.ts";
import { OwnEngine } from "./web/own-engine.ts";

declare global {
  /** With `?manual`, for tests and screenshots. */
  var crossway: Viewer;
}

const query = new URLSearchParams(location.search);
startLanguage(query.get("lang"));
showBanner(t("banner.connecting"), "waiting");
try {
  const isExported = document.querySelector('meta[name="crossway-engine"]') !== null;
  const engine = isExported ? new OwnEngine() : new RemoteEngine();
  const manual = query.has("manual");
  const viewer = new Viewer(engine, !manual);
  if (manual) globalThis.crossway = viewer;
  // A served engine is the user's own, and no page round it may give it orders.
  engine.start(isExported ? new Bridge(engine, viewer) : viewer);
} catch (error) {
  showBanner(`${t("banner.noWebgl")}\n\n${String(error)}`);
}
