import { defineConfig } from "vite";

export default defineConfig({
  // An exported page may lie under any path.
  base: "./",
  worker: { format: "es" },
  // The bundle is served from this machine, so one large file costs nothing.
  build: { chunkSizeWarningLimit: 2000, modulePreload: false },
});
