// Other prompts and other feedback, tried on the development tasks. Each differs from a guarded arm in one thing.
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import type { GuardedRuntime } from "guarded-node";
import { type Issue, parseJson } from "guarded-node/core";
import { z } from "zod";
import { ARMS, type Arm, guarded } from "./arms.js";

type Attempt = GuardedRuntime["attempt"];

const retryingWith =
  (correct: (attempt: Attempt, prompt: BaseMessage[]) => BaseMessage[] | undefined): Arm =>
  (trial) =>
    guarded(trial, (attempt) => {
      const prompt = trial.prompt();
      return trial
        .model()
        .invoke((attempt.isRetry && correct(attempt, prompt)) || [...prompt, ...attempt.messages]);
    });

export const EXPERIMENTS = {
  "guarded, no retry": ARMS["guarded, no retry"],
  "JSON Schema for instructions, no retry": (trial) => {
    const schema = JSON.stringify({ ...z.toJSONSchema(trial.task.schema), $schema: undefined });
    const prompt = trial.prompt(`Reply with JSON alone, which fits this JSON Schema:\n${schema}`);
    return guarded(trial, () => trial.model().invoke(prompt), { maxAttempts: 1 });
  },

  "guarded, feedback": ARMS["guarded, feedback"],
  "guarded, patches": ARMS["guarded, patches"],

  "no feedback": retryingWith((_, prompt) => prompt),

  "feedback without the reply": retryingWith(({ feedback }, prompt) => [
    ...prompt,
    new HumanMessage(feedback),
  ]),

  "marks in the reply": retryingWith((attempt, prompt) => {
    const { messages, issues } = attempt;
    const read = parseJson(messages[0]?.text ?? "");
    if (!read.ok || issues.some(({ line }) => line !== undefined)) return undefined;
    const request = `Your last reply has faults, marked here:\n${marked(read.value, issues)}\nReply with the corrected JSON alone.`;
    return withFeedback(prompt, attempt, request);
  }),

  "on a repeat, say so": retryingWith((attempt, prompt) =>
    isRepeat(attempt)
      ? withFeedback(
          prompt,
          attempt,
          `You have made the same mistake again. Do not copy your last reply.\n${attempt.feedback}`,
        )
      : undefined,
  ),

  "on a repeat, leave the reply out": retryingWith((attempt, prompt) =>
    isRepeat(attempt) ? [...prompt, new HumanMessage(attempt.feedback)] : undefined,
  ),

  "after a cut, the reply as written": retryingWith(({ history, feedback }, prompt) => {
    const last = history.at(-1);
    return last?.failure === "truncated"
      ? [...prompt, new AIMessage(last.reply.trim()), new HumanMessage(feedback)]
      : undefined;
  }),
} satisfies Record<string, Arm>;

function withFeedback(prompt: BaseMessage[], { messages }: Attempt, feedback: string): BaseMessage[] {
  return [...prompt, ...messages.slice(0, 1), new HumanMessage(feedback)];
}

function isRepeat({ history, issues }: Attempt): boolean {
  const faultOf = ({ code, path }: Issue): string => JSON.stringify([code, path]);
  const earlier = history.at(-2)?.issues.map(faultOf) ?? [];
  return issues.some((issue) => earlier.includes(faultOf(issue)));
}

/** The value as JSON, with a comment at each place that has an issue, or at the nearest place that exists. */
function marked(value: unknown, issues: readonly Issue[]): string {
  const isContainer = typeof value === "object" && value !== null;
  const isBelow = ({ path: [step] }: Issue): boolean =>
    isContainer && step !== undefined && Object.hasOwn(value, step);
  const marks = issues
    .filter((issue) => !isBelow(issue))
    .map(({ path, message }) => ` /* ${[...path, message].join(": ")} */`);
  if (!isContainer) return JSON.stringify(value) + marks.join("");
  const members = Object.entries(value).map(([key, member]) => {
    const below = issues
      .filter(({ path }) => path.length > 0 && String(path[0]) === key)
      .map((issue) => ({ ...issue, path: issue.path.slice(1) }));
    return (Array.isArray(value) ? "" : `${JSON.stringify(key)}:`) + marked(member, below);
  });
  return (Array.isArray(value) ? `[${members.join()}]` : `{${members.join()}}`) + marks.join("");
}
