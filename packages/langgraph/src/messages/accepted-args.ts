import type { ToolCall } from "@langchain/core/messages";
import type { Issue } from "#core";
import {
  canonicalJson,
  type CompiledContract,
  isPlainObject,
  type Path,
  type SchemaResult,
  toJson,
  valueAt,
} from "#engine";

type Args = ToolCall["args"];

export interface AcceptedVerdict<T> {
  readonly value: T;
  readonly warnings: readonly Issue[];
  /** What the schema was given. */
  readonly aligned?: unknown;
}

/**
 * The arguments to store for an accepted call. Its tool may parse them with the contract's schema, or not.
 * A field holds the schema's output if parsing that again changes nothing, as with a cap or a trim,
 * so either tool gets the accepted value. Any other field holds the schema's input, to be transformed once.
 */
export async function acceptedArgs<T>(
  { value, aligned, warnings }: AcceptedVerdict<T>,
  { target, rules }: Pick<CompiledContract<T>, "target" | "rules">,
): Promise<Args> {
  const dropped = warnings.flatMap(({ code, path }) => (code === "unknown-key" ? [path] : []));
  const input = copyAt(dropped, undefined, aligned);
  // A default matters only if a rule has seen it.
  let changed = changedPaths(input, value, (key) => rules.length > 0 && target.namesKey(key));
  // First all the changes, then those that held.
  for (let pass = 0; pass < 2 && changed.length > 0; pass++) {
    let again: SchemaResult<T>;
    try {
      again = await target.validate(copyAt(changed, value, input));
    } catch {
      // A transform need not be able to take its own output.
      break;
    }
    if (again.ok && isSame(again.value, value)) return copyAt(changed, value, input);
    changed = changed.filter((path) =>
      again.ok
        ? isSame(valueAt(again.value, path), valueAt(value, path))
        : !again.issues.some((issue) => path.every((step, depth) => issue.path[depth] === step)),
    );
  }
  return input;
}

/** Where the output says something else than the input. A date for its text, or 5 for "5", says the same. */
function changedPaths(input: unknown, output: unknown, mayAdd: (key: string) => boolean): Path[] {
  if (input === output) return [];
  const under = (step: string | number): Path[] =>
    changedPaths(valueAt(input, [step]), valueAt(output, [step]), mayAdd).map((path) => [step, ...path]);
  if (Array.isArray(input) && Array.isArray(output))
    return input.length === output.length ? [...input.keys()].flatMap(under) : [[]];
  if (isPlainObject(input) && isPlainObject(output)) {
    const added = Object.keys(output).filter((key) => !Object.hasOwn(input, key) && mayAdd(key));
    return [...Object.keys(input), ...added].flatMap(under);
  }
  if (input === undefined || output === undefined) return [[]];
  const unquoted = (leaf: unknown): string => (typeof leaf === "string" ? leaf : toJson(leaf));
  return Object(output) === output || unquoted(input) === unquoted(output) ? [] : [[]];
}

/** `onto` as JSON, with what `from` holds or lacks at these paths. */
function copyAt(paths: readonly Path[], from: unknown, onto: unknown): Args {
  const copy = JSON.parse(toJson(onto)) as Args;
  for (const path of paths) {
    const [parent, step] = [valueAt(copy, path.slice(0, -1)), path.at(-1)];
    if (step !== undefined && Object(parent) === parent)
      Reflect.set(parent as object, step, valueAt(from, path));
  }
  return paths.length > 0 ? (JSON.parse(toJson(copy)) as Args) : copy;
}

function isSame(one: unknown, other: unknown): boolean {
  return canonicalJson(one) === canonicalJson(other);
}
