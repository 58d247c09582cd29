import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { defineContract } from "../packages/core/dist/index.js";
import { measure, type Task } from "./measure.js";
import { loadPeers } from "./peers/load-peers.js";

const Order = z.object({
  id: z.number().int(),
  customer: z.string(),
  status: z.enum(["open", "packed", "sent"]),
  total: z.number(),
  gift: z.boolean(),
  coupon: z.string().nullable(),
  tags: z.array(z.string()),
  note: z.string(),
});
const Orders = z.object({ orders: z.array(Order) });

const SIZES = { "2 KB": 2_000, "100 KB": 100_000, "1 MB": 1_000_000 };

/** How each kind of reply is made from clean JSON, and how many times the floor it may take. */
const REPLIES: Readonly<
  Record<string, { readonly target: number; readonly write: (json: string) => string }>
> = {
  clean: { target: 1.8, write: (json) => json },
  "prose and fence": {
    target: 2,
    write: (json) => `Sure! Here are the orders:\n\n\`\`\`json\n${json}\n\`\`\`\n\nAsk if you'd like more.`,
  },
  "trailing commas": { target: 4, write: (json) => json.replace(/([^,{[])\n/g, "$1,\n") },
  "missing commas": { target: 4, write: (json) => json.replaceAll(",\n", "\n") },
  Python: {
    target: 4,
    write: (json) =>
      json
        .replaceAll('"', "'")
        .replaceAll("true", "True")
        .replaceAll("false", "False")
        .replaceAll("null", "None"),
  },
};

function ordersOf(bytes: number): z.infer<typeof Orders> {
  const order = (id: number): z.infer<typeof Order> => ({
    id,
    customer: `Customer ${id * 7919}`,
    status: id % 2 === 0 ? "open" : "sent",
    total: ((id * 1237) % 50_000) / 100,
    gift: id % 3 === 0,
    coupon: id % 4 === 0 ? `SPRING${id}` : null,
    tags: ["web", `zone-${id % 9}`],
    note: `Leave parcel ${id} by the side door, and ring twice.`,
  });
  const each = JSON.stringify({ orders: [order(1)] }, null, 2).length - 20;
  return { orders: Array.from({ length: Math.round(bytes / each) }, (_, index) => order(index + 1)) };
}

async function gives(task: Task, expected: unknown): Promise<boolean> {
  try {
    return isDeepStrictEqual(await task(), expected);
  } catch {
    return false;
  }
}

/** Times `contract.check` and its peers, as multiples of `JSON.parse` plus zod's `safeParse` on the clean text. */
export async function run(): Promise<void> {
  const contract = defineContract({ schema: Orders });
  const peers = Object.entries(await loadPeers());
  const table: Record<string, Record<string, string | number>> = {};
  for (const [size, bytes] of Object.entries(SIZES)) {
    const value = ordersOf(bytes);
    const json = JSON.stringify(value, null, 2);
    for (const [kind, { target, write }] of Object.entries(REPLIES)) {
      const text = write(json);
      const check = (): Promise<unknown> =>
        contract.check(text).then((verdict) => verdict.ok && verdict.value);
      const readers: [string, Task][] = [
        ["guarded-node", check],
        ...peers.map(([name, read]): [string, Task] => [
          name,
          async () => Orders.safeParse(await read(text)).data,
        ]),
      ];
      const right: [string, Task][] = [];
      const row: Record<string, string | number> = { "floor, ms": 0, target };
      for (const reader of readers) {
        row[reader[0]] = "wrong";
        if (await gives(reader[1], value)) right.push(reader);
      }
      const [floor = NaN, ...times] = await measure([
        () => Orders.safeParse(JSON.parse(json)),
        ...right.map(([, task]) => task),
      ]);
      row["floor, ms"] = Number(floor.toPrecision(2));
      for (const [index, [name]] of right.entries())
        row[name] = Number(((times[index] ?? NaN) / floor).toFixed(1));
      table[`${size}, ${kind}`] = row;
    }
  }
  console.table(table);
}
