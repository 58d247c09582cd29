import { Command, Send } from "@langchain/langgraph";
import { isPlainObject } from "#engine";
import { isRealCommand, writesOf } from "../compat/task.js";

export type Write = readonly [key: string, value: unknown];

/** Anything that LangGraph lets a node return, in one form. A key may be written more than once. */
export interface Writes {
  readonly writes: readonly Write[];
  /** Where to go, and in which graph. */
  readonly command?: Command | undefined;
}

/** A `Command`, a `Send`, or a list that holds a `Command`. A model's reply can be none of them. */
export function isRouting(result: unknown): boolean {
  return (
    isRealCommand(result) || result instanceof Send || (Array.isArray(result) && result.some(isRealCommand))
  );
}

export function toWrites(node: string, result: unknown): Writes {
  if (result === undefined || result === null) return { writes: [] };
  if (isPlainObject(result)) return { writes: Object.entries(result) };
  if (result instanceof Send) return { writes: [], command: new Command({ goto: result }) };
  if (isRealCommand(result)) return { writes: writesOf(result), command: result };
  if (!isRouting(result))
    throw new TypeError(`The update of "${node}" must be an object of state keys, or a Command.`);
  const parts = (result as unknown[]).map((part) => toWrites(node, part));
  return { writes: parts.flatMap(({ writes }) => writes), command: joinCommands(node, parts) };
}

export function fromWrites({ writes, command }: Writes): unknown {
  const update = Object.fromEntries(writes);
  if (!command) return update;
  const { goto, graph, resume } = command;
  // Only a list of pairs can write one key twice.
  const isRepeated = Object.keys(update).length < writes.length;
  return new Command({ goto, graph, resume, update: isRepeated ? (writes as [string, unknown][]) : update });
}

export function joinCommands(node: string, parts: readonly Pick<Writes, "command">[]): Command | undefined {
  const commands = parts.flatMap(({ command }) => command ?? []);
  if (commands.length < 2) return commands[0];
  const { graph } = commands[0] as Command;
  if (commands.some((command) => command.graph !== graph))
    throw new TypeError(`"${node}" gave Commands for different graphs. Return one Command.`);
  return new Command({ graph, goto: commands.flatMap(({ goto }) => goto ?? []) });
}
