import type { Issue } from "#core";
import { type SchemaResult, isPlainObject, once, type CompiledContract } from "#engine";
import { findLiveShapes } from "../state/find-live-shapes.js";

/** Adds to the schema what a value must be to enter a graph's state. */
export function vetOutput<T>(contract: CompiledContract<T>, isUpdate: boolean): CompiledContract<T> {
  const { target } = contract;
  const allowsArgs = once(() => target.namesKey("args"));
  // In the reply too, not only in the value: what the schema drops is still in the model's message.
  const findIn = (value: unknown): Issue[] | undefined => {
    const issues = findLiveShapes(value, allowsArgs());
    return issues.length > 0 ? issues : undefined;
  };
  const vet = (fit: SchemaResult<T>): SchemaResult<T> => {
    const narrowed = isUpdate && fit.ok ? keepNamedKeys(fit, contract) : fit;
    const issues = narrowed.ok ? (findIn(fit.aligned) ?? findIn(narrowed.value) ?? []) : [];
    return issues.length > 0 ? { ok: false, issues, repairs: fit.repairs, aligned: fit.aligned } : narrowed;
  };
  return {
    ...contract,
    target: Object.create(target, {
      fit: {
        value: (...args: Parameters<typeof target.fit>) => {
          const fit = target.fit(...args);
          return fit instanceof Promise ? fit.then(vet) : vet(fit);
        },
      },
    }),
  };
}

/** A loose schema lets any key through, and in an update each key is a channel. */
function keepNamedKeys<T>(
  fit: SchemaResult<T> & { ok: true },
  { target, unknownKeys }: CompiledContract<T>,
): SchemaResult<T> {
  const { value, aligned, repairs } = fit;
  const named = target.keys;
  if (!isPlainObject(value) || !named?.size) {
    throw new TypeError(
      "Without `into` the value is the state update, so the output schema must be an object that names its keys. " +
        "Give `into`: a state key, or a function that returns the update.",
    );
  }
  // A key that a transform has added is the application's.
  const unnamed = new Set(
    Object.keys(value).filter((key) => !named.has(key) && Object.hasOwn(Object(aligned), key)),
  );
  if (unnamed.size === 0) return fit;
  const issues = Array.from(
    unnamed,
    (key): Issue => ({ code: "unknown-key", path: [key], message: "unknown key" }),
  );
  if (unknownKeys === "reject") return { ok: false, issues, repairs, aligned };
  const kept = Object.fromEntries(Object.entries(value).filter(([key]) => !unnamed.has(key)));
  return { ...fit, value: kept as T, warnings: [...fit.warnings, ...issues] };
}
