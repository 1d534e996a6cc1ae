import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { EditClient, siteAt } from "./edit-client.ts";
import { example, freePort, Program, scratchFolder, until } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";

const called = (name: string) =>
  readFileSync(example("crossroads"), "utf8").replace(/^name = ".*"/m, `name = "${name}"`);

/** A scenario of the user's own, and a way to start engines that share their unsaved work. */
function workplace() {
  const [cwd, state] = [scratchFolder(), scratchFolder()];
  const file = join(cwd, "site.toml");
  writeFileSync(file, called("First"));
  const start = (command: "view" | "edit", ...args: string[]) =>
    new Program([...args, "--no-open"], process.env, { command, cwd, state });
  return { cwd, file, start };
}

const shows = (url: string, wanted: string) => siteAt(url, ({ name }) => name === wanted);

function corner(): string {
  const corners = [0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 0, 0, 2];
  const bytes = Buffer.from(new Float32Array(corners).buffer);
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [0, 0, 0], max: [2, 2, 2] }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
  });
}

describe("nothing is lost", () => {
  it("a tab finds its work again after the engine was killed", async () => {
    const { file, start } = workplace();
    const args = ["site.toml", "--port", await freePort()];
    await using killed = start("edit", ...args);
    const url = await killed.url();
    using editor = await EditClient.open(url);
    await editor.set("name", "Mine");
    await killed[Symbol.asyncDispose]();
    await until(() => !editor.isConnected);
    assert.match(await editor.refusalOf({ op: "undo" }), /cannot be reached/);
    assert.equal(readFileSync(file, "utf8"), called("First"));

    await using again = start("view", ...args);
    await again.url();
    const { file: state } = await editor.awaitDraft(() => true);
    assert.deepEqual([state.isRecovered, state.isDirty, state.hasConflict], [true, true, false]);
    await shows(url, "Mine");
    await editor.send({ op: "save" });
    assert.equal(readFileSync(file, "utf8"), called("Mine"));
  });

  it("a scenario with no name comes back, with its uploads, which a save puts beside it", async () => {
    const { cwd, start } = workplace();
    {
      await using killed = start("edit");
      using editor = await EditClient.open(await killed.url());
      await editor.link.upload(new File([corner()], "unused.gltf"));
      const { file } = await editor.link.upload(new File([corner()], "my hut.gltf"));
      await editor.send({ op: "add", ref: { kind: "prop" }, at: [5, 5], file });
    }
    await using program = start("edit");
    using editor = await EditClient.open(await program.url());
    assert.ok(editor.draft.file.isRecovered);
    assert.deepEqual(readdirSync(cwd), ["site.toml"]);
    await editor.send({ op: "save", name: "yard" });
    assert.deepEqual(readdirSync(cwd), ["my-hut.gltf", "site.toml", "yard.toml"]);
    assert.match(readFileSync(join(cwd, "yard.toml"), "utf8"), /"my-hut\.gltf"/);
    await using saved = start("edit", "yard.toml");
    assert.equal((await fetch(`${await saved.url()}assets/user/model-0.glb`)).status, 200);
  });

  it("a file is followed with Edit closed, and the last good one runs on", async () => {
    const { file, start } = workplace();
    await using program = start("view", "site.toml");
    const url = await program.url();
    const { lineage } = await siteAt(url);
    writeFileSync(`${file}~`, called("Second"));
    renameSync(`${file}~`, file);
    const second = await shows(url, "Second");
    assert.equal(second.lineage, lineage);
    writeFileSync(file, called("Third").replace(/^name/m, "nme"));
    await until(() => /site\.toml:\d+: .*nme/.test(program.stderr));
    using editor = await EditClient.open(url);
    assert.match(editor.draft.file.trouble ?? "", /nme/);
    assert.equal((await siteAt(url)).showing, second.showing);
    writeFileSync(file, called("Third"));
    await shows(url, "Third");
    await editor.awaitDraft(({ file: { trouble }, canUndo }) => trouble === undefined && canUndo);
  });

  it("the user settles a conflict and saves, in the browser", async () => {
    const { cwd, file, start } = workplace();
    await using program = start("edit", "site.toml");
    const url = await program.url();
    await using browser = await launchBrowser();
    await using tab = await Tab.open(browser, url, undefined, "&edit&quality=low&off=lightmap");
    using editor = await EditClient.open(url);
    const bar = tab.page.locator(".file-bar");
    const press = (name: string) => bar.getByRole("button", { name, exact: true }).click();

    await editor.set("name", "Mine");
    writeFileSync(file, called("Theirs"));
    await press("Load from disk");
    await shows(url, "Theirs");
    await editor.send({ op: "undo" });
    writeFileSync(file, called("Theirs again"));
    await press("Keep mine");
    await tab.page.keyboard.press("Control+s");
    await bar.getByText("Unsaved", { exact: true }).waitFor({ state: "hidden" });
    assert.equal(readFileSync(file, "utf8"), called("Mine"));

    await press("Save as");
    await tab.page.keyboard.type("<b>site 2");
    await tab.page.keyboard.press("Enter");
    await bar.getByText("<b>site 2.toml").waitFor();
    assert.equal(readFileSync(join(cwd, "<b>site 2.toml"), "utf8"), called("Mine"));
    await press("New");
    await bar.getByText("untitled").waitFor();
    assert.deepEqual(tab.errors, []);
  });
});
