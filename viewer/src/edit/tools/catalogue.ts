// Every tool: its name, key and options, and the request that it makes.

import { colours } from "../canvas/looks.ts";
import type { EditDesk } from "../edit-desk.ts";
import type { ToolIcon } from "../shell/icons.ts";
import { brushTool } from "./brush.ts";
import { type Drawing, DrawTool } from "./draw.ts";
import { magnets } from "./move.ts";
import { choice, file, flag, type Option, range } from "./options.ts";
import { placeTool } from "./place.ts";
import { SelectTool } from "./select.ts";
import type { Tool } from "./tool.ts";

export interface Entry {
  name: string;
  icon: ToolIcon;
  /** The letter that chooses it, with Shift. */
  letter: string;
  /** Those that apply now. */
  options?: () => Option[];
  make(desk: EditDesk): Tool;
}

const lanes = range("Lanes each way", 1, [1, 4, 1]);
const oneWay = flag("One way");
const pathWidth = range("Width", 2, [1, 8, 0.5], " m");
const carModel = choice("Model", ["offroader", "hatchback", "saloon", "van", "rover"]);
const brush = choice("Brush", ["raise", "lower", "smooth", "flatten", "paint"]);
const surface = choice("Surface", ["grass", "sand", "rock", "tarmac"]);
const plant = choice("Scatter", ["tree", "grass", "rock", "erase"]);
const radius = range("Radius", 20, [2, 80, 1], " m");
const strength = range("Strength", 50, [5, 100, 5], "%");
const density = range("Density", 50, [5, 100, 5], "%");
const prop = choice("Kind", ["tree", "rock", "fence", "ramp", "block", "cone", "crate", "bench", "post"]);
const model = file("Choose a file…", ".glb,.gltf");

export const allOptions: Option[] = [
  ...[lanes, oneWay, pathWidth, carModel, brush, surface, plant],
  ...[radius, strength, density, prop, model],
];

const add = async (desk: EditDesk, kind: string, details: object) =>
  !(await desk.send({ op: "add", ref: { kind }, ...details })).refusal;

const placing =
  (kind: string, role: keyof typeof magnets, hint: string, more = () => ({})) =>
  (desk: EditDesk) =>
    placeTool({ hint, role, snapsTo: magnets[role], place: (where) => add(desk, kind, { ...where, ...more() }) });

const path =
  (kind: string, drawing: Omit<Drawing, "finish">, more = () => ({})) =>
  (desk: EditDesk) =>
    new DrawTool({ ...drawing, finish: (sketch) => add(desk, kind, { ...sketch, ...more() }) });

const stroking = (kind: string, hint: string, force: typeof strength, more: () => object) => (desk: EditDesk) => {
  const [size, share] = [() => radius.value.value, () => force.value.value / 100];
  return brushTool({
    hint,
    radius: size,
    strength: share,
    stroke: (points) => add(desk, kind, { points, radius: size(), strength: share(), ...more() }),
  });
};

const roadTool = (desk: EditDesk) =>
  new DrawTool({
    hint: "Click along the road. Where it meets another, a junction forms.",
    colour: colours.road,
    snapsTo: magnets.junction,
    finish: ({ points, loop, reach }) => {
      const ring = loop ? [...points, ...points.slice(0, 1)] : points;
      return add(desk, "road", { points: ring, reach, lanes: lanes.value.value, oneWay: oneWay.value.value });
    },
  });

const buildingTool = (desk: EditDesk) =>
  new DrawTool({
    hint: "Click its corners, or double click for a plain building.",
    colour: colours.thing,
    snapsTo: magnets.corner,
    least: 1,
    finish: ({ points }) => add(desk, "building", points.length === 1 ? { at: points[0] } : { points }),
  });

function propTool(desk: EditDesk): Tool {
  const what = prop.value.value;
  const place = (where: object) => add(desk, "prop", { ...where, what });
  return what === "fence"
    ? new DrawTool({ hint: "Click along the fence.", colour: colours.thing, snapsTo: magnets.corner, finish: place })
    : placeTool({ hint: "Click to put it down.", role: "prop", snapsTo: [], place });
}

