import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { AttemptRecord } from "#core";
import type { Question, VisitState } from "#engine";
import { writeIfHeard } from "../compat/ambient-config.js";
import type { Redacting } from "../state/redaction.js";
import { CheckedCalls } from "../tools/evaluate-turn.js";
import type { GuardEvent, GuardEventBody } from "./guard-event.js";

type SubVisit = NonNullable<Question["subVisit"]>;

/** Who makes an attempt, as streams and tracers are told. */
export interface AttemptSource {
  readonly node: string;
  readonly item: string | undefined;
  readonly config: LangGraphRunnableConfig;
  readonly definition: Redacting;
  /** It is a call of a guarded model, whose trace keeps the shape of the bare model's: no run for each attempt. */
  readonly isModelCall?: boolean;
}

/** One attempt's events, in the `custom` stream and in `streamEvents`. Making it announces the start. */
export class AttemptStream {
  /** New for each call, so that tokens before a transport error are not taken for the rerun's. */
  readonly id = crypto.randomUUID();
  readonly isHeard: boolean;
  readonly #source: AttemptSource;
  readonly #about: Pick<GuardEvent, "number" | "sample" | "part">;
  readonly #span: SubVisit["span"];
  readonly #isWhole: boolean;
  readonly #isWritten: boolean;
  /** Present when a handler takes custom events. */
  readonly #dispatch: ((event: GuardEvent) => void) | undefined;
  #hasEnded = false;

  constructor(source: AttemptSource, { attempt, correction, subVisit }: Question) {
    this.#source = source;
    const { sample, part, span } = subVisit ?? {};
    this.#about = {
      number: attempt.number,
      ...(sample !== undefined && { sample }),
      ...(part !== undefined && { part }),
    };
    this.#span = span;
    this.#isWhole = correction.asksForWholeValue;
    const start = this.#event({ type: "guard:start" });
    this.#isWritten = source.config.writer !== undefined && writeIfHeard(source.config, start);
    this.#dispatch = dispatcherOf(source.config.callbacks);
    this.#dispatch?.(start);
    this.isHeard = this.#isWritten || this.#dispatch !== undefined;
  }

  partial(value: unknown): void {
    // Changes to a value are not the value that a UI expects.
    if (this.#isWhole) this.#write({ type: "guard:partial", value });
  }

  /** With no `visitState`, the function threw. With no record, there was no verdict. */
  end(visitState?: VisitState<unknown>, record?: AttemptRecord): void {
    if (visitState?.status === "ok") {
      const { value } = visitState;
      // A guard further out may yet refuse a model's calls, so they are shown in its message alone.
      const isHeldBack = this.#source.isModelCall && value instanceof CheckedCalls;
      if (!this.isOfSeveral) this.#write({ type: "guard:accepted", value: isHeldBack ? undefined : value });
      if (this.#span) this.#write({ type: "guard:part", items: value as unknown[], ...this.#span });
    } else {
      const issues =
        record?.issues ?? (visitState && "issues" in visitState ? visitState.issues : undefined) ?? [];
      const failure = record?.failure;
      this.#write({
        type: "guard:rejected",
        ...(failure && { failure }),
        issues,
        status: visitState?.status ?? "error",
      });
    }
    // A call that ignores its signal may go on streaming.
    this.#hasEnded = true;
  }

  /** Then its verdict is not the visit's, and `announce` tells that. */
  get isOfSeveral(): boolean {
    return this.#about.sample !== undefined || this.#about.part !== undefined;
  }

  /** What has become of an attempt that has ended. A joined list is no one piece's. */
  announce(body: GuardEventBody): void {
    const { part: _part, ...event } = this.#event(body);
    this.#send(event);
  }

  #write(body: GuardEventBody): void {
    if (this.isHeard && !this.#hasEnded) this.#send(this.#event(body));
  }

  #send(event: GuardEvent): void {
    if (this.#isWritten) this.#source.config.writer?.(event);
    this.#dispatch?.(event);
  }

  #event(body: GuardEventBody): GuardEvent {
    const { node, item } = this.#source;
    return Object.assign({}, body, {
      attemptId: this.id,
      node,
      ...(item !== undefined && { item }),
      ...this.#about,
    });
  }
}

/** As `dispatchCustomEvent`, under the run that the attempt is made in. */
function dispatcherOf(callbacks: Callbacks | undefined): ((event: GuardEvent) => void) | undefined {
  if (!callbacks || Array.isArray(callbacks)) return undefined;
  const runId = callbacks.getParentRunId();
  if (runId === undefined || !callbacks.handlers.some((handler) => handler.handleCustomEvent !== undefined))
    return undefined;
  // LangChain has logged a handler's error by the time that it throws it.
  return (event) => void callbacks.handleCustomEvent?.(event.type, event, runId).catch(() => {});
}
