import { isPlainObject, type PlainObject, valueAt } from "../json/paths.js";
import { mayBePlaceholder } from "../json/text.js";
import { expectedAt } from "../shape/search-shape.js";
import type { Shape } from "../shape/shape.js";
import { shapeAt } from "../shape/unions.js";
import type { SchemaResult } from "../types/target.js";
import type { Issue, Path } from "../types/verdict.js";
import { createIssue } from "./create-issue.js";
import { showValue } from "./phrases.js";
import { echoesFeedback, holdsOnlyDots, isSlot, standsForItems } from "./placeholders.js";
import { Shortlist, withMore } from "./shortlist.js";

const WORDINGS = {
  slot: {
    code: "placeholder",
    expected: "a real value",
    suggestion: "replace the placeholder with the real value",
  },
  quotedNull: { code: "placeholder", expected: "null or a real value", received: "null in quotes" },
  items: { code: "placeholder", expected: "every item", suggestion: "write every item out in full" },
  markup: {
    code: "leaked-markup",
    expected: "text without tool-call markup",
    suggestion: "give each argument its own key, and leave the tags out",
  },
} as const;

type Step = string | number;

/** A list or an object, and how it is reached. */
interface Holder {
  readonly container: PlainObject | readonly unknown[];
  readonly step: Step;
  readonly parent: Holder | undefined;
  onlyDots?: boolean;
}

interface Leftover {
  readonly kind: keyof typeof WORDINGS;
  readonly text: string;
  readonly step: Step;
  readonly parent: Holder;
}

/** Rejects a value that fits the schema but holds a placeholder or tool markup, or warns of what is allowed. */
export function refuseLeftovers<T>(
  result: SchemaResult<T>,
  shape: Shape,
  allow: ReadonlySet<string> | undefined,
): SchemaResult<T> {
  if (!result.ok) return result;
  const found = findLeftovers(result.aligned);
  if (found.length === 0) return result;

  const dropped = result.warnings.filter(({ code }) => code === "unknown-key").map(({ path }) => path);
  const refused = { issues: [] as Issue[], shortlist: new Shortlist() };
  const allowed = { issues: [] as Issue[], shortlist: new Shortlist() };
  for (const leftover of found) {
    const { kind, text } = leftover;
    const path = pathOf(leftover);
    const isData =
      kind === "quotedNull" ? !mayMeanNull(shape, result, path) : expectedAt(shape, path)?.namesValue(text);
    if (isData) continue;
    // A slot under a key that is dropped reaches nobody. Markup there may have swallowed an argument.
    if (kind !== "markup" && dropped.some((key) => key.every((step, depth) => step === path[depth])))
      continue;
    const { issues, shortlist } = allow?.has(WORDINGS[kind].code) ? allowed : refused;
    if (shortlist.admit(path))
      issues.push(createIssue(path, { received: showValue(text), ...WORDINGS[kind] }));
  }
  const issues = withMore(refused.issues, refused.shortlist.unlisted);
  return issues.length > 0
    ? { ok: false, issues, repairs: result.repairs, aligned: result.aligned }
    : { ...result, warnings: withMore([...result.warnings, ...allowed.issues], allowed.shortlist.unlisted) };
}

/** Where both text and null are taken, `"null"` reads two ways, and models often write it for null. */
function mayMeanNull(
  root: Shape,
  { aligned, value }: { aligned: unknown; value: unknown },
  path: Path,
): boolean {
  // A whole reply may be prose, which has no quotes to remove. A schema may make null of the word itself.
  if (path.length === 0 || valueAt(value, path) === null) return false;
  const shape = shapeAt(root, aligned, path);
  // A field for any JSON says nothing of null in particular.
  if (!shape || shape.open || (shape.objects.length > 0 && shape.lists.length > 0)) return false;
  return shape.values.has(null) && !shape.values.has("null");
}

