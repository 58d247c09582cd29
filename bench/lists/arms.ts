import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { guardedNode } from "guarded-node";
import { defineContract, type ListOptions } from "guarded-node/core";
import { jsonrepair } from "jsonrepair";
import type { Document, Row, Value } from "./documents.js";

const MAX_ATTEMPTS = 3;
const MAX_CONTINUATIONS = 8;

interface State {
  readonly value?: Value;
}

/** One way to read a document. It gives the value that it accepts, or nothing. */
export type Arm = (document: Document, model: BaseChatModel) => Promise<Value | undefined>;

export const ARMS: Record<string, Arm> = {
  retry: (document, model) => guarded(document, model),
  continue: (document, model) => continuing(document, model),
  list: (document, model) =>
    guarded(document, model, { at: "rows", source: () => document.text, concurrency: 1 }),
};

function promptFor(document: Document, text = document.text): BaseMessage[] {
  return [new SystemMessage("You turn text into data."), new HumanMessage(document.prompt(text))];
}

async function guarded(
  document: Document,
  model: BaseChatModel,
  list?: ListOptions<State>,
): Promise<Value | undefined> {
  const node = guardedNode(
    (_: State, { attempt }) => model.invoke([...promptFor(document, attempt.source), ...attempt.messages]),
    {
      output: document.schema,
      into: "value",
      maxAttempts: MAX_ATTEMPTS,
      onFail: () => ({ value: undefined }),
      list,
    },
  );
  return (await node({}, {})).value;
}

/**
 * What a careful person writes by hand. It keeps the whole rows of a cut reply, shows the model what it has written,
 * names the last row, and drops rows that the model repeats.
 */
async function continuing(document: Document, model: BaseChatModel): Promise<Value | undefined> {
  const messages = promptFor(document);
  // No document has an item twice, so this arm may take any repeat for a slip.
  const rows = new Map<string, Row>();
  let fields = {};
  for (let call = 0; call <= MAX_CONTINUATIONS; call++) {
    const message = await model.invoke(messages);
    const isCut = message.response_metadata.finish_reason === "length";
    const { rows: arrived = [], ...others } = salvage(message.text, isCut);
    const before = rows.size;
    for (const row of arrived) if (!rows.has(row.item)) rows.set(row.item, row);
    fields = { ...others, ...fields, ...(!isCut && "total" in others && { total: others.total }) };
    if (!isCut) {
      const verdict = await defineContract({ schema: document.schema }).check(
        JSON.stringify({ ...fields, rows: [...rows.values()] }),
      );
      return verdict.ok ? verdict.value : undefined;
    }
    if (rows.size === before && call > 1) return undefined;
    const last = JSON.stringify([...rows.values()].at(-1));
    messages.push(
      message,
      new HumanMessage(
        `That was cut off. The last whole row was ${last}. Continue: reply with JSON of the same shape that holds only the rows after that one.`,
      ),
    );
  }
  return undefined;
}

/** A reply that was cut off is read up to the end of its last whole row. */
function salvage(text: string, isCut: boolean): Partial<Value> {
  try {
    const json = text.slice(
      text.search(/[{[]/),
      text.lastIndexOf(isCut ? "}" : (/[}\]](?=[^}\]]*$)/.exec(text)?.[0] ?? "")) + 1,
    );
    const value = JSON.parse(jsonrepair(json));
    return Array.isArray(value) ? { rows: value } : "item" in value ? { rows: [value] } : value;
  } catch {
    return {};
  }
}
