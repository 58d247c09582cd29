import { forArm, MEASURES } from "./measures.js";
import type { Outcome } from "./run-trials.js";

const [LEFT, BAR, TOP, ROW, WIDTH] = [180, 420, 84, 30, 740];

const PARTS = [
  { label: "right", colour: "#1b6ca8", ink: "#fff", measure: MEASURES.right },
  { label: "valid but wrong", colour: "#f0a03c", ink: "#222", measure: MEASURES.wrong },
  {
    label: "no value",
    colour: "#dcdcdc",
    ink: "#222",
    measure: (outcomes: readonly Outcome[]) => 1 - MEASURES.valid(outcomes),
  },
];

/** A bar for each arm, of how its runs ended, and what a right answer cost. */
export function drawChart(model: string, arms: readonly string[], outcomes: readonly Outcome[]): string {
  const legend = PARTS.flatMap(({ label, colour }, index) => {
    const x = LEFT + (index * BAR) / PARTS.length;
    return [
      `<rect x="${x}" y="${TOP - 27}" width="12" height="12" fill="${colour}"/>`,
      text(x + 18, TOP - 16, label),
    ];
  });
  const height = TOP + arms.length * ROW + 10;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" font-family="sans-serif" font-size="13">`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    text(16, 30, `How runs ended on ${model}, %`, 'font-size="16" font-weight="bold"'),
    ...legend,
    text(WIDTH - 16, TOP - 16, "tokens per right", 'text-anchor="end"'),
    ...arms.flatMap((arm, index) => drawRow(arm, TOP + index * ROW, outcomes)),
    "</svg>\n",
  ].join("\n");
}

function drawRow(arm: string, y: number, outcomes: readonly Outcome[]): string[] {
  let x = LEFT;
  const parts = PARTS.flatMap(({ colour, ink, measure }) => {
    const share = forArm(arm, measure)(outcomes);
    const [from, width] = [x, Math.round(share * BAR)];
    x += width;
    const label =
      width > 20
        ? [text(from + width / 2, y + 15, (100 * share).toFixed(0), `text-anchor="middle" fill="${ink}"`)]
        : [];
    return [`<rect x="${from}" y="${y}" width="${width}" height="21" fill="${colour}"/>`, ...label];
  });
  const cost = forArm(arm, MEASURES.tokensPerRight)(outcomes).toFixed(0);
  return [
    text(LEFT - 10, y + 15, arm, 'text-anchor="end"'),
    ...parts,
    text(WIDTH - 16, y + 15, cost, 'text-anchor="end"'),
  ];
}

function text(x: number, y: number, content: string, attributes = ""): string {
  return `<text x="${x}" y="${y}" ${attributes}>${content.replace(/[&<]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</text>`;
}
