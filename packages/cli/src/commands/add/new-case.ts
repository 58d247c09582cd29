import type { Failure } from "#core";
import type { Case } from "#tooling";
import type { ReadingOptions } from "../../read-case.js";

export interface AddOptions extends ReadingOptions {
  readonly recording?: boolean;
  readonly node?: string;
  readonly to?: string;
  readonly expect?: "pass" | "fail";
  readonly value?: { readonly json: unknown };
  readonly failure?: Failure;
  readonly id?: string;
}

export type NewCase = Case & { readonly id?: string | undefined };
