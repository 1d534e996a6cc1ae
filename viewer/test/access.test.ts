import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { describe, it } from "node:test";
import { example, Program, scratchFolder, until } from "./program.ts";

const folder = scratchFolder();
const [own, other] = ["Zq3-vK8_mT1xW5rB", "h7Lp.2Nd~9Fy4Gs6"];

function fileWith(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const start = (args: string[], env = {}) =>
  new Program([example("crossroads"), "--no-open", ...args], { ...process.env, ...env });

async function statusOfPush(url: string, token: string): Promise<number> {
  const headers = { Authorization: `Bearer ${token}` };
  return (await fetch(`${url}api/v1/messages`, { method: "POST", headers, body: '{"type":"heartbeat"}' })).status;
}

describe("the options for access and feeds", () => {
  it("serve on another address, with two links that are made and printed", async () => {
    await using program = start(["--listen", "127.0.0.2"]);
    const [, control = "", view = ""] = await until(() => /token=(\w{32})\n.*token=(\w{32})\n/.exec(program.stdout));
    const url = await program.url();
    assert.match(url, /^http:\/\/127\.0\.0\.2:\d+\/$/);
    assert.deepEqual(await Promise.all([control, view, own].map((each) => statusOfPush(url, each))), [200, 403, 401]);
  });

  it("take tokens from a file and the environment, and never print them", async () => {
    await using program = start(["--token-file", fileWith("own", `${own}\r\n`)], { CROSSWAY_VIEW_TOKEN: other });
    const url = await program.url();
    assert.deepEqual(await Promise.all([own, other, "x"].map((each) => statusOfPush(url, each))), [200, 403, 401]);
    assert.equal(await program.interrupt(), 0);
    for (const token of [own, other]) assert.ok(!(program.stdout + program.stderr).includes(token));
  });

  it("are refused with a fix where they are weak or make no sense, without the secret", async () => {
    let calls = 0;
    await using standIn = createServer((socket) => {
      calls++;
      socket.destroy();
    }).listen(0, "127.0.0.1");
    await once(standIn, "listening");
    const address = `127.0.0.1:${String((standIn.address() as AddressInfo).port)}`;
    const broker = ["--mqtt", address];
    const cases: [string[], object, RegExp][] = [
      [["--share"], { CROSSWAY_TOKEN: "hunter2" }, /CROSSWAY_TOKEN: the token has fewer than 16/],
      [["--token-file", fileWith("empty", "")], {}, /empty: the token has fewer/],
      [["--token-file", join(folder, "absent")], {}, /absent: the file of the secret cannot be read/],
      [[], { CROSSWAY_TOKEN: own, CROSSWAY_VIEW_TOKEN: own }, /the same as the control token/],
      [["--listen", address], {}, /--listen: .* not a numeric address/],
      [["--allow-host", "http://twin.test"], {}, /--allow-host: /],
      [["--mqtt", `me:hunter2@${address}`], {}, /--mqtt: the address holds a user or a password/],
      [broker, { CROSSWAY_MQTT_PASSWORD: "hunter2" }, /password has no user/],
      [[...broker, "--mqtt-prefix", "a/#"], {}, /--mqtt-prefix: /],
      [[...broker, "--replay", "run.rec"], {}, /a replay takes no messages/],
      [["--mqtt-prefix", "city"], {}, /but no broker/],
      [["--stale-after", "0"], {}, /--stale-after: /],
    ];
    for (const [args, env, expected] of cases) {
      await using program = start(args, env);
      assert.equal(await program.ended, 2, args.join(" "));
      assert.match(program.stderr, expected);
      assert.match(program.stderr, /fix: /);
      assert.ok(!program.stderr.includes("hunter2") && !program.stderr.includes(own));
    }
    assert.equal(calls, 0);
  });
});
