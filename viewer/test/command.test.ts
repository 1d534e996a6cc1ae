import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { faultsOf } from "./gltf.ts";
import { example, freePort, Program, scratchFolder, until } from "./program.ts";

describe("crossway view", () => {
  it("opens the browser at the address that it prints", async () => {
    const folder = scratchFolder();
    const opened = join(folder, "opened");
    for (const opener of ["xdg-open", "open"]) {
      writeFileSync(join(folder, opener), `#!/bin/sh\nprintf %s "$1" > '${opened}'\n`, { mode: 0o755 });
    }
    await using program = new Program([example("crossroads")], { PATH: folder });
    assert.equal(await until(() => existsSync(opened) && readFileSync(opened, "utf8")), await program.url());
  });

  it("finds a free port by itself, but refuses a taken one that was asked for", async () => {
    const args = [example("crossroads"), "--no-open"];
    await using first = new Program(args);
    const { port } = new URL(await first.url());
    await using second = new Program(args);
    assert.notEqual(new URL(await second.url()).port, port);
    await using third = new Program([...args, "--port", port]);
    assert.equal(await third.ended, 2);
    assert.match(third.stderr, new RegExp(`port ${port}: .*in use\\n +fix: `));
  });

  it("ends on a refused scenario even if no browser ever comes", async () => {
    for (const args of [[], ["--port", await freePort()]]) {
      await using program = new Program(["missing.toml", "--no-open", ...args]);
      assert.equal(await program.ended, 2);
      assert.match(program.stderr, /missing\.toml/);
    }
  });

  for (const name of ["crossroads", "roundabout", "four-phase", "campus", "offroad", "levelling"]) {
    it(`serves valid glTF for the ${name}`, async () => {
      await using program = new Program([example(name), "--no-open"]);
      const file = await (await fetch(`${await program.url()}scenery.glb`)).bytes();
      assert.deepEqual(await faultsOf(file), []);
    });
  }
});
