export const roads: Record<string, string> = {};
