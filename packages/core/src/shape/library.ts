import type { StandardSchemaV1 } from "@standard-schema/spec";
import { andThen } from "../types/maybe-promise.js";
import { type Fault, listFaults } from "../validate/fault.js";
import type { MaybePromise } from "../types/target.js";
import type { JsonSchema } from "./json-schema.js";

export type Judgement =
  { readonly value: unknown; readonly faults?: undefined } | { readonly faults: Fault[] };

/** One schema, with its library's ways hidden. */
export interface Library {
  /** Runs the schema, and so the user's refinements and transforms, once. */
  judge(value: unknown): MaybePromise<Judgement>;
  /** What the schema takes as input. It may throw if the library cannot say. */
  toJsonSchema(): JsonSchema | undefined;
  /** Its objects keep the keys that they do not name, unless told otherwise. */
  readonly keepsUnknownKeys?: boolean;
}

/** Judges through the Standard Schema interface, given a way to read the issues of its vendor. */
export function standardJudge<VendorIssue extends StandardSchemaV1.Issue>(
  schema: StandardSchemaV1,
  toFault: (issue: VendorIssue) => Fault,
): Library["judge"] {
  return (value) =>
    andThen(schema["~standard"].validate(value), (result) =>
      result.issues
        ? { faults: listFaults(result.issues as VendorIssue[], toFault) }
        : { value: result.value },
    );
}

export function toPath(steps: StandardSchemaV1.Issue["path"] = []): (string | number)[] {
  return Array.from(steps, (step) => {
    const key = typeof step === "object" ? step.key : step;
    return typeof key === "number" ? key : String(key);
  });
}
