// The tables and plots of queues, delay, turns and walking.
import { figure, printTable } from "../common.mjs";

const STEPS = [0.1, 0.5, 1];
const stepNames = STEPS.map((step) => `Step ${step} s`);
const QUEUE_SHOWN = 20;

/** `boundAt` lists the steps at which a miss fails the run. */
const curves = [
  {
    key: "delay", title: "Control delay", source: "HCM", tolerance: 0.2, digits: 1, boundAt: STEPS,
    x: { name: "Degree of saturation", range: [0.48, 0.87] }, y: { name: "Seconds a vehicle", range: [0, 30] },
  },
  ...[["left", "one lane", [0.1]], ["left-two-lanes", "two lanes", STEPS]].map(([key, lanes, boundAt]) => ({
    key, title: `Permitted left turn across ${lanes}`, source: "HCM", tolerance: 0.15, digits: 0, boundAt,
    x: { name: "Oncoming, an hour", range: [150, 1050] }, y: { name: "Capacity, an hour", range: [0, 1400] },
  })),
  {
    key: "walking", title: "Walking speed", source: "Weidmann", tolerance: 0.15, digits: 2, boundAt: STEPS,
    x: { name: "People to the square metre", range: [0, 2.1] }, y: { name: "Metres a second", range: [0, 1.6] },
  },
];

function judge(text, met, bound = true) {
  if (!met && bound) process.exitCode = 1;
  return met ? text : `**${text}**`;
}

function beside(measured, published, { digits, tolerance }, bound) {
  const error = measured / published - 1;
  const text = `${figure(measured, digits)} (${error < 0 ? "−" : "+"}${figure(100 * Math.abs(error), 1)}%)`;
  return judge(text, Math.abs(error) <= tolerance, bound);
}

function show(title, rows) {
  console.log(`\n${title}\n`);
  printTable(rows);
}

function showDischarge(results, draw) {
  const bySetting = [...Map.groupBy(results.discharge, ({ setting }) => setting)];
  const table = (cell) => [["Setting", ...stepNames], ...bySetting.map(([setting, runs]) => [figure(setting), ...runs.map(cell)])];
  show("Saturation flow", table(({ flow, setting }) => beside(flow, setting, { digits: 0, tolerance: 0.05 })));
  show("Start-up lost time", table(({ lost_time }) => judge(figure(lost_time, 2), lost_time >= 1.5 && lost_time <= 3)));
  draw("discharge", {
    title: "A queue leaves, at a step of 0.1 s",
    x: { name: "Place in the queue", range: [0, QUEUE_SHOWN] },
    y: { name: "Headway, seconds", range: [0, 4.5] },
    series: bySetting.map(([setting, [{ headways }]]) => ({
      name: `${figure(setting)} an hour`,
      points: headways.slice(0, QUEUE_SHOWN).map((headway, place) => [place + 1, headway]),
    })),
    references: bySetting.map(([setting]) => ({
      name: "Setting ± 5%",
      tolerance: 0.05,
      points: [5, QUEUE_SHOWN].map((place) => [place, 3600 / setting]),
    })),
  });
}

function showCurve(curve, results, draw) {
  const { key, title, source, tolerance, digits, boundAt, x, y } = curve;
  const byX = [...Map.groupBy(results[key], (run) => run.x)];
  const cell = (run) => beside(run.measured, run.published, curve, boundAt.includes(run.step));
  show(title, [[x.name, source, ...stepNames], ...byX.map(([at, runs]) => [`${at}`, figure(runs[0].published, digits), ...runs.map(cell)])]);
  draw(key, {
    title, x, y,
    series: stepNames.map((name, i) => ({ name, points: byX.map(([at, runs]) => [at, runs[i].measured]) })),
    references: [{ name: `${source} ± ${100 * tolerance}%`, tolerance, points: byX.map(([at, [run]]) => [at, run.published]) }],
  });
}

export function showStreets(results, draw) {
  showDischarge(results, draw);
  for (const curve of curves) showCurve(curve, results, draw);
}
