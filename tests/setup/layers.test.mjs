import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { execute, project, sandbox, write } from "./sandbox.mjs";

const check = (folder) => execute([process.execPath, path.join(project, "scripts", "layers.mjs")], { cwd: folder });

function tree(context, files, lowUses = "") {
  const folder = sandbox(context);
  const rows = [`| \`low\` | | ${lowUses} | |`, "| `middle` | | `low` | zlib |", "| `high` | | `middle` | |"];
  const all = {
    "docs/architecture.md": `| Module | Job | Uses | Libraries |\n|---|---|---|---|\n${rows.join("\n")}\n`,
    "src/low/a.hpp": "#include <vector>\n",
    "src/middle/a.cpp": "#include <zlib.h>\n",
    "src/high/a.cpp": '#include "low/a.hpp"\n',
    ...files,
  };
  for (const [name, text] of Object.entries(all)) write(path.join(folder, name), text);
  return folder;
}

test("the project's folders depend on each other as its manual says", async () => {
  assert.deepEqual(await check(project), { out: "", err: "", status: 0 });
});

test("a module may use what those that it uses may", async (context) => {
  assert.equal((await check(tree(context, {}))).status, 0);
});

test("a use against the table, or a stale row, is named with its place", async (context) => {
  for (const [files, fault, lowUses] of [
    [{ "src/low/b.cpp": '\n#include "high/a.hpp"\n' }, "src/low/b.cpp:2: low may not use high"],
    [{ "src/high/b.cpp": "#include <zlib.h>\n" }, "high may not use zlib"],
    [{ "src/other/b.cpp": "" }, "does not list the module other"],
    [{ "src/middle/a.cpp": "" }, "middle does not use zlib"],
    [{}, "low uses high, which is not listed before it", "`high`"],
  ]) {
    const { status, err } = await check(tree(context, files, lowUses));
    assert.equal(status, 1);
    assert.ok(err.includes(fault), err);
  }
});
