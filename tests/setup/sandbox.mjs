import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";

export const project = path.resolve(import.meta.dirname, "../..");

/** A temporary folder, with a space in its name, that lasts as long as the test. */
export function sandbox(test) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "crossway test-")));
  test.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content, { mode: 0o755 });
}

export function copyFromProject(folder, ...names) {
  for (const name of names) fs.cpSync(path.join(project, name), path.join(folder, name), { recursive: true });
}

export async function execute([program, ...args], { input = "", ...options } = {}) {
  const child = spawn(program, args, options);
  child.stdin.on("error", () => {}).end(input); // It may end without reading.
  const [out, err, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { out, err, status };
}
