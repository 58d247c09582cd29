import { formatPath, fromPointer, isPlainObject, toPointer } from "../json/paths.js";
import { canonicalJson, PLACEHOLDER, toJson } from "../json/text.js";
import { classifyDepth } from "../read/classify.js";
import { SpelledNumber } from "../types/target.js";
import type { Path } from "../types/verdict.js";
import { showValue } from "../validate/phrases.js";

const INDEX = /^(?:0|[1-9]\d*)$/;
/** One operation can move every item of a list, so without a limit the cost would be quadratic. */
const MAX_OPERATIONS = 1000;

interface PatchOptions {
  /** The pointers of fields that were reported missing. There, `replace` can only mean `add`. */
  readonly missing: ReadonlySet<string>;
  /** How many characters `copy` may add. Each copy can double the value. */
  readonly maxCopied: number;
  readonly maxDepth: number;
  /** Whether the item that stood at this path before the patch may be removed. By default any may. */
  readonly mayRemove?: (path: Path) => boolean;
}

/** Why a patch cannot be applied. */
export class BadPatch extends Error {}

/**
 * Applies a JSON Patch (RFC 6902) to the value in `json`, or throws `BadPatch`.
 * Written here because the libraries skip or guess at a place that does not exist, and flatten a `SpelledNumber`.
 */
export function applyPatch(json: string, operations: readonly unknown[], options: PatchOptions): unknown {
  if (operations.length > MAX_OPERATIONS) throw new BadPatch(`it has more than ${MAX_OPERATIONS} operations`);
  const document = new PatchedDocument(JSON.parse(json), options);
  for (const operation of operations) document.apply(operation);
  return document.value;
}

class PatchedDocument {
  /** Held under a key, so that the whole value is a place like any other. */
  private readonly holder: { root: unknown };
  private copied = 0;
  /** For each list of the first value, the paths that its items had there. An added item has none. */
  private readonly origins = new Map<unknown, (Path | undefined)[]>();

  constructor(
    value: unknown,
    private readonly options: PatchOptions,
  ) {
    this.holder = { root: value };
    if (options.mayRemove) this.noteOrigins(value, []);
  }

  private noteOrigins(value: unknown, path: Path): void {
    if (Array.isArray(value)) {
      this.origins.set(
        value,
        value.map((_, index) => [...path, index]),
      );
      value.forEach((item, index) => this.noteOrigins(item, [...path, index]));
    } else if (isPlainObject(value)) {
      for (const [key, member] of Object.entries(value)) this.noteOrigins(member, [...path, key]);
    }
  }

  get value(): unknown {
    return this.get([]);
  }

  apply(operation: unknown): void {
    if (!isPlainObject(operation)) throw new BadPatch(`${showValue(operation)} is not an operation`);
    const path = stepsOf(operation, "path");
    if (path.length > this.options.maxDepth) throw new BadPatch("it nests past the depth limit");
    switch (operation.op) {
      case "add":
        return this.add(path, valueOf(operation));
      case "replace":
        return this.replace(path, valueOf(operation));
      case "remove":
        this.expectRemovable(path);
        return this.remove(path);
      case "move":
        return this.move(stepsOf(operation, "from"), path);
      case "copy":
        return this.add(path, this.copyOf(stepsOf(operation, "from")));
      case "test":
        if (comparable(this.getShallow(path)) === comparable(valueOf(operation))) return;
        throw new BadPatch(`the test of ${show(path)} fails`);
      default:
        throw new BadPatch(
          `expected "op" to be "add", "replace" or "remove", received ${showValue(operation.op)}`,
        );
    }
  }

  private get(path: readonly string[]): unknown {
    let value: unknown = this.holder;
    for (const step of ["root", ...path]) {
      const isPlace = Array.isArray(value) ? INDEX.test(step) : isPlainObject(value);
      if (!isPlace || !Object.hasOwn(value as object, step)) throw new BadPatch(`there is no ${show(path)}`);
      value = (value as Record<string, unknown>)[step];
    }
    return value;
  }

