// How the environment is made, with a stand-in for the conda tool and for its makers' releases.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { copyFromProject, execute, sandbox, write } from "./sandbox.mjs";

const SYSTEM_PROGRAMS = "bash chmod curl cut dirname flock mkdir mv readlink rm sed sha256sum touch uname wget";
const TOOL = `#!/usr/bin/env bash
echo "$*" >>"$HOME/calls"
mkdir -p "$4"
touch "$4/\${FAIL:+half-}made"
[[ -z $FAIL ]]
`;

/** A user with a clone, an empty home folder, and no conda tool on the path. */
function newUser(t) {
  const home = sandbox(t);
  const bin = path.join(home, "bin");
  fs.mkdirSync(bin);
  for (const name of SYSTEM_PROGRAMS.split(" ")) {
    const found = process.env.PATH.split(":").map((folder) => path.join(folder, name));
    if (found.some(fs.existsSync)) fs.symlinkSync(found.find(fs.existsSync), path.join(bin, name));
  }
  copyFromProject(path.join(home, "clone"), "scripts", "environment.yml");
  const command = [path.join(home, "clone/scripts/in-environment"), "bash", "-c", 'printf %s "$CONDA_PREFIX"'];
  const log = path.join(home, "calls");
  return {
    home,
    install: (tool) => write(path.join(bin, tool), TOOL),
    enter: (env, input) => execute(command, { env: { HOME: home, PATH: bin, ...env }, input }),
    calls: () => (fs.existsSync(log) ? fs.readFileSync(log, "utf8").trim().split("\n") : []),
  };
}

async function serveReleases(t, binary) {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    response.end(request.url.endsWith(".sha256") ? createHash("sha256").update(TOOL).digest("hex") : binary);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return { requests, env: { CROSSWAY_MICROMAMBA_RELEASES: `http://127.0.0.1:${server.address().port}` } };
}

for (const tool of ["micromamba", "mamba", "conda"]) {
  test(`${tool} makes the environment once, however many ask at the same time`, async (t) => {
    const user = newUser(t);
    user.install(tool);
    const results = [...(await Promise.all([user.enter(), user.enter(), user.enter()])), await user.enter()];
    for (const { status, err } of results) assert.equal(status, 0, err);
    assert.equal(user.calls().length, 1);
    assert.match(user.calls()[0], /--override-channels --channel conda-forge gxx=\S+ cmake=[^#]*$/);
    assert.equal(results.at(-1).err, "");
  });
}

test("a changed environment.yml gets an environment of its own", async (t) => {
  const user = newUser(t);
  user.install("conda");
  const before = await user.enter();
  fs.appendFileSync(path.join(user.home, "clone/environment.yml"), "  - more\n");
  assert.notEqual((await user.enter()).out, before.out);
  assert.match(user.calls()[1], / more$/);
});

test("an environment that was left half made is made afresh", async (t) => {
  const user = newUser(t);
  user.install("conda");
  const broken = await user.enter({ FAIL: "yes" });
  assert.equal(broken.status, 1);
  assert.match(broken.err, /could not create the environment/);
  assert.deepEqual(fs.readdirSync((await user.enter()).out).sort(), [".complete", "made"]);
});

test("with no conda tool, nothing is fetched without consent", async (t) => {
  const releases = await serveReleases(t, TOOL);
  for (const answer of ["", "n\n"]) {
    const { status, err } = await newUser(t).enter(releases.env, answer);
    assert.equal(status, 1);
    assert.match(err, /none of them is installed[^]*fix: /);
  }
  assert.deepEqual(releases.requests, []);
});

test("with consent, micromamba is fetched and used", async (t) => {
  const releases = await serveReleases(t, TOOL);
  const user = newUser(t);
  const { status, err } = await user.enter(releases.env, "y\n");
  assert.equal(status, 0, err);
  assert.match(releases.requests.at(-1), /^\/micromamba-linux-(64|aarch64)$/);
  assert.equal(user.calls().length, 1);
});

test("a damaged download is not run", async (t) => {
  const releases = await serveReleases(t, `${TOOL}# damaged`);
  const user = newUser(t);
  const { status, err } = await user.enter(releases.env, "y\n");
  assert.equal(status, 1);
  assert.match(err, /checksum/);
  assert.deepEqual(user.calls(), []);
});
