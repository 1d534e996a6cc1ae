import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { get, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { describe, it } from "node:test";
import type { Answer } from "../src/edit/messages.ts";
import { EditClient, openScenario, siteAt, socketAt, visit } from "./edit-client.ts";
import { faultsOf } from "./gltf.ts";
import { example, Program, scratchFolder, until } from "./program.ts";

const crossroads = example("crossroads");
/** A sentence for each. */
const causeAndFix = /^\S.+\. [A-Z].+[.?]$/;

/** The status with which a WebSocket at `/edit` is answered. */
async function statusOfEdit(url: string, origin = new URL(url).origin): Promise<number | undefined> {
  const upgrade = { connection: "Upgrade", upgrade: "websocket", "sec-websocket-version": "13" };
  const request = get(`${url}edit`, { headers: { ...upgrade, "sec-websocket-key": `${"A".repeat(22)}==`, origin } });
  const [reply] = (await Promise.race([once(request, "upgrade"), once(request, "response")])) as [IncomingMessage];
  reply.socket.destroy();
  return reply.statusCode;
}

describe("the engine's side of the editor", () => {
  it("swaps the world for each edit, and goes on with the run as it was set", async () => {
    await using program = new Program([crossroads, "--no-open", "--step", "0.5"]);
    const url = await program.url();
    const first = await siteAt(url);
    await visit(url, [{ command: "speed", value: 50 }], ({ time }) => time > 30);
    const before = await visit(
      url,
      [{ command: "pause" }, { command: "timeOfDay", value: 60_000 }],
      ({ paused }, { sunStart }) => paused && sunStart > 55_000,
    );
    using editor = await EditClient.open(url);
    assert.equal((await siteAt(url)).showing, first.showing);
    await editor.set("name", "Mine");
    assert.ok(editor.draft.canUndo && editor.draft.file.isDirty && editor.draft.file.needsName);

    const site = await siteAt(url, ({ name }) => name === "Mine");
    assert.deepEqual([site.lineage, site.editable, site.step], [first.lineage, true, 0.5]);
    const { frame, settings } = await visit(url, []);
    assert.deepEqual([frame.time, frame.paused, frame.speed], [before.frame.time, true, 50]);
    assert.equal(settings.sunStart, before.settings.sunStart);
    await editor.send({ op: "undo" });
    await siteAt(url, ({ name }) => name === first.name);
  });

  it("does the requests of several tabs in order, on one draft, and shows the last", async () => {
    await using program = new Program([crossroads, "--no-open"]);
    const url = await program.url();
    using one = await EditClient.open(url);
    using other = await EditClient.open(url);
    await Promise.all([1, 2, 3, 4, 5, 6].map((number) => one.set("name", `Edit ${number}`)));
    await other.awaitDraft(({ revision }) => revision === one.draft.revision);
    await other.send({ op: "undo" });
    await one.awaitDraft(({ canRedo }) => canRedo);
    await one.set("run.seed", 5);
    await siteAt(url, ({ name }) => name === "Edit 5");
  });

  it("refuses bad requests, says why, and changes nothing", async () => {
    await using program = new Program([crossroads, "--no-open"], process.env, { cwd: scratchFolder() });
    const url = await program.url();
    const { showing } = await siteAt(url);
    using editor = await EditClient.open(url);
    const { revision } = editor.draft;
    const requests = [
      ...[
        null,
        7,
        [],
        {},
        { op: 1 },
        { op: "fly" },
        { op: "inspect" },
        { op: "save" },
        { op: "upload", name: "a.png" },
      ],
      { op: "save", name: "../up" },
      { op: "save", name: [] },
      { op: "batch", edits: 3 },
      { op: "delete", ref: { kind: "road", id: "nowhere" } },
      { op: "set", ref: { kind: "site", id: "" }, key: "driving_side", value: "middle" },
      { op: "set", ref: { kind: "site", id: "" }, key: "name", value: "x".repeat(5e6) },
    ];
    const binary = ["", '{"op":"undo"}\n', '{"op":"upload"}', '{"op":"upload","name":"a.exe"}\nMZ'];
    const messages = [
      ...["", "{", "seen", "[".repeat(1e5)],
      ...requests.map((request) => JSON.stringify(request)),
      ...binary.map((text) => new Blob([text])),
    ];
    const socket = new WebSocket(socketAt(url, "edit"));
    const answers: Answer[] = [];
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const { answer } = JSON.parse(data) as { answer?: Answer };
      if (answer) answers.push(answer);
    };
    await once(socket, "open");
    for (const message of messages) socket.send(message);
    await until(() => answers.length === messages.length);
    socket.close();
    for (const [i, { refusal }] of answers.entries()) assert.match(refusal?.message ?? "", causeAndFix, `message ${i}`);
    assert.ok((await editor.send({ op: "inspect", ref: { kind: "site", id: "" } })).sheet);
    assert.deepEqual([editor.draft.revision, (await siteAt(url)).showing], [revision, showing]);
  });

  it("lets only its own page edit", async () => {
    await using program = new Program([crossroads, "--no-open"]);
    assert.equal(await statusOfEdit(await program.url()), 101);
    assert.equal(await statusOfEdit(await program.url(), "http://localhost:1"), 403);
  });

  it("keeps a draft and its history while another scenario is open", async () => {
    const cwd = scratchFolder();
    await using program = new Program([crossroads, "--no-open"], process.env, { cwd });
    const url = await program.url();
    using editor = await EditClient.open(url);
    await editor.set("name", "Mine");
    await siteAt(url, ({ name }) => name === "Mine");
    await openScenario(url, "roundabout");
    assert.equal((await editor.awaitDraft(({ file }) => file.name === "roundabout.toml")).canUndo, false);
    await editor.send({ op: "new" });
    await siteAt(url, ({ name }) => name === "untitled");
    assert.equal((await openScenario(url, "crossroads")).name, "Mine");
    assert.ok((await editor.awaitDraft(({ file }) => file.name === "crossroads.toml")).canUndo);

    await editor.send({ op: "save", name: "mine" });
    assert.deepEqual(readdirSync(cwd), ["mine.toml"]);
    assert.notEqual((await openScenario(url, "crossroads")).name, "Mine");
    const { settings } = await visit(url, []);
    const saved = settings.scenarios.find(({ name }) => name === "mine.toml");
    assert.equal((await openScenario(url, saved?.id ?? "")).name, "Mine");
  });

  it("starts an empty scenario, with ground to draw on, and opens it again once it is saved", async () => {
    const cwd = scratchFolder();
    for (const args of [[], ["named.toml"], ["named.toml"]]) {
      await using program = new Program([...args, "--no-open"], process.env, { command: "edit", cwd });
      const url = await program.url();
      assert.ok(program.stdout.includes(`${url}?edit`));
      assert.deepEqual(await faultsOf(await (await fetch(`${url}scenery.glb`)).bytes()), []);
      await visit(url, []);
      using editor = await EditClient.open(url);
      assert.equal(editor.draft.file.needsName, args.length === 0);
      await editor.send(args.length === 0 ? { op: "save", name: "first" } : { op: "save" });
      await siteAt(url, ({ name }) => name === (args.length === 0 ? "first" : "named"));
    }
    assert.deepEqual(readdirSync(cwd), ["first.toml", "named.toml"]);
  });

  it("ends a recording at the first edit, saves no option, and lets nobody edit a replay", async () => {
    const folder = scratchFolder();
    const [file, recording] = [join(folder, "site.toml"), join(folder, "run.jsonl")];
    copyFileSync(crossroads, file);
    const args = [file, "--no-open", "--set", "run.step=0.25", "--duration", "9999"];
    await using program = new Program([...args, "--record", recording]);
    const url = await program.url();
    await visit(url, [{ command: "demand", value: 2 }], ({ time, demand }) => time > 0 && demand === 2);
    using editor = await EditClient.open(url);
    await editor.set("name", "Mine");
    await editor.send({ op: "save", name: "copy" });
    assert.equal((await siteAt(url, ({ name }) => name === "Mine")).step, 0.25);
    assert.doesNotMatch(readFileSync(join(folder, "copy.toml"), "utf8"), /9999|step = 0.25/);
    assert.equal(await program.interrupt(), 0);

    await using replay = new Program([file, "--no-open", "--replay", recording]);
    assert.equal((await siteAt(await replay.url())).editable, false);
    assert.equal(await statusOfEdit(await replay.url()), 404);
    await until(() => replay.stderr.includes("state_hash"));
    assert.match(replay.stderr, /is the same/);
  });
});
