export const paths: Record<string, string> = {};
