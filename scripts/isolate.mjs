// A host program may have loaded another libstdc++, and two that share some symbols and not others crash.
// So in an installation's files, its symbols get versions of their own, and no symbol is unique to the whole process.
import { Buffer } from "node:buffer";
import fs from "node:fs";

// Constants of 64-bit ELF.
const [SYMBOLS, VERSIONS_DEFINED, VERSIONS_NEEDED] = [11, 0x6ffffffd, 0x6ffffffe];
const [WEAK, UNIQUE] = [2, 10];
const SYMBOL_BYTES = 24;

const hashOf = (name) =>
  [...Buffer.from(name)].reduce((hash, byte) => {
    const sum = ((hash << 4) + byte) >>> 0;
    return (sum ^ ((sum & 0xf0000000) >>> 24)) & 0x0fffffff;
  }, 0);

/** Changes the file in place. A second time changes nothing. */
export function isolate(file) {
  const elf = fs.readFileSync(file);
  const word = (at) => elf.readUInt32LE(at);
  const sections = Array.from({ length: elf.readUInt16LE(0x3c) }, (_, index) => {
    const at = word(0x28) + index * elf.readUInt16LE(0x3a);
    return { type: word(at + 4), start: word(at + 24), size: word(at + 32), link: word(at + 40) };
  });
  /** The entries of a list, in which each says at `next` how far on the next one is. */
  const chain = (at, next) => (word(at + next) === 0 ? [at] : [at, ...chain(at + word(at + next), next)]);

  for (const { type, start, size, link } of sections) {
    const rename = (nameAt, hashAt) => {
      const text = sections[link].start + word(nameAt);
      const name = elf.toString("latin1", text, elf.indexOf(0, text)).replace(/^GLIBCXX_/, "GLIBCWX_").replace(/^CXXABI_/, "CWXABI_");
      elf.write(name, text, "latin1");
      elf.writeUInt32LE(hashOf(name), hashAt);
    };
    if (type === VERSIONS_DEFINED) {
      for (const entry of chain(start, 16)) rename(entry + word(entry + 12), entry + 8);
    } else if (type === VERSIONS_NEEDED) {
      for (const entry of chain(start, 12).flatMap((library) => chain(library + word(library + 8), 12))) rename(entry + 8, entry);
    } else if (type === SYMBOLS) {
      for (let info = start + 4; info < start + size; info += SYMBOL_BYTES) {
        if (elf[info] >> 4 === UNIQUE) elf[info] = (WEAK << 4) | (elf[info] & 0xf);
      }
    }
  }
  fs.writeFileSync(file, elf);
}
