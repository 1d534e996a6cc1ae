import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createServer } from "vite";
import { root } from "./program.ts";

/** Serves the viewer's sources as they are now in front of a running program, which saves building it again. */
export async function serveSources(program: string): Promise<AsyncDisposable & { url: string }> {
  const forward = { target: program, changeOrigin: true, ws: true, headers: { origin: new URL(program).origin } };
  const server = await createServer({
    root: join(root, "viewer"),
    logLevel: "silent",
    server: {
      host: "127.0.0.1",
      port: 0,
      hmr: false,
      watch: null,
      proxy: { "^/(site\\.json|scenery\\.glb|live|edit$|light/|overlays/|assets/)": forward },
    },
  });
  await server.listen();
  const { port } = server.httpServer?.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/`, [Symbol.asyncDispose]: () => server.close() };
}
