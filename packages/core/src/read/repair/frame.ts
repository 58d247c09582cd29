import type { Path } from "../../types/verdict.js";
import type { Cursor } from "./cursor.js";
import { CLOSE_BRACE, type Closer } from "./marks.js";
import { sameValue } from "./same-value.js";

/** What a container has just had. A `word` is a string without quotes. */
export type LastRead = "opener" | "comma" | "value" | "word";

/** An object or list that is being read. */
export interface Frame {
  readonly closer: Closer;
  readonly content: unknown[] | Record<string, unknown>;
  readonly parent: Frame | undefined;
  readonly depth: number;
  /** Its key or index in the parent. */
  readonly place: string | number;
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
  const place = parent ? nextPlace(parent) : 0;
  const replaces = parent && put(parent, content);
  return {
    closer,
    content,
    parent,
    depth: (parent?.depth ?? 0) + 1,
    place,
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
  const path = [nextPlace(frame)];
  for (let step = frame; step.parent; step = step.parent) path.push(step.place);
  return path.reverse();
}

function nextPlace({ content, key }: Frame): string | number {
  return Array.isArray(content) ? content.length : key;
}
