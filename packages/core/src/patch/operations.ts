import { isPlainObject } from "../schema/plain-object.js";

const ENVELOPE = /^(?:json_?)?patch(?:es)?$|^op(?:eration)?s$/i;

/**
 * The operations in a value that is meant as a patch, well formed or not.
 * The test is wide, since a lenient schema could take a faulty patch for the whole value.
 */
export function operationsIn(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value.some(isOperationLike) ? value : undefined;
  if (isOperationLike(value)) return [value];
  if (!isPlainObject(value)) return undefined;
  const [key, ...others] = Object.keys(value);
  return key !== undefined && others.length === 0 && ENVELOPE.test(key)
    ? operationsIn(value[key])
    : undefined;
}

function isOperationLike(value: unknown): boolean {
  return isPlainObject(value) && "path" in value && ("op" in value || "value" in value);
}
