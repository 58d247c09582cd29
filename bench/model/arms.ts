import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { guardedModel } from "guarded-node";
import { type Contract, defineContract, foundIn } from "guarded-node/core";
import { jsonrepair } from "jsonrepair";
import { z } from "zod";
import { comparable } from "./score.js";
import type { Task } from "./tasks.js";
import type { Trial } from "./trial.js";

const MAX_ATTEMPTS = 3;

/** One way to get a value from the model at that index. It gives the value that it accepts, or nothing. */
export type Arm = (trial: Trial, index: number) => Promise<unknown>;

export const ARMS = {
  withStructuredOutput: blindRetries,
  "hand-written loop": handWritten,
  guardedModel: (trial, index) => guarded(trial, index, trial.task.output),
  "with foundIn": (trial, index) => guarded(trial, index, groundedContract(trial.task)),
} satisfies Record<string, Arm>;

/** Asks both models. */
export const agreement: Arm = (trial) =>
  guarded(trial, 0, trial.task.output, {
    with: [trial.model(1)],
    on: (value: unknown) => comparable(value, trial.task.match),
  });

export function groundedContract(task: Task): Contract<unknown> {
  const rules = task.foundIn.map((field) => foundIn(field, () => task.text));
  return defineContract({ schema: task.output, rules });
}

async function blindRetries(trial: Trial, index: number): Promise<unknown> {
  const model = trial.model(index).withStructuredOutput(trial.task.output, { method: trial.method });
  for (let attempt = 1; attempt <= MAX_ATTEMPTS && !trial.outage; attempt++) {
    const value = await model.invoke(trial.prompt).catch(() => undefined);
    if (value) return value;
  }
  return undefined;
}

async function handWritten(trial: Trial, index: number): Promise<unknown> {
  const model = trial.model(index);
  const messages = trial.prompt;
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const { text, response_metadata } = await model.invoke(messages);
    try {
      if (response_metadata.finish_reason === "length") throw new Error("The reply was cut off.");
      const unfenced = /```(?:json)?([\s\S]*?)```/.exec(text)?.[1] ?? text;
      return trial.task.output.parse(JSON.parse(jsonrepair(/\{[\s\S]*\}/.exec(unfenced)?.[0] ?? unfenced)));
    } catch (error) {
      const fault = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
      messages.push(
        new AIMessage(text),
        new HumanMessage(`That reply is not valid:\n${fault}\nReply with only the corrected JSON object.`),
      );
    }
  }
  return undefined;
}

async function guarded(trial: Trial, index: number, output: object, agree?: object): Promise<unknown> {
  const result = await guardedModel(trial.model(index), { maxAttempts: MAX_ATTEMPTS })
    .withStructuredOutput(output, { method: trial.method, agree })
    .safe(trial.prompt);
  return result.status === "ok" ? result.value : undefined;
}
