import { describeIssue } from "../feedback/render-feedback.js";
import { printable } from "../json/text.js";
import type { ActionFailure, AttemptRecord, Status } from "../types/attempt-record.js";
import type { Issue } from "../types/verdict.js";

const BRAND = Symbol.for("guarded-node.error");

export type FailedStatus = Exclude<Status, "ok"> | ActionFailure;

interface Details {
  readonly node: string;
  readonly status: FailedStatus;
  readonly attempts: readonly AttemptRecord[];
  /** By default, the last attempt's. */
  readonly issues?: readonly Issue[] | undefined;
  readonly partial?: unknown;
  /** What the function threw, under the status `error`. */
  readonly cause?: unknown;
  readonly isAction?: boolean;
  /** For an action: whether an earlier run has begun its effect. */
  readonly hasBegunBefore?: boolean | undefined;
}

/**
 * Thrown when a guarded model, node or function ends without an accepted value, or an action is stopped.
 * `status` and `issues` say why.
 */
export class GuardError extends Error {
  /** Always `"GuardError"`, for code that cannot use `instanceof`. */
  override readonly name = "GuardError";
  /** The name of the guarded node, function or action that failed. */
  readonly node: string;
  /** How it ended, such as `"exhausted"` or `"timeout"`. Branch on this, not on the message. */
  readonly status: FailedStatus;
  /** Every attempt that was made, oldest first. Empty for an action, or when the input was invalid. */
  readonly attempts: readonly AttemptRecord[];
  /** What was wrong: the last attempt's issues, unless something else ended the visit. */
  readonly issues: readonly Issue[];
  /** Whatever could be read of the last reply. Unchecked, so it is left out of logs and `toJSON()`. */
  declare readonly partial: unknown;

  constructor({
    node,
    status,
    attempts,
    issues = attempts.at(-1)?.issues ?? [],
    partial,
    cause,
    isAction,
    hasBegunBefore,
  }: Details) {
    super(
      describeFailure(
        node,
        isAction ? `${actionHeadline(status, hasBegunBefore)} (${status})` : headline(status, attempts),
        attempts,
        issues,
      ),
      cause === undefined ? undefined : { cause },
    );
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

  /** Gives the message, which already names the error, the node and the issues. */
  override toString(): string {
    return this.message;
  }

  /** Gives the error as plain data for a log or a response, without `partial`. */
  toJSON(): Pick<GuardError, "name" | "message" | "node" | "status" | "attempts" | "issues"> {
    const { name, message, node, status, attempts, issues } = this;
    return { name, message, node, status, attempts, issues };
  }
}

function actionHeadline(status: FailedStatus, hasBegunBefore = false): string {
  if (status === "running") return "another worker has the action, and its effect may have run";
  if (status === "unknown") return "the effect may have run";
  return hasBegunBefore ? "the action did not run again" : "the action did not run";
}

function headline(status: FailedStatus, attempts: readonly AttemptRecord[]): string {
  const { length } = attempts.filter(({ recheck }) => !recheck);
  const headlines: Partial<Record<FailedStatus, string>> = {
    exhausted: `no valid output after ${length} ${length === 1 ? "attempt" : "attempts"}`,
    timeout: "no valid output within the time budget",
    refused: "no output, because the model refused",
    clarify: "the output needs an answer from a person",
    denied: "the output was denied",
    disputed: "the samples do not agree",
    incomplete: "some items of the list are not valid",
    error: "no output, because the function threw",
    "invalid-input": "invalid input, so the model was not called",
  };
  return headlines[status] ?? status;
}

const MAX_LISTED = 12;

function attemptName({ number, sample, part, recheck }: AttemptRecord): string {
  if (recheck) return "joined:";
  if (sample !== undefined) return `sample ${sample}: ${number}`;
  return part === undefined ? String(number) : `${part === 0 ? "other fields" : `part ${part}`}: ${number}`;
}

function describeFailure(
  node: string,
  summary: string,
  attempts: readonly AttemptRecord[],
  issues: readonly Issue[],
): string {
  const history = [
    ...(attempts.length > MAX_LISTED ? [`${attempts.length - MAX_LISTED} earlier`] : []),
    ...attempts.slice(-MAX_LISTED).map((attempt) => `${attemptName(attempt)} ${attempt.failure ?? "ok"}`),
  ].join(", ");
  const details = [
    ...issues.flatMap((issue) => describeIssue(issue)),
    ...(history ? [`attempts: ${history}`] : []),
  ];
  return [`GuardError in "${printable(node)}": ${summary}`, ...details].join("\n  ");
}
