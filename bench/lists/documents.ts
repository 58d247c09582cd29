import { createHash } from "node:crypto";
import { z } from "zod";

const Row = z.object({ item: z.string(), qty: z.number() });
const Rows = z.object({ rows: z.array(Row) });
const Note = z.object({ note: z.string(), rows: z.array(Row), total: z.number() });

export type Row = z.infer<typeof Row>;
export type Value = z.infer<typeof Rows> & Partial<z.infer<typeof Note>>;

/** A delivery note, and the value that it was written from. */
export interface Document {
  readonly id: string;
  readonly layout: string;
  readonly text: string;
  readonly truth: Value;
  readonly schema: z.ZodType<Value>;
  /** The question, about the whole text or a piece of it. Every arm asks this. */
  readonly prompt: (text: string) => string;
}

const ITEMS =
  "bolts nuts pipes cables locks tiles bricks boards screws hooks chains wheels pins springs filters panels clips plates rings caps handles frames tubes blades keys belts pads masks labels bags".split(
    " ",
  );

const oneLine = ({ item, qty }: Row): string => `${item}, qty ${qty}`;
const indented = ({ item, qty }: Row): string => `${item}\n  qty ${qty}`;
const flush = ({ item, qty }: Row): string => `${item}\nqty ${qty}`;

const LAYOUTS = {
  "rows alone": { row: oneLine, between: "\n", isFramed: false },
  "header and total": { row: oneLine, between: "\n", isFramed: true },
  "two-line rows, spaced": { row: indented, between: "\n\n", isFramed: true },
  "two-line rows, indented": { row: indented, between: "\n", isFramed: true },
  // Nothing shows where a row ends, so a piece may begin inside one.
  "two-line rows, flush": { row: flush, between: "\n", isFramed: true },
};

export function makeDocument(index: number): Document {
  const layouts = Object.entries(LAYOUTS);
  const [layout, { row, between, isFramed }] = layouts[index % layouts.length] as (typeof layouts)[number];
  const id = `note-${index + 1}`;
  // The same on any machine.
  const draw = (what: string, least: number, most: number): number =>
    least + (createHash("sha256").update(`${id}/${what}`).digest().readUInt32LE() % (most - least + 1));
  const rows = ITEMS.toSorted((one, other) => draw(one, 0, 1e9) - draw(other, 0, 1e9))
    .slice(0, draw("rows", 12, 16))
    .map((item) => ({ item, qty: draw(`qty of ${item}`, 2, 40) }));
  const note = `DN-${draw("note", 100, 999)}`;
  const total = rows.reduce((sum, { qty }) => sum + qty, 0);
  const body = rows.map(row).join(between);
  const list = '"rows": [{"item": string, "qty": number}]';
  const shape = isFramed
    ? `{"note": the note's number or "", ${list}, "total": the stated total or 0}`
    : `{${list}}`;
  return {
    id,
    layout,
    text: isFramed ? `Delivery note ${note}\n\n${body}\n\nTotal: ${total}` : body,
    truth: isFramed ? { note, rows, total } : { rows },
    schema: isFramed ? Note : Rows,
    prompt: (text) =>
      `Copy every row of goods from the text, in order. Reply with JSON alone, on one line: ${shape}\n\nText:\n${text}`,
  };
}
