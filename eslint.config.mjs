// For the Node.js scripts outside the viewer, which has rules of its own and is where ESLint is installed.
import { createRequire } from "node:module";

const js = createRequire(new URL("viewer/", import.meta.url))("@eslint/js");

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { console: "readonly", process: "readonly", URL: "readonly" } },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
];
