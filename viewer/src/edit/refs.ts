import type { Ref } from "./messages.ts";

export const keyOf = ({ kind, id, part }: Ref) => `${kind}/${part ?? ""}/${id}`;
/** The thing that a point belongs to. */
export const wholeOf = ({ kind, id }: Ref): Ref => ({ kind, id });
export const isSameThing = (a: Ref, b: Ref) => a.kind === b.kind && a.id === b.id;
export const isSame = (a: Ref, b: Ref) => isSameThing(a, b) && a.part === b.part;
export const keysOf = (refs: Ref[]) => new Set(refs.map(keyOf));
export const distinct = (refs: Ref[]) => [...new Map(refs.map((ref) => [keyOf(ref), ref])).values()];
