import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const root = resolve(import.meta.dirname, "../..");
export const example = (name: string) => join(root, "examples", `${name}.toml`);
export const binary = resolve(process.env.CROSSWAY_BIN ?? join(root, "build/bin/crossway"));

/** Only so that a broken program fails its test instead of hanging it. */
export const patienceMs = 120_000;

/** Waits until `probe` gives something truthy, and returns that. */
export async function until<Value>(probe: () => Value | Promise<Value>): Promise<NonNullable<Value>> {
  for (const start = Date.now(); Date.now() - start < patienceMs;) {
    const value = await probe();
    if (value) return value;
    await sleep(20);
  }
  throw new Error(`This never came true: ${probe.toString()}`);
}

export async function freePort(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return String(port);
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "crossway-"));
  process.on("exit", () => {
    rmSync(folder, { recursive: true });
  });
  return folder;
}

let scratchState: string | undefined;

/** So that no program finds the unsaved work of the user, or of another test. */
const freshState = () => mkdtempSync(join((scratchState ??= scratchFolder()), "state-"));

interface Start {
  command?: "view" | "edit";
  /** The folder to start in. */
  cwd?: string;
  /** Where unsaved work is kept. */
  state?: string;
}

/** A running `crossway view` or `crossway edit`. */
export class Program implements AsyncDisposable {
  stdout = "";
  stderr = "";
  /** Resolves to the exit status. */
  readonly ended: Promise<unknown>;
  private readonly child: ChildProcess;

  constructor(args: string[], env = process.env, { command = "view", cwd, state = freshState() }: Start = {}) {
    this.child = spawn(binary, [command, ...args], { cwd, env: { ...env, XDG_STATE_HOME: state } });
    this.child.stdout?.on("data", (text: Buffer) => (this.stdout += text.toString()));
    this.child.stderr?.on("data", (text: Buffer) => (this.stderr += text.toString()));
    this.ended = once(this.child, "close").then(([status]: unknown[]) => status);
  }

  url(): Promise<string> {
    return until(() => {
      if (this.child.exitCode !== null) throw new Error(`crossway ended: ${this.stderr}`);
      return /http:[^\s?]+/.exec(this.stdout)?.[0];
    });
  }

  interrupt(): Promise<unknown> {
    this.child.kill("SIGINT");
    return this.ended;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.child.kill("SIGKILL");
    await this.ended;
  }
}
