import { defineConfig } from "vite";

export default defineConfig({
  // The bundle is served from this machine, so one large file costs nothing.
  build: { chunkSizeWarningLimit: 2000, modulePreload: false },
});
