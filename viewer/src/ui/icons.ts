import { makeSvg } from "../dom.ts";

export const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const loudspeaker = "M4 9.5h3.5L12 5.5v13l-4.5-4H4z";

/** Outlines on a grid of 24. */
const outlines = {
  play: "M8 5.5v13L18.5 12z",
  pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  finished: "M7 7h10v10H7z",
  step: "M6.5 6.5v11L14.5 12zM18 6v12",
  orbit: `${ring(12, 10, 3)}M5.5 10.5C3.9 11.3 3 12.3 3 13.5C3 16 7 18 12 18m6.5-7.5c1.6.8 2.5 1.8 2.5 3c0 1.7-1.8 3.1-4.6 3.9M10 15.3l2.5 2.7L10 20.6`,
  top: "M4 4h16v16H4zM4 10h6V4M14 4v6h6M20 14h-6v6M10 20v-6H4",
  follow: "M12 4l6.5 15.5L12 16l-6.5 3.5z",
  seat: `${ring(12, 12, 8.5)}${ring(12, 12.5, 2)}M3.7 10.5L10 12M14 12l6.3-1.5M12 14.5v6`,
  focus: `${ring(12, 12, 6)}${ring(12, 12, 0.8)}M12 3v3M12 18v3M3 12h3M18 12h3`,
  closeUp: `${ring(10.5, 10.5, 6.5)}M15.5 15.5l5 5M8 10.5h5M10.5 8v5`,
  overview: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  traffic: "M4 12l2.2-6h11.6L20 12v5H4zM4 12h16M6.5 17v2M17.5 17v2M7 14.5h1M16 14.5h1",
  signals: `M10 3h4a2.5 2.5 0 0 1 2.5 2.5v13A2.5 2.5 0 0 1 14 21h-4a2.5 2.5 0 0 1-2.5-2.5v-13A2.5 2.5 0 0 1 10 3z${ring(12, 7.5, 0.9)}${ring(12, 12, 0.9)}${ring(12, 16.5, 0.9)}`,
  charts: "M4 4v16h16M7.5 15l3.5-5l3.5 3L20 6",
  layers: "M12 4l9 5l-9 5l-9-5zM3.5 14.5L12 19.5l8.5-5",
  scene: `${ring(12, 12, 3.8)}M12 3v2M12 19v2M3 12h2M19 12h2M5.6 5.6L7 7M17 17l1.4 1.4M5.6 18.4L7 17M17 7l1.4-1.4`,
  screenshot: `M3.5 8h4L9 5.5h6L16.5 8h4v11h-17z${ring(12, 13, 3)}`,
  sound: `${loudspeaker}M15.5 9.5a4 4 0 0 1 0 5M18 7a7.5 7.5 0 0 1 0 10`,
  silence: `${loudspeaker}M16 9.5l5 5M21 9.5l-5 5`,
  help: `${ring(12, 12, 8.5)}M9.6 9.7a2.4 2.4 0 1 1 3.6 2.1c-.8 .5-1.2 .9-1.2 1.7M12 16.5v.1`,
  close: "M7 7l10 10M17 7L7 17",
  reset: "M5.2 9.5A7.3 7.3 0 1 1 4.8 13.5M4.5 4.5v5h5",
  autopilot: `${ring(12, 12, 8.5)}M8.7 15.8L12 7.5l3.3 8.3M9.8 13.4h4.4`,
  leave: "M13 4.5H5.5v15H13M10.5 12H20M16.5 8.5L20 12l-3.5 3.5",
  handbrake: `${ring(12, 12, 6.5)}M4.6 6.5a9.3 9.3 0 0 0 0 11M19.4 6.5a9.3 9.3 0 0 1 0 11M10.4 15V9h2a1.8 1.8 0 0 1 0 3.6h-2`,
  chevron: "M7 10l5 5l5-5",
  walker: `${ring(12.5, 4.5, 1.5)}M12 9l-1 6l-3 6M11 15l4 2v4M7.5 12.5l1-2.5L12 9l2 3l3 1`,
};

export type Icon = keyof typeof outlines;

export const drawIcon = (outline: string) =>
  makeSvg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, makeSvg("path", { d: outline }));

export const icon = (name: Icon) => drawIcon(outlines[name]);

/** Changes the icon that an element holds. */
export function setIcon(holder: Element, name: Icon): void {
  const path = holder.querySelector("path");
  if (path?.getAttribute("d") !== outlines[name]) path?.setAttribute("d", outlines[name]);
}
