// `attempt.source` is of the source's own type.
import { guardedNode } from "guarded-node";
import { guard } from "guarded-node/core";
import { z } from "zod";

interface State {
  text: string;
  pages: { text: string }[];
  table?: { rows: number[] };
}
const Table = z.object({ rows: z.array(z.number()) });

guardedNode((_: State, { attempt }) => attempt.source.toUpperCase(), {
  output: Table,
  into: "table",
  list: { at: "rows", source: (state) => state.text },
});
guardedNode((_: State, { attempt }) => attempt.source.map((page) => page.text).join(), {
  output: Table,
  into: "table",
  list: { at: "rows", source: (state: State) => state.pages },
});
guardedNode((state: State, { attempt }) => attempt.source.toUpperCase() + state.pages.length, {
  output: Table,
  into: "table",
  list: { at: "rows", source: ({ text }: State) => text },
});
guard((_: State, { attempt }) => attempt.source.map((page) => page.text).join(), {
  output: Table,
  list: { at: "rows", source: async (state: State) => state.pages },
});
guardedNode((_: State, { attempt }) => attempt.sample.toFixed(), {
  output: Table,
  into: "table",
  agree: { on: (table) => table.rows.length },
});