/** Many accepted values take this walk, so most strings get one look and no path. */
function findLeftovers(value: unknown): Leftover[] {
  const found: Leftover[] = [];
  const holders: Holder[] = [{ container: [value], step: 0, parent: undefined }];
  function visit(member: unknown, step: Step, parent: Holder): void {
    if (typeof member === "string") {
      const kind = (mayBePlaceholder(member) || member.includes("<")) && kindOf(member, step, parent);
      if (kind) found.push({ kind, text: member, step, parent });
    } else if (typeof member === "object" && (Array.isArray(member) || isPlainObject(member))) {
      holders.push({ container: member, step, parent });
    }
  }
  for (const holder of holders) {
    const { container } = holder;
    if (Array.isArray(container)) {
      for (let index = 0; index < container.length; index++) visit(container[index], index, holder);
      continue;
    }
    const object = container as PlainObject;
    for (const key in object) {
      if (key[0] === "<" && echoesFeedback(key)) visit(key, key, holder);
      else visit(object[key], key, holder);
    }
  }
  return found;
}

function kindOf(text: string, step: Step, parent: Holder): Leftover["kind"] | undefined {
  if (text === "null") return "quotedNull";
  if (leaksMarkup(text)) return "markup";
  const key = typeof step === "string" ? step : parent.step;
  if (echoesFeedback(text) || isSlot(text, typeof key === "string" ? key : "")) return "slot";
  const { container } = parent;
  if (Array.isArray(container))
    return step === container.length - 1 && standsForItems(container) ? "items" : undefined;
  parent.onlyDots ??= holdsOnlyDots(Object.values(container));
  return parent.onlyDots ? "slot" : undefined;
}

function pathOf(leftover: Leftover): Path {
  const path: Step[] = [];
  // The last two holders are the value and the list that the walk put around it.
  for (let at: Leftover | Holder = leftover; at.parent?.parent; at = at.parent) path.push(at.step);
  return path.reverse();
}

/** A chat template's own token, which no document holds: `</｜DSML｜parameter>`, `<|tool_call_end|>`. */
const TOKEN =
  /<\/?[|｜](?:DSML[|｜]|tool[_▁]|(?:im_end|eo[tm]_id|call|"|end▁of▁sentence)[|｜]>)|<tool_call\|>/;
/** A tag of a call written as text, which an XML document may use too. */
const TAG =
  /<(\/?)(?:\w{1,12}:)?(parameter|arg_key|arg_value|invoke|function|function_calls|tool_call)(?:(?:=| name=)[^<>\n]{1,200})?>/;
const MARKUP = new RegExp(`${TOKEN.source}|${TAG.source}`, "g");
const ARGUMENT = /^(?:parameter|arg_key|arg_value)$/;
const CLOSER_BEFORE = /<\/([\w-]{1,60})>\s*$/;
const TAG_OR_END = /^\s*(?:<|$)/;

/**
 * Whether a server's parser ran past the end of an argument, and left the call's tags in this string.
 * Markup that pairs up is a document, and a tag between words is being talked about.
 */
function leaksMarkup(text: string): boolean {
  if (!text.includes("<")) return false;
  const opened = new Set<string>();
  let firstArgument: RegExpExecArray | undefined;
  for (const match of text.matchAll(MARKUP)) {
    const [tag, slash, name] = match;
    if (tag.length === text.length) return false;
    const before = text.charAt(match.index - 1);
    const after = text.slice(match.index + tag.length, match.index + tag.length + 200);
    if (before === "`" || (before === " " && !/^\s*</.test(after))) continue;
    if (name === undefined) {
      if (!/["'(]/.test(before) || !/^["')]/.test(after)) return true;
    } else if (!slash) {
      opened.add(name);
      if (ARGUMENT.test(name) && !tag.endsWith("/>")) firstArgument ??= match;
    } else if (!opened.has(name) && TAG_OR_END.test(after)) {
      // The opener may be one that `TAG` does not know, such as `<parameter id="1">`.
      if (text.lastIndexOf(`<${tag.slice(2, -1)}`, match.index) < 0) return true;
      opened.add(name);
    }
  }
  return firstArgument !== undefined && beginsNextArgument(text, firstArgument);
}

/** The argument's opener is never closed, or follows a closer that nothing opened: `…</path><parameter name="mode">`. */
function beginsNextArgument(text: string, { index, 2: name }: RegExpExecArray): boolean {
  const closed = CLOSER_BEFORE.exec(text.slice(Math.max(0, index - 200), index))?.[1];
  if (closed !== undefined && !text.includes(`<${closed}`)) return true;
  return !text.includes(`${name}>`, text.indexOf(">", index) + 1);
}
