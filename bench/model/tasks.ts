import { readFileSync } from "node:fs";
import { z } from "zod";

const Fields = z.record(z.string(), z.unknown(), "Expected a JSON object");

const Line = z.strictObject({
  id: z.string().min(1),
  ask: z.string().min(1),
  text: z.string().min(1),
  schema: Fields,
  expect: Fields,
  match: z.enum(["exact", "words"]).default("exact"),
  foundIn: z.array(z.string()).optional(),
});

export type Fields = z.infer<typeof Fields>;

export interface Task extends z.infer<typeof Line> {
  /** The part of the id before a slash. Each set also gets figures of its own. */
  readonly set: string;
  /** `schema`, as every arm gets it. */
  readonly output: z.ZodType;
  /** The fields that are copied from the text. */
  readonly foundIn: string[];
}

/** Throws one error that names each bad line, before any model is asked. */
export function readTasks(file: string): Task[] {
  const tasks = new Map<string, Task>();
  const faults: string[] = [];
  for (const [index, line] of textOf(readFileSync(file))
    .split(/\r\n?|\n/)
    .entries()) {
    if (!line.trim()) continue;
    try {
      const task = toTask(line);
      if (tasks.has(task.id)) throw new Error(`id: an earlier line has ${JSON.stringify(task.id)} too`);
      tasks.set(task.id, task);
    } catch (error) {
      faults.push(`${file}:${index + 1}: ${(error as Error).message}`);
    }
  }
  if (faults.length > 10) faults.splice(10, Infinity, `and ${faults.length - 10} more`);
  if (faults.length > 0) throw new Error(faults.join("\n"));
  if (tasks.size === 0) throw new Error(`${file} has no tasks.`);
  return [...tasks.values()];
}

/** Windows tools save UTF-16, or put a byte order mark before UTF-8. The decoder drops the mark. */
function textOf(bytes: Buffer): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("The file of tasks is not valid Unicode. Save it as UTF-8.");
  }
}

function toTask(text: string): Task {
  const json: unknown = labelled("each line must be one whole JSON object", () => JSON.parse(text));
  const line = checked(Line, json, []);
  if (line.schema.type !== "object") throw new Error('schema: its type must be "object"');
  const output = labelled("schema", () => z.fromJSONSchema(line.schema));
  checked(output, line.expect, ["expect"]);
  const fields = Object.keys(line.schema.properties ?? line.expect);
  const { foundIn = line.match === "words" ? fields : [] } = line;
  const stray = foundIn.find((field) => !fields.includes(field));
  if (stray !== undefined) throw new Error(`foundIn: the schema has no field ${JSON.stringify(stray)}`);
  return { ...line, output, foundIn, set: /^([^/]+)\//.exec(line.id)?.[1] ?? "other" };
}

function checked<T>(schema: z.ZodType<T>, value: unknown, at: string[]): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.map(
    ({ path, message }) => `${[...at, ...path].join(".") || "the line"}: ${message}`,
  );
  throw new Error(faults.join("; "));
}

function labelled<T>(label: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${label}: ${(error as Error).message}`);
  }
}
