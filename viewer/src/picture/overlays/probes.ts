export type Probes = Record<string, number[]>;
