import { mayBePlaceholder } from "../json/text.js";
import { expectedAt } from "../shape/expected-at.js";
import { isPlainObject, type PlainObject } from "../json/paths.js";
import type { Shape } from "../shape/shape.js";
import type { Issue, Path } from "../types/verdict.js";
import type { SchemaResult } from "../types/target.js";
import { createIssue } from "./create-issue.js";
import { leaksMarkup } from "./leaked-markup.js";
import { echoesFeedback, holdsOnlyDots, isSlot, standsForItems } from "./placeholders.js";
import { Shortlist, withMore } from "./shortlist.js";
import { showValue } from "./show-value.js";

const WORDINGS = {
  slot: {
    code: "placeholder",
    expected: "a real value",
    suggestion: "replace the placeholder with the real value",
  },
  items: { code: "placeholder", expected: "every item", suggestion: "write every item out in full" },
  markup: {
    code: "leaked-markup",
    expected: "text without tool-call markup",
    suggestion: "give each argument its own key, and leave the tags out",
  },
} as const;

type Step = string | number;

/** A list or an object, and how it is reached. */
interface Place {
  readonly container: PlainObject | readonly unknown[];
  readonly step: Step;
  readonly parent: Place | undefined;
  onlyDots?: boolean;
}

interface Leftover {
  readonly kind: keyof typeof WORDINGS;
  readonly text: string;
  readonly step: Step;
  readonly parent: Place;
}

/** Rejects a value that fits the schema but holds a placeholder or tool markup, or warns of what is allowed. */
export function refuseLeftovers<T>(
  fit: SchemaResult<T>,
  shape: Shape,
  allow: ReadonlySet<string> | undefined,
): SchemaResult<T> {
  if (!fit.ok) return fit;
  const found = findLeftovers(fit.aligned);
  if (found.length === 0) return fit;

  const dropped = fit.warnings.filter(({ code }) => code === "unknown-key").map(({ path }) => path);
  const refused = { issues: [] as Issue[], shortlist: new Shortlist() };
  const allowed = { issues: [] as Issue[], shortlist: new Shortlist() };
  for (const leftover of found) {
    const { kind, text } = leftover;
    const path = pathOf(leftover);
    if (expectedAt(shape, path)?.namesValue(text)) continue;
    // A slot under a key that is dropped reaches nobody. Markup there may have swallowed an argument.
    if (kind !== "markup" && dropped.some((key) => key.every((step, depth) => step === path[depth])))
      continue;
    const { issues, shortlist } = allow?.has(WORDINGS[kind].code) ? allowed : refused;
    if (shortlist.admit(path))
      issues.push(createIssue(path, { ...WORDINGS[kind], received: showValue(text) }));
  }
  const issues = withMore(refused.issues, refused.shortlist.unlisted);
  return issues.length > 0
    ? { ok: false, issues, repairs: fit.repairs, aligned: fit.aligned }
    : { ...fit, warnings: withMore([...fit.warnings, ...allowed.issues], allowed.shortlist.unlisted) };
}

/** Many accepted values take this walk, so most strings get one look and no path. */
function findLeftovers(value: unknown): Leftover[] {
  const found: Leftover[] = [];
  const places: Place[] = [{ container: [value], step: 0, parent: undefined }];
  function visit(member: unknown, step: Step, parent: Place): void {
    if (typeof member === "string") {
      const kind = (mayBePlaceholder(member) || member.includes("<")) && kindOf(member, step, parent);
      if (kind) found.push({ kind, text: member, step, parent });
    } else if (typeof member === "object" && (Array.isArray(member) || isPlainObject(member))) {
      places.push({ container: member, step, parent });
    }
  }
  for (const place of places) {
    const { container } = place;
    if (Array.isArray(container)) {
      for (let index = 0; index < container.length; index++) visit(container[index], index, place);
      continue;
    }
    for (const key in container) {
      if (key[0] === "<" && echoesFeedback(key)) visit(key, key, place);
      else visit((container as PlainObject)[key], key, place);
    }
  }
  return found;
}

function kindOf(text: string, step: Step, parent: Place): Leftover["kind"] | undefined {
  if (leaksMarkup(text)) return "markup";
  const key = typeof step === "string" ? step : parent.step;
  if (echoesFeedback(text) || isSlot(text, typeof key === "string" ? key : "")) return "slot";
  const { container } = parent;
  if (Array.isArray(container))
    return step === container.length - 1 && standsForItems(container) ? "items" : undefined;
  return (parent.onlyDots ??= holdsOnlyDots(Object.values(container))) ? "slot" : undefined;
}

function pathOf(leftover: Leftover): Path {
  const path: Step[] = [];
  // The last two places are the value and the list that the walk put around it.
  for (let at: Leftover | Place = leftover; at.parent?.parent; at = at.parent) path.push(at.step);
  return path.reverse();
}
