// Small line and bar charts, as SVG.
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [560, 340, 58, 18, 58, 46];
const COLOURS = ["#0b6fb8", "#d9730d", "#2e8b57"];
const MOST_DOTS = 25;

function ticks([low, high]) {
  const rough = (high - low) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const apart = [1, 2, 5, 10].map((factor) => factor * unit).find((size) => size >= rough);
  const first = Math.ceil(low / apart - 1e-9);
  return Array.from({ length: Math.floor(high / apart + 1e-9) - first + 1 }, (_, i) => Number(((first + i) * apart).toPrecision(6)));
}

const label = (x, y, anchor, words, more = "") => `<text x="${x}" y="${y}" text-anchor="${anchor}"${more}>${words}</text>`;

const sheet = (height, left, title) => [
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" font-family="sans-serif" font-size="12">`,
  `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
  label(left, 22, "start", title, ' font-size="15" font-weight="bold"'),
];

/**
 * `x` and `y` are `{ name, range }`. Each of `series` is `{ name, points }`. Each of `references` is the same, drawn
 * dashed, with a band of `tolerance` round it.
 */
export function plot({ title, x, y, series, references }) {
  const share = (value, [low, high]) => (value - low) / (high - low);
  const across = (value) => (LEFT + share(value, x.range) * (WIDTH - LEFT - RIGHT)).toFixed(1);
  const up = (value) => (HEIGHT - BOTTOM - share(value, y.range) * (HEIGHT - TOP - BOTTOM)).toFixed(1);
  const path = (points, factor = 1) => points.map(([a, b]) => `${across(a)},${up(b * factor)}`).join(" ");
  const key = [...series.map(({ name }, i) => [name, COLOURS[i]]), ...references.slice(0, 1).map(({ name }) => [name, "#555"])];
  return [
    ...sheet(HEIGHT, LEFT, title),
    ...key.map(([name, colour], i) => label(LEFT + 105 * i, 43, "start", `● ${name}`, ` fill="${colour}"`)),
    ...ticks(y.range).map((at) => `<path d="M${LEFT} ${up(at)}H${WIDTH - RIGHT}" stroke="#e4e4e4"/>${label(LEFT - 6, +up(at) + 4, "end", at)}`),
    ...ticks(x.range).map((at) => label(across(at), HEIGHT - BOTTOM + 16, "middle", at)),
    label((LEFT + WIDTH - RIGHT) / 2, HEIGHT - 8, "middle", x.name),
    label(-(TOP + HEIGHT - BOTTOM) / 2, 15, "middle", y.name, ' transform="rotate(-90)"'),
    ...references.flatMap(({ points, tolerance }) => [
      `<polygon points="${path(points, 1 + tolerance)} ${path(points.toReversed(), 1 - tolerance)}" fill="#888" opacity="0.18"/>`,
      `<polyline points="${path(points)}" fill="none" stroke="#555" stroke-dasharray="5 4"/>`,
    ]),
    ...series.flatMap(({ points }, i) => [
      `<polyline points="${path(points)}" fill="none" stroke="${COLOURS[i]}" stroke-width="1.5"/>`,
      ...(points.length > MOST_DOTS ? [] : points).map(([a, b]) => `<circle cx="${across(a)}" cy="${up(b)}" r="3" fill="${COLOURS[i]}"/>`),
    ]),
    "</svg>\n",
  ].join("\n");
}

/** Level bars from zero. Each of `rows` is `{ name, note, value, colour }`, where `colour` is an index. */
export function bars({ title, axis, rows }) {
  const [left, right, top, pitch] = [190, 50, 38, 44];
  const bottom = top + pitch * rows.length;
  const most = Math.max(...rows.map(({ value }) => value));
  const length = (value) => Number(((value / most) * (WIDTH - left - right)).toFixed(1));
  const escaped = (words) => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return [
    ...sheet(bottom + BOTTOM, left, title),
    ...ticks([0, most]).map((at) => `<path d="M${left + length(at)} ${top}V${bottom}" stroke="#e4e4e4"/>${label(left + length(at), bottom + 16, "middle", at)}`),
    label((left + WIDTH - right) / 2, bottom + BOTTOM - 8, "middle", axis),
    ...rows.flatMap(({ name, note, value, colour }, i) => {
      const middle = top + pitch * (i + 0.5);
      return [
        label(left - 8, middle - 3, "end", escaped(name), ' font-weight="bold"'),
        label(left - 8, middle + 12, "end", note, ' font-size="11" fill="#555"'),
        `<rect x="${left}" y="${middle - 12}" width="${length(value)}" height="24" fill="${COLOURS[colour]}"/>`,
        label((left + length(value) + 6).toFixed(1), middle + 4, "start", value.toPrecision(3)),
      ];
    }),
    "</svg>\n",
  ].join("\n");
}
