// usage: node scripts/batches.mjs OUTPUT.cmake
// Says which sources are compiled together. Most of the time for one file goes on the standard library's headers and
// templates, which a batch shares. Two files stay apart if a private name of one could mean anything in the other.
// It relies on clang-format, which starts every declaration of a namespace in the first column.
import fs from "node:fs";
import path from "node:path";
import { textOf, withHeaders } from "./includes.mjs";

const MOST_FILES = 16;
const root = process.cwd();
const roots = ["src", "tests"].map((name) => path.join(root, name)).filter(fs.existsSync);

const codeOf = (file) => textOf(file).replace(/R"(\w*)\([^]*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\/\/.*|\/\*[^]*?\*\//g, "0");
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1] ?? match[0]);

/** What the lines that start in the first column declare, and the values of enumerations that are not classes. */
function declaredIn(code) {
  const heads = matches(code, /^(?!namespace|template|using|TEST|RC_|INSTANTIATE|static_assert)[A-Za-z[].*/gm);
  const names = heads.map((line) => {
    let head = line.replace(/\[\[.*?\]\]|alignas\(.*?\)/g, "");
    while (/<[^<>]*>/.test(head)) head = head.replace(/<[^<>]*>/g, " ");
    return /^(?:struct|class|enum class|enum|union) +(\w+)\b(?!:)/.exec(head)?.[1] ?? /([\w:]+) *[({=;[]/.exec(head)?.[1];
  });
  const values = matches(code, /^enum (?!class)[^{]*\{([^}]*)\}/gm).flatMap((list) => matches(list, /[A-Za-z]\w*/g));
  return [...names.filter((name) => name && !name.includes("::")), ...values];
}

const headerNames = new Map();
function namesInHeader(file) {
  if (!headerNames.has(file)) {
    const code = codeOf(file);
    headerNames.set(file, [...declaredIn(code), ...matches(code, /^using (\w+) =/gm), ...matches(code, /\bk[A-Z]\w*/g)]);
  }
  return headerNames.get(file);
}

function describe(file) {
  const code = codeOf(file);
  const hidden = matches(code, /^namespace \{\n[^]*?^\} {2}0$/gm).join("\n");
  const headers = [...withHeaders(file, roots)].slice(1);
  const mentioned = matches(code, /(?<![\w.]|->|::)(?:k?[A-Z]\w*|[a-z]\w*(?=[(<]))/g);
  return {
    file,
    alone: /^#\s*define/m.test(code),
    own: new Set(declaredIn(hidden)),
    usings: new Map([...code.matchAll(/^using (?!namespace)(?:(\w+) = [^;]*|[\w:]*::(\w+));/gm)].map((m) => [m[1] ?? m[2], m[0].replace("using ::", "using ")])),
    seen: new Set([...mentioned, ...declaredIn(code), ...headers.flatMap(namesInHeader)]),
  };
}

function disturbs(a, b) {
  const differs = ([name, line]) => (b.usings.has(name) ? b.usings.get(name) !== line : !line.includes("=") ? b.own.has(name) : b.seen.has(name));
  return !a.own.isDisjointFrom(b.seen) || !a.own.isDisjointFrom(b.usings) || [...a.usings].some(differs);
}

/** Of one module or test program. Files are taken in order, so that a new one changes few batches. */
function batchesIn(folder) {
  const files = fs.globSync("**/*.cpp", { cwd: folder }).map((name) => path.join(folder, name));
  const batches = [];
  for (const source of files.toSorted().map(describe)) {
    if (source.alone) continue;
    const fits = (batch) => batch.length < MOST_FILES && batch.every((other) => !disturbs(source, other) && !disturbs(other, source));
    const batch = batches.find(fits);
    if (batch) batch.push(source);
    else batches.push([source]);
  }
  return batches.filter((batch) => batch.length > 1).map((batch) => batch.map(({ file }) => file));
}

const folders = roots.flatMap((top) => fs.globSync("*/CMakeLists.txt", { cwd: top }).map((list) => path.join(top, path.dirname(list))));
const lines = folders.toSorted().flatMap((folder) =>
  batchesIn(folder).flatMap((files) => {
    const name = path.relative(folder, files[0]).replace(".cpp", "").replaceAll("/", "_");
    return files.map((file) => `set(batch_of/${path.relative(root, file)} ${name})\n`);
  }),
);
const output = process.argv[2];
if (!fs.existsSync(output) || textOf(output) !== lines.join("")) fs.writeFileSync(output, lines.join(""));
