import { z } from "zod";
import { guarded } from "./arms.js";
import type { ReplyStore } from "./reply-store.js";
import { isRight } from "./tasks/index.js";
import type { Task } from "./tasks/task.js";
import { Trial } from "./trial.js";

const WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const ROWS = Array.from({ length: 200 }, (_, index) => ({ qty: (index % WORDS.length) + 1 }));

const TASK: Task = {
  id: "long-patch",
  family: "long",
  template: "long-patch",
  set: "development",
  question: "List the quantities.",
  schema: z.object({ rows: z.array(z.object({ qty: z.number() })) }),
  answer: { rows: ROWS },
  maxTokens: 80,
};

/** What a model writes to correct one field of 200 items. The faulty reply is made here: a small model could not write it. */
export async function measureLongPatch(model: string, store: ReplyStore): Promise<string> {
  const faulty = JSON.stringify({
    rows: ROWS.map(({ qty }, index) => ({ qty: index === 137 ? WORDS[qty - 1] : qty })),
  });
  const trial = new Trial(TASK, "long patch", 1, model, store);
  const value = await guarded(
    trial,
    async ({ isRetry, messages }) =>
      isRetry ? trial.model().invoke([...trial.prompt(), ...messages]) : faulty,
    { correction: "patch", maxAttempts: 2 },
  );
  const written = trial.replies[0]?.text.length;
  return `One bad field in 200 items: the correction is ${isRight(value, TASK) ? "right" : "not right"}, in ${written} characters, where a rewrite takes ${JSON.stringify(TASK.answer).length}.`;
}