const modelTool = (desk: EditDesk) =>
  placeTool({
    hint: model.value.value ? "Click to put it down." : "Choose a glTF file of your own, then click to put it down.",
    role: "prop",
    snapsTo: [],
    async place(where) {
      model.value.value ||= (await desk.upload(model.accept)) ?? "";
      if (model.value.value) await add(desk, "prop", { ...where, file: model.value.value });
    },
  });

function waterTool(desk: EditDesk): Tool {
  const ref = { kind: "terrain", id: "" };
  desk.selected.value = [ref];
  return {
    hint: () => "Set the water level on the right, or click the ground where the shore should be.",
    click: ({ at }) => at && desk.send({ op: "set", ref, key: "water_level", value: Number(at[2].toFixed(2)) }),
    paint(plot, { at }) {
      if (at) plot.dot(at, "ring", { colour: colours.chosen, radius: 8 });
      return { cursor: "crosshair", label: at && `${at[2].toFixed(1)} m` };
    },
  };
}

export const selecting: Entry = { name: "Select", icon: "select", letter: "Q", make: (desk) => new SelectTool(desk) };

export const catalogue: Entry[] = [
  selecting,
  { name: "Road", icon: "road", letter: "R", options: () => [lanes, oneWay], make: roadTool },
  {
    name: "Crosswalk",
    icon: "crosswalk",
    letter: "X",
    make: placing("crosswalk", "crosswalk", "Click a road where people should cross it."),
  },
  {
    name: "Bus stop",
    icon: "bus",
    letter: "B",
    make: (desk) =>
      placeTool({
        hint: "Click a road, on the side where the bus should stop.",
        role: "stop",
        // On the centre line it would have no side.
        snapsTo: [],
        place: (where) => add(desk, "bus_stop", where),
      }),
  },
  {
    name: "Footpath",
    icon: "footpath",
    letter: "F",
    options: () => [pathWidth],
    make: path(
      "footpath",
      {
        hint: "Click along the path. Start or end on a waypoint to branch or join.",
        colour: colours.footpath,
        snapsTo: magnets.waypoint,
        joins: "waypoint",
      },
      () => ({ width: pathWidth.value.value }),
    ),
  },
  {
    name: "Spawner",
    icon: "spawner",
    letter: "S",
    make: placing("spawner", "spawner", "Click a footpath where people should appear."),
  },
  {
    name: "Car path",
    icon: "course",
    letter: "C",
    make: path("course", {
      hint: "Click along the way that a car should drive, then put a car on it.",
      colour: colours.course,
      snapsTo: magnets.coursePoint,
      joins: "coursePoint",
    }),
  },
  {
    name: "Car",
    icon: "car",
    letter: "A",
    options: () => [carModel],
    make: placing("car", "car", "Click to put a car down. On a car path, it drives that path.", () => ({
      model: carModel.value.value,
    })),
  },
  {
    name: "Terrain",
    icon: "terrain",
    letter: "T",
    options: () => (brush.value.value === "paint" ? [brush, surface, radius] : [brush, radius, strength]),
    make: stroking(
      "terrain",
      "Click or drag on the ground. The right button and the wheel move the camera.",
      strength,
      () => ({
        brush: brush.value.value,
        ...(brush.value.value === "paint" && { surface: surface.value.value }),
      }),
    ),
  },
  {
    name: "Plants",
    icon: "plants",
    letter: "V",
    options: () => (plant.value.value === "erase" ? [plant, radius] : [plant, radius, density]),
    make: stroking("scatter", "Click or drag to scatter, or to erase.", density, () => ({ what: plant.value.value })),
  },
  { name: "Water", icon: "water", letter: "W", make: waterTool },
  { name: "Prop", icon: "prop", letter: "P", options: () => [prop], make: propTool },
  { name: "Building", icon: "building", letter: "H", make: buildingTool },
  { name: "3D model", icon: "model", letter: "M", options: () => [model], make: modelTool },
];
