// Fuzzes the readers with libFuzzer, under ASan and UBSan. See docs/robustness.md.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import { crossway, figure, printTable, root, scratch, wholeNumber } from "./common.mjs";
import { seedsOf } from "./fuzz/seeds.mjs";

const { values, positionals } = parseArgs({ options: { seconds: { type: "string", default: "600" } }, allowPositionals: true });
const build = path.join(root, "build", "debug");
const program = process.env.CROSSWAY_FUZZER ?? path.join(build, "bin", "fuzz");
const env = { ...process.env, UBSAN_OPTIONS: "print_stacktrace=1", ASAN_OPTIONS: "handle_abort=1" };

async function fuzz(target) {
  const folder = path.join(build, "fuzzing", target);
  const [corpus, log] = ["corpus", "log.txt"].map((name) => path.join(folder, name));
  fs.mkdirSync(corpus, { recursive: true });
  for (const [i, seed] of (await seedsOf[target]()).entries()) fs.writeFileSync(path.join(corpus, `seed-${i}`), seed);
  const output = fs.openSync(log, "w");
  // ASan makes a run some five times as slow, and three times as large.
  const limits = ["-timeout=30", "-rss_limit_mb=6144", "-malloc_limit_mb=2048", "-len_control=0", "-entropic_scale_per_exec_time=1"];
  const options = [`--target=${target}`, `-max_total_time=${wholeNumber(values, "seconds")}`, `-artifact_prefix=${folder}/`, ...limits];
  const passes = (file, words) => spawnSync(file, [...words, corpus], { cwd: scratch, env, stdio: ["ignore", output, output] }).status === 0;
  const isSound = passes(program, options) && passes(path.join(path.dirname(crossway), "refuzz"), options.slice(0, 1));
  fs.closeSync(output);
  const [, runs = 0, edges = 0] = [...fs.readFileSync(log, "latin1").matchAll(/^#(\d+)\s.*cov: (\d+)/gm)].at(-1) ?? [];
  if (!isSound) process.exitCode = 1;
  return [target, figure(Number(runs)), figure(Number(edges)), isSound ? "none" : `see ${path.relative(root, log)}`];
}

const rows = [];
for (const target of positionals.length > 0 ? positionals : Object.keys(seedsOf)) {
  if (!(target in seedsOf)) throw new Error(`"${target}" is not one of ${Object.keys(seedsOf).join(", ")}`);
  rows.push(await fuzz(target));
}
printTable([["Target", "Inputs", "Edges reached", "Fault"], ...rows]);
