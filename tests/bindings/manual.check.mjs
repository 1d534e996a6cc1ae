import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { project } from "../setup/sandbox.mjs";

const read = (file) => fs.readFileSync(file, "utf8");
const examples = fs.globSync(path.join(project, "examples/embedding/*/*.*")).map(read);

for (const page of ["c-api", "python", "unity", "web"]) {
  test(`the code in docs/${page}.md is from the examples that are run`, () => {
    const blocks = [...read(path.join(project, `docs/${page}.md`)).matchAll(/^```(?:c|cpp|cmake|csharp|python|html)\n(.*?)^```/gms)];
    assert.ok(blocks.length > 0);
    for (const [, code] of blocks) assert.ok(examples.some((example) => example.includes(code)), code);
  });
}
