export const signals: Record<string, string> = {};
