import type { Estimate } from "./intervals.js";

export function show({ value, low, high }: Estimate): string {
  const whole = (figure: number): string => (Number.isFinite(figure) ? figure.toFixed(0) : "∞");
  return `${whole(value)} (${whole(low)} to ${whole(high)})`;
}

export function table(head: string[], lines: string[][]): string {
  const widths = head.map((title, column) =>
    Math.max(title.length, ...lines.map((cells) => cells[column]?.length ?? 0)),
  );
  return [head, widths.map((width) => "-".repeat(width)), ...lines]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}
