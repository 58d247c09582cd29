import { sameValue } from "../../json/same-value.js";
import type { TextRepairCode } from "../../types/repair-codes.js";
import type { Target } from "../../types/target.js";
import type { Issue, Path } from "../../types/verdict.js";
import { CLOSE_BRACE, type Closer } from "../text/marks.js";
import type { Fault, FaultCode } from "./faults.js";
import { RepairLog } from "./repair-log.js";

export interface ReadOptions {
  readonly maxDepth: number;
  /** The provider reported a normal stop. */
  readonly stopped?: boolean;
  /** The value stands in a code fence, so a fence mark after it shows that it ended by itself. */
  readonly fenced?: boolean;
  /** Give a `SpelledNumber` wherever `String(number)` is not what the reply wrote. */
  readonly spelled?: boolean;
  readonly allowsUnclearEscape?: boolean | undefined;
  /** Whether the schema has a field of this name, at any depth. Absent when there is no schema. */
  readonly namesKey?: ((key: string) => boolean) | undefined;
  readonly expectedAt?: Target<unknown>["expectedAt"];
}

/** A place in the text, and what was learnt on the way to it. A reader that gives `undefined` has set `fault`. */
export class Cursor {
  readonly repairs = new RepairLog();
  readonly warnings: Issue[] = [];
  fault: Fault | undefined = undefined;
  lossy = false;
  bareWords = 0;
  mayHoldPlaceholder = false;
  /** The bare words that look like the names of variables, and where the first stood. */
  variables: { count: number; readonly first: Fault } | undefined = undefined;
  /** The last comment that was passed. */
  comment: { readonly start: number; readonly end: number } | undefined = undefined;
  /** Some string had a quote or a line break that should have been escaped. */
  leftUnescaped = false;
  /** Where a string ended at what may be the first quote of `split(",")`. */
  quotedComma: number | undefined = undefined;
  /** The string that was just read has an escape that reads two ways, which the contract allows. */
  unclearEscape = false;

  constructor(
    readonly text: string,
    public at: number,
    readonly options: ReadOptions,
  ) {}

  note(code: TextRepairCode, offset: number = this.at): void {
    this.repairs.note(code, offset);
  }

  fail(code: FaultCode, offset: number = this.at): undefined {
    this.fault ??= { code, offset };
    return undefined;
  }

  /** Whatever is missing at the very end of the text may simply not have arrived. */
  failUnlessCut(code: FaultCode): undefined {
    return this.fail(this.at >= this.text.length ? "cut-off" : code);
  }
}

/** What a container has just had. A `word` is a string without quotes. */
export type LastRead = "opener" | "comma" | "value" | "word";

/** An object or list that is being read. */
export interface Frame {
  readonly closer: Closer;
  readonly content: unknown[] | Record<string, unknown>;
  readonly parent: Frame | undefined;
  readonly depth: number;
  /** Its key or index in the parent. */
  readonly step: string | number;
  /** What an earlier use of the same key held. */
  readonly replaces: unknown;
  /** Where the member being read began, and its key. */
  memberStart: number;
  /** Whether it is a row of numbers with only spaces between them, once that has been asked. */
  isRow: boolean | undefined;
  key: string;
  /** It was opened with `{{`. */
  doubled: boolean;
}

/** Opens a container. It joins its parent at once, so that a reply that is cut still shows what had arrived. */
export function openFrame(parent: Frame | undefined, closer: Closer): Frame {
  const content = closer === CLOSE_BRACE ? {} : [];
  const step = parent ? nextStep(parent) : 0;
  const replaces = parent && put(parent, content);
  return {
    closer,
    content,
    parent,
    depth: (parent?.depth ?? 0) + 1,
    step,
    replaces,
    memberStart: 0,
    isRow: undefined,
    key: "",
    doubled: false,
  };
}

/** Adds a member, and gives the value that its key held before, if any. */
export function put({ content, key }: Frame, value: unknown): unknown {
  if (Array.isArray(content)) {
    content.push(value);
    return undefined;
  }
  if (content[key] === undefined) {
    content[key] = value;
    return undefined;
  }
  // Plain assignment to an inherited name such as `__proto__` would run its setter.
  const earlier = Object.hasOwn(content, key) ? content[key] : undefined;
  Object.defineProperty(content, key, { value, writable: true, enumerable: true, configurable: true });
  return earlier;
}

/** A key may come twice only with the same value. Lossy numbers can differ and still compare equal. */
export function checkRepeat(cursor: Cursor, frame: Frame, earlier: unknown, value: unknown): void {
  if (!cursor.lossy && sameValue(earlier, value)) return;
  cursor.fault ??= { code: "repeated-key", offset: frame.memberStart, path: pathOfNext(frame) };
}

/** The path of the member that `frame` is reading. */
export function pathOfNext(frame: Frame): Path {
  const path = [nextStep(frame)];
  for (let open = frame; open.parent; open = open.parent) path.push(open.step);
  return path.reverse();
}

function nextStep({ content, key }: Frame): string | number {
  return Array.isArray(content) ? content.length : key;
}
