export const ground: Record<string, string> = {};
