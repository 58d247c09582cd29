export type PlainObject = Readonly<Record<string, unknown>>;

/** An object such as `JSON.parse` makes, in any realm: no list, and no instance of a class. */
export function isPlainObject(value: unknown): value is PlainObject {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** What a value itself holds at a key or an index: never `constructor` or anything else that it inherits. */
export function own(value: unknown, step: string | number): unknown {
  return typeof value === "object" && value !== null && Object.hasOwn(value, step)
    ? (value as PlainObject)[step]
    : undefined;
}

export function valueAt(value: unknown, path: readonly (string | number)[]): unknown {
  return path.reduce(own, value);
}
