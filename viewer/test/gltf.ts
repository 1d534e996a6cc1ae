import { createRequire } from "node:module";

interface Message {
  code: string;
  pointer?: string;
}

const validator = createRequire(import.meta.url)("gltf-validator") as {
  validateBytes(file: Uint8Array): Promise<{ issues: { messages: Message[] } }>;
};

interface Document {
  accessors: { count: number }[];
  nodes: { extensions?: { EXT_mesh_gpu_instancing: { attributes: Record<string, number> } } }[];
}

/**
 * All that is wrong with a binary glTF file. The validator cannot read EXT_mesh_gpu_instancing. It says so, and takes
 * that extension's accessors for unused ones, so those are checked here.
 */
export async function faultsOf(file: Uint8Array): Promise<unknown[]> {
  const bytes = Buffer.from(file);
  const { accessors, nodes } = JSON.parse(bytes.toString("utf8", 20, 20 + bytes.readUInt32LE(12))) as Document;
  const lists = nodes.flatMap(({ extensions }) =>
    extensions ? [Object.values(extensions.EXT_mesh_gpu_instancing.attributes)] : [],
  );
  const uneven = lists.filter((list) => new Set(list.map((index) => accessors[index]?.count)).size !== 1);
  const unread = new Set(lists.flat().map((index) => `UNUSED_OBJECT /accessors/${index}`));
  if (lists.length > 0) unread.add("UNSUPPORTED_EXTENSION /extensionsUsed/0");
  const { messages } = (await validator.validateBytes(file)).issues;
  return [...uneven, ...messages.filter(({ code, pointer = "" }) => !unread.has(`${code} ${pointer}`))];
}
