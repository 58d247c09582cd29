import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { AttemptRecord } from "#core";
import type { Question, VisitState } from "#engine";
import { writeIfHeard } from "../compat/ambient-config.js";
import type { Redacting } from "../state/redaction.js";
import type { GuardEvent, GuardEventBody } from "./guard-event.js";

/** Who makes an attempt, as streams and tracers are told. */
export interface AttemptSource {
  readonly node: string;
  readonly item: string | undefined;
  readonly config: LangGraphRunnableConfig;
  readonly definition: Redacting;
}

/** One attempt's events in the `custom` stream. Making it announces the start. */
export class AttemptStream {
  /** New for each call, so that tokens before a transport error are not taken for the rerun's. */
  readonly id = crypto.randomUUID();
  readonly isHeard: boolean;
  readonly #source: AttemptSource;
  readonly #number: number;
  readonly #isWhole: boolean;
  #hasEnded = false;

  constructor(source: AttemptSource, { attempt, correction }: Question) {
    this.#source = source;
    this.#number = attempt.number;
    this.#isWhole = correction.asksForWholeValue;
    this.isHeard = writeIfHeard(source.config, this.#event({ type: "guard:start" }));
  }

  partial(value: unknown): void {
    // Changes to a value are not the value that a UI expects.
    if (this.#isWhole) this.#write({ type: "guard:partial", value });
  }

  /** With no `visitState`, the function threw. With no record, there was no verdict. */
  end(visitState?: VisitState<unknown>, record?: AttemptRecord): void {
    if (visitState?.status === "ok") {
      this.#write({ type: "guard:accepted", value: visitState.value });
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

  #write(body: GuardEventBody): void {
    if (this.isHeard && !this.#hasEnded) this.#source.config.writer?.(this.#event(body));
  }

  #event(body: GuardEventBody): GuardEvent {
    const { node, item } = this.#source;
    return { ...body, attemptId: this.id, node, ...(item !== undefined && { item }), number: this.#number };
  }
}