  private parentOf(path: readonly string[]): [parent: unknown, key: string] {
    const key = path.at(-1);
    return key === undefined ? [this.holder, "root"] : [this.get(path.slice(0, -1)), key];
  }

  private add(path: readonly string[], value: unknown): void {
    const [parent, key] = this.parentOf(path);
    if (isPlainObject(parent)) return setOwn(parent, key, value);
    const fits = Array.isArray(parent) && (key === "-" || (INDEX.test(key) && Number(key) <= parent.length));
    if (!fits) throw new BadPatch(`nothing can be added at ${show(path)}`);
    const index = key === "-" ? parent.length : Number(key);
    parent.splice(index, 0, value);
    this.origins.get(parent)?.splice(index, 0, undefined);
  }

  private replace(path: readonly string[], value: unknown): void {
    const [parent, key] = this.parentOf(path);
    if (!isPlainObject(parent) || !this.options.missing.has(toPointer(path))) this.get(path);
    setOwn(parent as object, key, value);
  }

  /** Models forget that removing item 1 makes item 3 item 2, and so remove a good one. */
  private expectRemovable(path: readonly string[]): void {
    this.get(path);
    const [parent, key] = this.parentOf(path);
    const origin = this.origins.get(parent)?.[Number(key)];
    if (origin && !this.options.mayRemove?.(origin))
      throw new BadPatch(`it removes ${formatPath(origin)}, which had no issue`);
  }

  private remove(path: readonly string[]): void {
    this.get(path);
    const [parent, key] = this.parentOf(path);
    this.origins.get(parent)?.splice(Number(key), 1);
    if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else delete (parent as Record<string, unknown>)[key];
  }

  private move(from: readonly string[], path: readonly string[]): void {
    if (toPointer(path).startsWith(`${toPointer(from)}/`))
      throw new BadPatch(`${show(from)} cannot move into itself`);
    const value = this.get(from);
    this.remove(from);
    this.add(path, value);
  }

  /** Operations can nest a value without end, and copying recurses. */
  private getShallow(path: readonly string[]): unknown {
    const value = this.get(path);
    if (classifyDepth(value, this.options.maxDepth)) throw new BadPatch("it nests past the depth limit");
    return value;
  }

  private copyOf(from: readonly string[]): unknown {
    const value = this.getShallow(from);
    this.copied += toJson(value).length;
    if (this.copied > this.options.maxCopied) throw new BadPatch("its copies are past the length limit");
    return copy(value);
  }
}

function stepsOf(operation: Record<string, unknown>, field: "path" | "from"): string[] {
  const pointer = operation[field];
  if (typeof pointer === "string" && /^(?:\/|$)/.test(pointer)) return fromPointer(pointer);
  throw new BadPatch(`expected "${field}" to be a JSON Pointer, received ${showValue(pointer)}`);
}

/** A copy, since later operations may change it, and the patch may be applied again. */
function valueOf(operation: Record<string, unknown>): unknown {
  if (Object.hasOwn(operation, "value") && operation.value !== PLACEHOLDER) return copy(operation.value);
  throw new BadPatch(`the operation on ${showValue(operation.path)} has no "value"`);
}

function copy(value: unknown, leaf = (item: unknown): unknown => item): unknown {
  if (Array.isArray(value)) return value.map((item) => copy(item, leaf));
  if (!isPlainObject(value)) return leaf(value);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, copy(member, leaf)]));
}

function comparable(value: unknown): string {
  return canonicalJson(copy(value, (leaf) => (leaf instanceof SpelledNumber ? leaf.value : leaf)));
}

/** Assignment to `__proto__` would change the prototype. */
function setOwn(parent: object, key: string, value: unknown): void {
  Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
}

function show(path: readonly string[]): string {
  return path.length === 0 ? "value" : showValue(toPointer(path));
}
