import { Random } from "../random.js";
import { classification } from "./classification.js";
import { extraction } from "./extraction.js";
import { long } from "./long.js";
import { nested } from "./nested.js";
import { plans } from "./plans.js";
import type { Task } from "./task.js";

const FAMILIES = { extraction, classification, nested, plans, long };
const EACH_TEMPLATE = 6;

/** Every third task of each template is held out. */
export const TASKS: readonly Task[] = Object.entries(FAMILIES).flatMap(([family, templates]) =>
  Object.entries(templates).flatMap(([name, template]) =>
    Array.from({ length: EACH_TEMPLATE }, (_, index): Task => {
      const id = `${name}-${index + 1}`;
      return {
        ...template(new Random(id)),
        id,
        family,
        set: index % 3 === 2 ? "held-out" : "development",
        // Room for the answer with indentation, and a little talk.
        maxTokens: family === "long" ? 512 : 320,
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
