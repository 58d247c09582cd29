import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { JsonOutputParser } from "@langchain/core/output_parsers";
import { type GuardedRuntime, guardedNode } from "guarded-node";
import { defineContract, type RuleIssue } from "guarded-node/core";
import { jsonrepair } from "jsonrepair";
import type { Task } from "./tasks/task.js";
import { MAX_ATTEMPTS, type Trial } from "./trial.js";

/** One way to get a value from a model. It gives the value that it accepts, or nothing. */
export type Arm = (trial: Trial) => Promise<unknown>;

export const ARMS = {
  "parser, blind retry": (trial) =>
    retrying(trial, async () => {
      const message = await trial.model().invoke(trial.prompt());
      return new JsonOutputParser().invoke(message);
    }),

  "jsonrepair, error text": (trial) => {
    let text = "";
    return retrying(trial, async (error) => {
      const correction = error
        ? [
            new AIMessage(text),
            new HumanMessage(
              `That failed with this error:\n${error.message}\nReply with the corrected JSON alone.`,
            ),
          ]
        : [];
      ({ text } = await trial.model().invoke([...trial.prompt(), ...correction]));
      return JSON.parse(jsonrepair(/```(?:json)?([\s\S]*?)(?:```|$)/.exec(text)?.[1] ?? text));
    });
  },

  constrained: (trial) => retrying(trial, () => askConstrained(trial, trial.prompt())),

  "guarded, no retry": (trial) => guarded(trial, withFeedback(trial), { maxAttempts: 1 }),
  "guarded, feedback": (trial) => guarded(trial, withFeedback(trial)),
  "guarded, patches": (trial) => guarded(trial, withFeedback(trial), { correction: "patch" }),
  "guarded, constrained": (trial) =>
    guarded(trial, ({ messages }) => askConstrained(trial, [...trial.prompt(), ...messages])),
} satisfies Record<string, Arm>;

type Ask = (attempt: GuardedRuntime["attempt"]) => Promise<unknown>;

function withFeedback(trial: Trial): Ask {
  return ({ messages }) => trial.model().invoke([...trial.prompt(), ...messages]);
}

export async function guarded(
  { task }: Trial,
  ask: Ask,
  options: { maxAttempts?: number; correction?: "patch" } = {},
): Promise<unknown> {
  const node = guardedNode((_: object, { attempt }) => ask(attempt), {
    output: defineContract({ schema: task.schema, rules: task.rules }),
    into: "value",
    maxAttempts: MAX_ATTEMPTS,
    onFail: () => ({ value: undefined }),
    ...options,
  });
  return (await node({}, {})).value;
}

function askConstrained(trial: Trial, messages: BaseMessage[]): Promise<unknown> {
  return trial.model().withStructuredOutput(trial.task.schema, { method: "jsonSchema" }).invoke(messages);
}

async function retrying(
  trial: Trial,
  read: (lastError: Error | undefined) => Promise<unknown>,
): Promise<unknown> {
  let lastError: Error | undefined;
  for (let attempt = 1; attempt <= MAX_ATTEMPTS && !trial.outage; attempt++) {
    try {
      return await validate(await read(lastError), trial.task);
    } catch (error) {
      lastError = error as Error;
    }
  }
  return undefined;
}

/** The peers get the task's rules too, as refinements, so that every arm accepts the same values. */
function validate(value: unknown, { schema, rules = [] }: Task): Promise<unknown> {
  const options = { signal: new AbortController().signal };
  const refined = schema.superRefine(async (parsed, context) => {
    for (const rule of rules) {
      for (const { message, path = [] } of (await rule(parsed, undefined, options)) as RuleIssue[])
        context.addIssue({ code: "custom", message, path: [...path] });
    }
  });
  return refined.parseAsync(value);
}
