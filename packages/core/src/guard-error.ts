import { describeIssue } from "./feedback/describe-issue.js";
import { printable } from "./text/printable.js";
import type { AttemptRecord, Status } from "./types/attempt-record.js";
import type { Issue } from "./types/issue.js";

const BRAND = Symbol.for("guarded-node.error");

export type FailedStatus = Exclude<Status, "ok">;

interface Details {
  readonly node: string;
  readonly status: FailedStatus;
  readonly attempts: readonly AttemptRecord[];
  /** By default, the last attempt's. */
  readonly issues?: readonly Issue[] | undefined;
  readonly partial?: unknown;
}

/** A guarded function or node ended without an accepted value. */
export class GuardError extends Error {
  override readonly name = "GuardError";
  readonly node: string;
  readonly status: FailedStatus;
  readonly attempts: readonly AttemptRecord[];
  readonly issues: readonly Issue[];
  /** Whatever could be read of the last reply. Unchecked, so it is left out of logs and `toJSON()`. */
  declare readonly partial: unknown;

  constructor({ node, status, attempts, issues = attempts.at(-1)?.issues ?? [], partial }: Details) {
    super(describeFailure(node, status, attempts, issues));
    this.node = node;
    this.status = status;
    this.attempts = attempts;
    this.issues = issues;
    Object.defineProperties(this, { partial: { value: partial }, [BRAND]: { value: true } });
    // The message begins with the name, which the stack would otherwise say twice.
    this.stack = this.stack?.replace(/^\w*Error: /, "");
  }

  /** Holds across two installed copies of the library. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return this === GuardError ? BRAND in Object(value) : super[Symbol.hasInstance](value);
  }

  override toString(): string {
    return this.message;
  }

  toJSON(): Pick<GuardError, "name" | "message" | "node" | "status" | "attempts" | "issues"> {
    const { name, message, node, status, attempts, issues } = this;
    return { name, message, node, status, attempts, issues };
  }
}

function describeFailure(
  node: string,
  status: FailedStatus,
  attempts: readonly AttemptRecord[],
  issues: readonly Issue[],
): string {
  const tried = `${attempts.length} ${attempts.length === 1 ? "attempt" : "attempts"}`;
  const headlines: Record<FailedStatus, string> = {
    exhausted: `no valid output after ${tried}`,
    timeout: "no valid output within the time budget",
    refused: "no output, because the model refused",
    clarify: "the output needs an answer from a person",
    denied: "the output was denied",
    "invalid-input": "invalid input, so the model was not called",
  };
  const history = attempts.map(({ number, failure }) => `${number} ${failure ?? "ok"}`).join(", ");
  const details = [
    ...issues.flatMap((issue) => describeIssue(issue)),
    ...(history ? [`attempts: ${history}`] : []),
  ];
  return [`GuardError in "${printable(node)}": ${headlines[status]}`, ...details].join("\n  ");
}
