// The manual names all that a user can type, and its links lead somewhere.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { project } from "./sandbox.mjs";

const filesOf = (pattern) => fs.globSync(pattern, { cwd: project }).map((name) => path.join(project, name));
const textOf = (pattern) => filesOf(pattern).map((file) => fs.readFileSync(file, "utf8")).join("\n");
const found = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))];

function expectDocumented(names, fewest, pages = "docs/*.md") {
  assert.ok(names.length >= fewest, `only ${names.length} were found in the source`);
  const code = found(textOf(pages), /(```[^]*?```|`[^`]+`)/g).join(" ");
  assert.deepEqual(names.filter((name) => !new RegExp(`(?<![\\w-])${RegExp.escape(name)}(?![\\w-])`).test(code)), []);
}

test("every option", () => {
  expectDocumented(found(textOf("src/cli/*.cpp"), /"(?:-o,)?(--[a-z-]+)"/g), 50, "docs/{commands,studies,api}.md");
});

test("every key of a scenario", () => {
  const asked = /(?:reader|file|defaults)\.(?:read|read_required|find|require|choose|list)\("(\w+)"/g;
  expectDocumented(found(textOf("src/{scenario,import}/**/*.cpp"), asked), 200);
});

test("every route", () => {
  expectDocumented(found(textOf("src/serve/*.[ch]pp"), /path == "(\/[\w./]+)"/g), 4);
  expectDocumented(Object.keys(JSON.parse(textOf("docs/openapi.json")).paths).map((route) => path.basename(route)), 9, "docs/api.md");
});

test("every command, question and request of a viewer", () => {
  expectDocumented(found(textOf("src/{serve,edit}/**/*.cpp"), /\b(?:op|command|topic) == "(\w+)"/g), 50, "docs/{protocol,overlays}.md");
});

test("every variable of the environment", () => {
  expectDocumented(found(textOf("{src,bindings}/**/*.cpp"), /"(CROSSWAY_[A-Z_]+)"/g), 3);
});

test("every link", () => {
  const anchorsOf = (file) => found(fs.readFileSync(file, "utf8"), /^#+ (.*)/gm).map((title) => title.toLowerCase().replaceAll(/[^\w -]/g, "").replaceAll(" ", "-"));
  const broken = [];
  for (const page of filesOf("{README.md,docs/*.md}")) {
    for (const link of found(fs.readFileSync(page, "utf8").replaceAll(/```[^]*?```/g, ""), /\]\((?!http)([^)]+)\)/g)) {
      const [name, anchor] = link.split("#");
      const file = name ? path.resolve(path.dirname(page), name) : page;
      if (!fs.existsSync(file) || (anchor && !anchorsOf(file).includes(anchor))) broken.push(`${path.basename(page)}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
});

test("the README lists every page", () => {
  const readme = textOf("README.md");
  assert.deepEqual(filesOf("docs/*.md").map((file) => path.basename(file)).filter((name) => !readme.includes(`docs/${name}`)), []);
});
