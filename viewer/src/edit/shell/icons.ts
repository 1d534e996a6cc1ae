import { drawIcon, ring } from "../../ui/icons.ts";

const outlines = {
  select: "M6 4l12.5 7.5l-5.6 1.4L10 18.5z",
  road: "M8 4L4.5 20M16 4l3.5 16M12 4.5v2.5M12 10.5v3M12 17v3",
  crosswalk: "M3 5h18M3 19h18M6 9v6M10 9v6M14 9v6M18 9v6",
  bus: "M5.5 6a2 2 0 0 1 2-2h9a2 2 0 0 1 2 2v11.5h-13zM5.5 12h13M8 17.5V20M16 17.5V20M8.5 14.8h.5M15 14.8h.5",
  footpath: `${ring(5, 18, 2)}${ring(12, 7, 2)}${ring(19, 15, 2)}M6.1 16.3l4.8-7.6M13.4 8.5l4.3 5`,
  spawner: `${ring(10, 7.5, 3)}M4 19.5a6 6 0 0 1 12 0M19 7v5M16.5 9.5h5`,
  course: `${ring(5.5, 18.5, 1.8)}M7.5 18.5H15a3.2 3.2 0 0 0 0-6.4H9a3.2 3.2 0 0 1 0-6.4h10M16.5 3l2.7 2.7l-2.7 2.7`,
  car: `M5 16.5H3V13l2.5-1L8 7.5h7l3 4.5l3 1v3.5h-2M9.5 16.5h5M5.5 12H18${ring(7.2, 16.5, 2)}${ring(16.8, 16.5, 2)}`,
  terrain: "M2.5 19L9.5 6l4.5 8l2.5-3.5l5 8.5z",
  plants: "M12 3l5 7h-2.5l4.5 7H5l4.5-7H7zM12 17v4",
  water: [7, 12, 17].map((y) => `M3 ${y}q2.25-2.5 4.5 0t4.5 0t4.5 0t4.5 0`).join(""),
  prop: "M6.5 19.5L10.5 4h3l4 15.5M4 19.5h16M9 10h6M7.8 14.5h8.4",
  building: "M5 20V4.5h9V20M14 10h5v10M3 20h18M8.5 8.5h2M8.5 12h2M8.5 15.5h2",
  model: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5l8-4.5M12 12v9",
  grid: "M4 9h16M4 15h16M9 4v16M15 4v16",
  undo: "M8.5 5.5L4.5 9.5l4 4M4.5 9.5h10a4.7 4.7 0 0 1 0 9.4H10",
  redo: "M15.5 5.5l4 4l-4 4M19.5 9.5h-10a4.7 4.7 0 0 0 0 9.4H14",
  pencil: "M4.5 19.5l1-4.5L16 4.5L19.5 8L9 18.5zM13.5 7l3.5 3.5",
};

export type ToolIcon = keyof typeof outlines;
export const toolIcon = (name: ToolIcon) => drawIcon(outlines[name]);
