import { z } from "zod";
import { CITIES, GOODS, type Template } from "./task.js";

const list = new Intl.ListFormat("en-GB");

const orders: Template = (random) => {
  const answer = random.some(CITIES, 2).map((city) => ({
    id: String(random.integer(100, 999)),
    city,
    items: random.some(GOODS, 2).map((product) => ({ product, quantity: random.integer(2, 9) })),
  }));
  const lines = answer.map(
    ({ id, city, items }) =>
      `Order ${id} goes to ${city} and holds ${list.format(items.map((item) => `${item.quantity} x ${item.product}`))}.`,
  );
  const Item = z.object({ product: z.string().regex(/^[a-z]+$/), quantity: z.number().int().min(1) });
  return {
    question: `Extract the orders.\n\n${lines.join(" ")}`,
    schema: z.object({
      orders: z.array(z.object({ id: z.string(), city: z.string(), items: z.array(Item).min(1) })),
    }),
    answer: { orders: answer },
  };
};

const timetable: Template = (random) => {
  const lines = random.some(["red", "green", "blue", "yellow"], 3).map((colour) => ({
    colour,
    minutes: random.integer(20, 95),
    stops: random.some(CITIES, random.integer(1, 3)),
  }));
  const sentences = lines.map(
    ({ colour, minutes, stops }) =>
      `The ${colour} line takes ${minutes} minutes and stops at ${list.format(stops)}.`,
  );
  return {
    question: `Extract the train lines.\n\n${sentences.join(" ")}`,
    schema: z.object({
      lines: z
        .array(
          z.object({
            colour: z.enum(["red", "green", "blue", "yellow"]),
            minutes: z.number().int(),
            stops: z.array(z.string()).min(1),
          }),
        )
        .length(3),
    }),
    answer: { lines },
  };
};

const warehouse: Template = (random) => {
  const city = random.one(CITIES);
  const aisles = random.some(["A", "B", "C", "D"], 2).map((letter) => ({
    letter,
    shelves: [1, 2].map((level) => ({ level, goods: random.some(GOODS, random.integer(1, 2)) })),
  }));
  const outline = aisles.flatMap(({ letter, shelves }) => [
    `Aisle ${letter}`,
    ...shelves.map(({ level, goods }) => `  - level ${level}: ${goods.join(", ")}`),
  ]);
  const Shelf = z.object({ level: z.number().int(), goods: z.array(z.string()).min(1) });
  return {
    question: `Extract the layout of the warehouse in ${city}.\n\n${outline.join("\n")}`,
    schema: z.object({
      city: z.string(),
      aisles: z.array(z.object({ letter: z.string().length(1), shelves: z.array(Shelf) })),
    }),
    answer: { city, aisles },
  };
};

export const nested = { orders, timetable, warehouse };
