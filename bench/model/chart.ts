import { RESULTS, total } from "./report.js";
import type { Row, TaskResult } from "./run-tasks.js";

const [LEFT, BAR, TOP, ROW, WIDTH] = [340, 380, 84, 30, 820];

const COLOURS = {
  right: { fill: "#1b6ca8", ink: "#fff" },
  wrong: { fill: "#f0a03c", ink: "#222" },
  withheld: { fill: "#dcdcdc", ink: "#222" },
};

/** A bar for each row, of how its tasks ended, and what a task cost. */
export function drawChart(rows: readonly Row[], tasks: readonly TaskResult[]): string {
  const legend = RESULTS.flatMap((result, index) => {
    const x = LEFT + index * 90;
    return [
      `<rect x="${x}" y="${TOP - 27}" width="12" height="12" fill="${COLOURS[result].fill}"/>`,
      text(x + 18, TOP - 16, result),
    ];
  });
  const height = TOP + rows.length * ROW + 10;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" font-family="sans-serif" font-size="13">`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    text(16, 30, `How ${tasks.length} tasks ended`, 'font-size="16" font-weight="bold"'),
    ...legend,
    text(WIDTH - 16, TOP - 16, "tokens a task", 'text-anchor="end"'),
    ...rows.flatMap((row, index) => {
      const y = TOP + index * ROW;
      const heading =
        row.model === rows[index - 1]?.model ? [] : [text(16, y + 15, row.model, 'font-weight="bold"')];
      return [...heading, ...drawRow(row, y, tasks)];
    }),
    "</svg>\n",
  ].join("\n");
}

function drawRow(row: Row, y: number, tasks: readonly TaskResult[]): string[] {
  const edge = (count: number): number => LEFT + Math.round((count / tasks.length) * BAR);
  let before = 0;
  const parts = RESULTS.flatMap((result) => {
    const { fill, ink } = COLOURS[result];
    const count = total(tasks, row, result);
    const x = edge(before);
    const width = edge((before += count)) - x;
    const label = text(x + width / 2, y + 15, String(count), `text-anchor="middle" fill="${ink}"`);
    return [
      `<rect x="${x}" y="${y}" width="${width}" height="21" fill="${fill}"/>`,
      ...(width > 11 ? [label] : []),
    ];
  });
  const cost = (total(tasks, row, "tokens") / tasks.length).toFixed(0);
  return [
    text(LEFT - 10, y + 15, row.arm, 'text-anchor="end"'),
    ...parts,
    text(WIDTH - 16, y + 15, cost, 'text-anchor="end"'),
  ];
}

function text(x: number, y: number, content: string, attributes = ""): string {
  return `<text x="${x}" y="${y}" ${attributes}>${content.replace(/[&<]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</text>`;
}
