import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { BoxGeometry } from "three";
import { apart } from "../src/edit/canvas/plane.ts";
import type { Pair } from "../src/edit/messages.ts";
import { saveAs } from "./editor-steps.ts";
import { User } from "./editor-user.ts";
import { png } from "./png.ts";
import { binary, Program, scratchFolder, until } from "./program.ts";
import { launchBrowser } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

const [magenta, cyan, white] = [0xff00ff, 0x00ffff, 0xffffff];

/** 12 m along x, 4 m high and 6 m deep, and unlit so that its colour is exact. */
function kiosk(): Buffer {
  const corners = new BoxGeometry(12, 4, 6).toNonIndexed().getAttribute("position").array;
  const { byteLength } = corners;
  const unlit = { KHR_materials_unlit: {} };
  const gltf = {
    asset: { version: "2.0" },
    extensionsUsed: Object.keys(unlit),
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 1, 1, 1] }, extensions: unlit }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 36, type: "VEC3", min: [-6, -2, -3], max: [6, 2, 3] }],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [
      { uri: `data:application/octet-stream;base64,${Buffer.from(corners.buffer).toString("base64")}`, byteLength },
    ],
  };
  return Buffer.from(JSON.stringify(gltf));
}

/** Answers the file chooser that `act` opens, and waits for the edit that follows the upload. */
async function upload(user: User, name: string, buffer: Buffer, act: () => Promise<void>): Promise<void> {
  const { revision } = user.draft;
  const [chooser] = await Promise.all([user.tab.page.waitForEvent("filechooser"), act()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
  await until(() => user.draft.revision > revision && user.draft.outline.handles.length > 0);
}

const field = (user: User, name: string) => user.tab.page.locator("#edit-inspector").getByLabel(name, { exact: true });

async function type(user: User, name: string, text: string): Promise<void> {
  await field(user, name).click();
  await user.tab.page.keyboard.press("Control+a");
  await user.tab.page.keyboard.type(text);
}

/** Waits until the picture has this colour at each of the places `inside`, and at none of those `outside`. */
async function expectColour(user: User, colour: number, inside: Pair[], outside: Pair[]): Promise<void> {
  const width = user.tab.page.viewportSize()?.width ?? 0;
  const coloursAt = async (places: Pair[]) => {
    await user.tab.page.evaluate(() => crossway.settle());
    const pixels = await user.tab.pixels();
    const spots = await Promise.all(places.map((place) => user.pixelOf(place)));
    return spots.map(([x, y]) => pixels[Math.round(y) * width + Math.round(x)]);
  };
  await until(async () => (await coloursAt(inside)).every((each) => each === colour));
  assert.ok(!(await coloursAt(outside)).includes(colour));
}

describe("the user's own files in the editor", () => {
  it("make a site plan that is scaled by two points, and a model at its own size; and both are saved", async () => {
    const folder = scratchFolder();
    await using program = new Program(["--no-open"], process.env, { command: "edit", cwd: folder });
    await using user = await User.arrive(browser, await program.url());
    const { page } = user.tab;

    // It comes 200 m by 100, with its magenta corner at the north-west.
    const picture = png(200, 100, (x, y) => (x < 50 && y < 50 ? magenta : white));
    await upload(user, "my plan.png", picture, () => user.tab.press("Site plan"));
    await type(user, "Opacity", "1");
    await user.key("Enter");
    await user.tab.press("Scale by two points");
    await user.click([-50, 0], [50, 0]);
    await page.locator("#plan-distance").waitFor();
    await page.keyboard.type("50");
    await user.key("Enter");
    await until(async () => Math.abs(Number(await field(user, "Width").inputValue()) - 100) < 1);
    assert.ok(apart(user.handles("plan")[0]?.at ?? [0, 0], [-25, 0]) < 1);
    await expectColour(
      user,
      magenta,
      [
        [-72, 22],
        [-53, 3],
      ],
      [
        [-78, 22],
        [-47, 3],
        [-60, -3],
        [-60, 28],
      ],
    );

    await user.take("3D model");
    await upload(user, "kiosk.gltf", kiosk(), () => user.click([40, -40]));
    await until(() => user.handles("building").length > 0);
    await user.take("Select");
    assert.deepEqual(user.handles("building")[0]?.size, [12, 6]);
    await type(user, "Scale", "5000");
    assert.ok((await user.attempt(() => page.keyboard.press("Enter"))).refusal);
    await until(async () => (await field(user, "Scale").inputValue()) === "1");
    await type(user, "Scale", "3");
    await user.edit(() => page.keyboard.press("Tab"));
    await type(user, "Angle", "90");
    await user.key("Enter");
    assert.ok(await field(user, "Angle").evaluate((input) => input === document.activeElement));
    await expectColour(
      user,
      cyan,
      [
        [45, -27],
        [35, -53],
      ],
      [
        [54, -40],
        [45, -16],
      ],
    );
    await user.edit(() => user.tab.press("Reset: Scale"));
    assert.deepEqual(user.handles("building")[0]?.size?.map(Math.round), [12, 6]);

    await user.take("Footpath");
    await user.click([-70, -15], [10, -15]);
    await user.key("Enter");
    await saveAs(user, "traced");
    const { status, stderr } = spawnSync(binary, ["check", join(folder, "traced.toml")], { encoding: "utf8" });
    assert.equal(status, 0, stderr);
    await user.tab.press("Done");
    await expectColour(user, magenta, [], [[-72, 22]]);
    assert.deepEqual(user.tab.errors, []);
  });
});
