// Replays published answers through the loop: npm run score:agreement -- FOLDER
// The folder has answers.jsonl, models.json, and a README.md whose tables the counts must equal.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type AgreeOptions, guard } from "../packages/core/src/index.js";

interface Question {
  readonly id: string;
  readonly truth: string;
  /** By model. `null` is a reply that could not be read. */
  readonly answers: Readonly<Record<string, string | null>>;
}

const Answer = z.object({ answer: z.string() });
type Answer = z.infer<typeof Answer>;

/** By the name of its row in the tables. */
const PLANS: Readonly<Record<string, AgreeOptions<Answer>>> = {
  "first two agree": { needed: 2, of: 2 },
  "2 of 3": { needed: 2, of: 3 },
};

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that has answers.jsonl.");
const linesOf = (file: string): string[] => readFileSync(join(folder, file), "utf8").trim().split(/\r?\n/);
const questions = linesOf("answers.jsonl").map((line): Question => JSON.parse(line));
const triples: Record<string, string[]> = JSON.parse(linesOf("models.json").join("")).triples;
const rows = linesOf("README.md").map((line) =>
  line
    .split("|")
    .slice(1, -1)
    .map((cell) => cell.trim()),
);

const table: Record<string, Record<string, string | number>> = {};
for (const task of new Set(questions.map(({ id }) => id.split("/")[0] as string))) {
  const asked = questions.filter(({ id }) => id.startsWith(`${task}/`));
  for (const [group, models] of Object.entries(triples)) {
    for (const [name, plan] of Object.entries(PLANS)) {
      const counts = await replay(task, asked, models, plan);
      // A tenth of a percent is less than one question, so equal shares are equal counts.
      const shares = [counts.right, counts.wrong, counts.withheld].map((n) =>
        ((100 * n) / asked.length).toFixed(1),
      );
      const found = `${shares.join("/")} (${(counts.calls / asked.length).toFixed(2)})`;
      const expected = published(task, name, group);
      if (found !== expected) process.exitCode = 1;
      const result = found === expected ? "pass" : `FAIL: not ${expected}`;
      table[`${task}, ${group}, ${name}`] = { ...counts, "%, and calls each": found, result };
    }
  }
}
console.table(table);

async function replay(
  task: string,
  asked: readonly Question[],
  models: readonly string[],
  plan: AgreeOptions<Answer>,
): Promise<Record<"right" | "wrong" | "withheld" | "calls", number>> {
  const counts = { right: 0, wrong: 0, withheld: 0, calls: 0 };
  const ask = guard(
    ({ answers }: Question, { attempt }) => {
      counts.calls++;
      const answer = answers[models[attempt.sample - 1] as string];
      return answer === null ? "" : JSON.stringify({ answer });
    },
    // Each model answered once, so there is nothing to replay for a retry.
    { output: Answer, maxAttempts: 1, agree: { ...plan, on: ({ answer }) => meaningOf(answer, task) } },
  );
  for (const question of asked) {
    const { value } = await ask.safe(question);
    if (!value) counts.withheld++;
    else counts[meaningOf(value.answer, task) === meaningOf(question.truth, task) ? "right" : "wrong"]++;
  }
  return counts;
}

/** A number counts by its value. Only in a word problem may commas group its digits: elsewhere they make a tuple. */
function meaningOf(answer: string, task: string): string | number {
  const text = answer.trim();
  const digits = task === "gsm" ? text.replace(/,(\d{3})\b/g, "$1") : text;
  return /^-?\d+(\.\d+)?$/.test(digits) ? Number(digits) : text;
}

/** A cell of the task's table. A row whose calls are fixed has them in its name. */
function published(task: string, name: string, group: string): string {
  const start = rows.findIndex(([first]) => first === task);
  const row = rows.slice(start).find(([first]) => first?.startsWith(name));
  const cell = row?.[rows[start]?.indexOf(group) ?? -1];
  if (!cell) throw new Error(`README.md has no figure for ${task}, ${group}, ${name}.`);
  const calls = /\((\d)\)$/.exec(row[0] ?? "")?.[1];
  return calls ? `${cell} (${calls}.00)` : cell;
}
