import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { JsonSchema } from "../shape/json-schema.js";
import { andThen, type MaybePromise } from "../types/maybe-promise.js";
import type { Path } from "../types/verdict.js";
import { Shortlist, type Steps } from "./shortlist.js";

export interface Bound {
  readonly kind: "bound";
  readonly side: "min" | "max" | "exact";
  /** On the length of a string or a list, else on the value. */
  readonly limit: unknown;
  readonly exclusive?: boolean;
}

export interface ValueMismatch {
  /** The wrong type, a value outside an enum, or no value at all. */
  readonly kind: "mismatch";
  readonly type?: string;
  readonly options?: readonly unknown[];
}

export type ComplaintDetail =
  | Bound
  | ValueMismatch
  /** On demand, since all the branches of a recursive union, written out, are exponentially many. */
  | { readonly kind: "union"; readonly branches: () => readonly (readonly Complaint[])[] }
  | { readonly kind: "format"; readonly format: string; readonly operand?: unknown }
  | { readonly kind: "multiple"; readonly divisor: unknown }
  | { readonly kind: "unknown-key" }
  /** Stands for the complaints that are only counted. */
  | { readonly kind: "more"; readonly count: number }
  | { readonly kind: "other"; readonly expected?: string };

/** What a library found wrong, in no library's terms and not yet in words. */
export type Complaint = ComplaintDetail & {
  readonly path: Path;
  /** Only if the user wrote it. */
  readonly message?: string;
  /** What the check saw, if the library says. After a transform it is not what the reply holds. */
  readonly input?: unknown;
  /** It is the key of a record that is wrong, not what the key holds. */
  readonly ofKey?: boolean;
};

/** Complaints for the shortlist of a library's issues, and one that counts the rest. */
export function listComplaints<Found extends { readonly path?: Steps | undefined }>(
  found: Iterable<Found>,
  toComplaints: (found: Found) => Complaint | Complaint[],
): Complaint[] {
  const shortlist = new Shortlist();
  const listed: Found[] = [];
  for (const each of found) if (shortlist.admit(each.path)) listed.push(each);
  const complaints = listed.flatMap((each) => toComplaints(each));
  if (shortlist.unlisted > 0) complaints.push({ kind: "more", path: [], count: shortlist.unlisted });
  return complaints;
}

export type Judgement =
  { readonly value: unknown; readonly complaints?: undefined } | { readonly complaints: Complaint[] };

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
  toComplaint: (issue: VendorIssue) => Complaint,
): Library["judge"] {
  return (value) =>
    andThen(schema["~standard"].validate(value), (result) =>
      result.issues
        ? { complaints: listComplaints(result.issues as VendorIssue[], toComplaint) }
        : { value: result.value },
    );
}

export function toPath(steps: StandardSchemaV1.Issue["path"] = []): (string | number)[] {
  return Array.from(steps, (step) => {
    const key = typeof step === "object" ? step.key : step;
    return typeof key === "number" ? key : String(key);
  });
}
