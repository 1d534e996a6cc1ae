import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { copyFromProject, project, sandbox, write } from "../setup/sandbox.mjs";
import { assertSameHash, crossroads, dotnetTools, installed, plain, succeed } from "./installed.mjs";

/** Builds a copy of a project with no package source, and runs it. */
async function dotnetRun(t, folder, ...args) {
  const copy = sandbox(t);
  copyFromProject(copy, "bindings/unity", folder);
  write(path.join(copy, "nuget.config"), "<configuration><packageSources><clear /></packageSources></configuration>");
  const env = { ...plain, HOME: copy, DOTNET_NOLOGO: "1", DOTNET_CLI_TELEMETRY_OPTOUT: "1", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };
  const dotnet = path.join(dotnetTools, "lib/dotnet/dotnet");
  await succeed([dotnet, "build", path.join(copy, folder), "-o", path.join(copy, "out"), "-warnaserror", "--disable-build-servers"], { env });
  const name = fs.globSync("*.csproj", { cwd: path.join(copy, folder) })[0].replace(".csproj", ".dll");
  return succeed([dotnet, path.join(copy, "out", name), ...args], { env });
}

test("the C# example gets the program's hash", async (t) => {
  await assertSameHash(await dotnetRun(t, "examples/embedding/csharp", installed, crossroads));
});

test("the binding, the axes and the components pass their checks", async (t) => {
  assert.match(await dotnetRun(t, "tests/bindings/dotnet", installed), /All passed/);
});

test("the Unity package has the program's version, and a .meta for each file", async () => {
  const folder = path.join(project, "bindings/unity");
  const { version } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  assert.equal(await succeed([path.join(installed, "bin/crossway"), "--version"]), `crossway ${version}\n`);
  const [metas, files] = [true, false].map((wanted) => fs.globSync("**/*", { cwd: folder }).filter((name) => name.endsWith(".meta") === wanted));
  assert.deepEqual(metas.toSorted(), files.map((name) => `${name}.meta`).toSorted());
});
