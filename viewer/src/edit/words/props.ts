export const props: Record<string, string> = {};
