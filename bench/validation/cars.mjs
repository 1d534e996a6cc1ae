// The tables and plots of rigid-body cars.
import { printVerdicts } from "../common.mjs";

const axis = (name, points, index) => ({ name, range: [0, 1.08 * Math.max(...points.map((point) => point[index]))] });

function chart(title, xName, yName, series) {
  const all = series.flatMap(({ points }) => points);
  return { title, x: axis(xName, all, 0), y: axis(yName, all, 1), series, references: [] };
}

function showHandling(results, draw) {
  const near = (set) => ({ low: 0.95 * set, high: 1.05 * set });
  const trials = [
    { key: "acceleration", name: "0 to 100 km/h, s", low: 8, high: 12, axes: ["Seconds", "km/h"] },
    { key: "braking", name: "100 km/h to 0, m", low: 36, high: 50, axes: ["Metres", "km/h"] },
    { key: "skid_pad", name: "Skid pad, g", low: 0.75, high: 1.05, axes: ["km/h", "Sideways, g"] },
    { key: "top_speed", name: "Top speed, km/h", ...near(results.set_kmh), axes: ["Seconds", "km/h"] },
    { key: "short_top_speed", name: "Top speed of the short form, km/h", ...near(results.short_set_kmh) },
  ];
  printVerdicts("The saloon", trials.map((trial) => ({ ...trial, value: results[trial.key][0].figure, digits: 2 })));
  printVerdicts(
    "Change at half the step, %",
    trials.map(({ key, name }) => {
      const [whole, half] = results[key];
      return { name: name.split(",")[0], value: 100 * Math.abs(half.figure / whole.figure - 1), high: 3, digits: 2 };
    }),
  );
  for (const { key, name, axes } of trials.filter((trial) => trial.axes)) {
    const series = results[key].map(({ trace }, i) => ({ name: `Step ${0.02 / (i + 1)} s`, points: trace }));
    draw(key.replace("_", "-"), chart(name.split(",")[0], ...axes, series));
  }
}

function showAutopilot({ offroad, courses, gpx }, draw) {
  const count = (holds) => courses.filter(holds).length;
  printVerdicts("The off-road example", [
    { name: "Laps in 900 s", value: offroad.laps, low: 3 },
    { name: "Contacts", value: offroad.contacts, high: 0 },
    { name: "Resets", value: offroad.resets, high: 0 },
    { name: "Path error, RMS, m", value: offroad.rms_error, high: 0.3, digits: 2 },
    { name: "Path error, most, m", value: offroad.max_error, high: 1, digits: 2 },
    { name: "Time away from obstacles, %", value: 100 * offroad.measured_share },
  ]);
  printVerdicts("Other courses", [
    { name: "Random courses finished, of 100", value: count((run) => run.finished), low: 98 },
    { name: "With no contact and no reset", value: count((run) => run.finished && run.contacts + run.resets === 0) },
    ...(gpx
      ? [
          { name: "Recorded drives finished", value: Number(gpx.finished), low: 1 },
          { name: "Its length as driven, m", value: gpx.distance },
          { name: "Its resets", value: gpx.resets, high: 0 },
        ]
      : []),
  ]);
  draw("path-error", chart("Distance from the course", "Seconds", "Metres", [{ name: "Off-roader", points: offroad.errors }]));
}

function showLevelling({ active, passive, parked }, draw) {
  printVerdicts("Levelling", [
    { name: "Mean speed of the slower rover, m/s", value: Math.min(active.mean_speed, passive.mean_speed), low: 2, digits: 2 },
    { name: "Passive tilt, RMS, degrees", value: passive.rms_tilt, low: 3, digits: 2 },
    { name: "Active tilt, RMS, degrees", value: active.rms_tilt, high: passive.rms_tilt / 4, digits: 2 },
    { name: "Fastest strut, m/s", value: active.fastest_strut, high: 0.4 + 1e-9, digits: 2 },
    { name: "Active wheels off the ground, % of the time", value: 100 * active.airborne_share, digits: 2 },
    { name: "Tilt when parked on 10°, degrees", value: Math.max(...parked.map(({ tilts }) => tilts.at(-1)[1])), high: 0.3, digits: 2 },
  ]);
  const rovers = [{ name: "Active", points: active.tilts }, { name: "Passive", points: passive.tilts }];
  draw("levelling", chart("Two rovers on like ground", "Seconds", "Tilt, degrees", rovers));
  const headings = parked.map(({ heading, tilts }) => ({ name: `Heading ${heading}°`, points: tilts }));
  draw("parked", chart("Parked on a slope of 10°", "Seconds", "Tilt, degrees", headings));
}

export function showCars(results, draw) {
  showHandling(results.handling, draw);
  showAutopilot(results.autopilot, draw);
  showLevelling(results.levelling, draw);
}
