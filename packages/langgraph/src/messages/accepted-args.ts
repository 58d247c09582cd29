import type { ToolCall } from "@langchain/core/messages";
import type { Issue } from "#core";
import { canonicalJson, isPlainObject, type Terms, toJson } from "#engine";

export interface AcceptedVerdict<T> {
  readonly value: T;
  readonly warnings: readonly Issue[];
  /** What the schema was given. */
  readonly aligned?: unknown;
}

/**
 * The arguments to store for an accepted call. Its tool may parse them with the contract's schema, or not.
 * They hold the schema's output wherever parsing that again changes nothing, as with a cap or a trim,
 * so either tool gets the accepted value. Otherwise they are the schema's input, to be transformed once.
 */
export async function acceptedArgs<T>(
  { value, aligned, warnings }: AcceptedVerdict<T>,
  { target, rules }: Pick<Terms<T>, "target" | "rules">,
): Promise<ToolCall["args"]> {
  const input = asJson(aligned);
  for (const { code, path } of warnings) if (code === "unknown-key") removeAt(input, path);
  const output = asJson(overlay(input, value, rules.length > 0));
  if (canonicalJson(output) === canonicalJson(input)) return input;
  try {
    const again = await target.validate(asJson(output));
    return again.ok && canonicalJson(again.value) === canonicalJson(value) ? output : input;
  } catch {
    // A transform need not be able to take its own output.
    return input;
  }
}

function asJson(value: unknown): ToolCall["args"] {
  return JSON.parse(toJson(value)) as ToolCall["args"];
}

function removeAt(value: unknown, [step, ...rest]: Issue["path"]): void {
  if (step === undefined || typeof value !== "object" || !value || !Object.hasOwn(value, step)) return;
  if (rest.length === 0) Reflect.deleteProperty(value, step);
  else removeAt(Reflect.get(value, step), rest);
}

/** The output, but for parts whose type a transform has changed. Defaults matter only if a rule has seen them. */
function overlay(input: unknown, output: unknown, withDefaults: boolean): unknown {
  if (input === undefined) return output;
  if (Array.isArray(input) && Array.isArray(output)) {
    if (input.length !== output.length) return output;
    return output.map((item, index) => overlay(input[index], item, withDefaults));
  }
  if (isPlainObject(input) && isPlainObject(output)) {
    const keys = Object.keys(output).filter((key) => withDefaults || Object.hasOwn(input, key));
    return Object.fromEntries(keys.map((key) => [key, overlay(input[key], output[key], withDefaults)]));
  }
  return typeof input === typeof output && typeof input !== "object" ? output : input;
}
