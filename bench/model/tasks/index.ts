import { Random } from "../random.js";
import { classification } from "./classification.js";
import { extraction } from "./extraction.js";
import { long } from "./long.js";
import { nested } from "./nested.js";
import { plans } from "./plans.js";
import type { Task } from "./task.js";

const FAMILIES = { extraction, classification, nested, plans, long };
const EACH_TEMPLATE = 5;
const HELD_OUT = [3, 5];

export const TASKS: readonly Task[] = Object.entries(FAMILIES).flatMap(([family, templates]) =>
  Object.entries(templates).flatMap(([name, template]) =>
    Array.from({ length: EACH_TEMPLATE }, (_, index): Task => {
      const id = `${name}-${index + 1}`;
      return {
        ...template(new Random(id)),
        id,
        family,
        template: name,
        set: HELD_OUT.includes(index + 1) ? "held-out" : "development",
        // A long answer fits when it is written compactly, and may be cut off when it is indented.
        maxTokens: family === "long" ? 256 : 320,
      };
    }),
  ),
);

/** Equal to the known answer, apart from letter case and the order of keys and items. */
export function isRight(value: unknown, { answer }: Task): boolean {
  return comparable(value) === comparable(answer);
}

function comparable(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value)?.toLowerCase();
  const parts = Array.isArray(value)
    ? value.map((item) => comparable(item))
    : Object.entries(value).map(([name, member]) => `${name}:${comparable(member)}`);
  return `${Array.isArray(value) ? "list" : "object"}(${parts.sort().join()})`;
}
