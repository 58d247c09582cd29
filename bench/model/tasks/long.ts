import { uniqueIds } from "guarded-node/core";
import { z } from "zod";
import { CITIES, GOODS, type Template } from "./task.js";

const stock: Template = (random) => {
  const rows = random.some(GOODS, random.integer(8, 10)).map((product) => ({
    product,
    price: random.integer(3, 80) + 0.5,
    inStock: random.one([true, false]),
  }));
  return {
    question: `Convert every row of this table.\n\nproduct,price,in stock\n${rows.map(({ product, price, inStock }) => `${product},$${price.toFixed(2)},${inStock ? "yes" : "no"}`).join("\n")}`,
    schema: z.object({
      rows: z
        .array(z.object({ product: z.string(), price: z.number(), inStock: z.boolean() }))
        .length(rows.length),
    }),
    answer: { rows },
  };
};

const weather: Template = (random) => {
  const skies = ["sunny", "cloudy", "rain", "snow"];
  const readings = random
    .some(CITIES, random.integer(8, 10))
    .map((city) => ({ city, celsius: random.integer(-9, 19), sky: random.one(skies) }));
  return {
    question: `Convert every reading in this report.\n\n${readings.map(({ city, celsius, sky }) => `${city}: ${celsius} °C, ${sky}`).join("\n")}`,
    schema: z.object({
      readings: z.array(z.object({ city: z.string(), celsius: z.number().int(), sky: z.enum(skies) })),
    }),
    answer: { readings },
  };
};

const log: Template = (random) => {
  const requests = random.some(GOODS, 8).map((name) => ({
    method: random.one(["GET", "POST", "DELETE"]),
    url: `/${name}`,
    status: random.one([200, 201, 404, 500]),
    ms: random.integer(5, 900),
  }));
  return {
    question: `Convert every line of this log.\n\n${requests.map(({ method, url, status, ms }) => `${method.toLowerCase()} ${url} ${status} ${ms}ms`).join("\n")}`,
    schema: z.object({
      requests: z.array(
        z.object({
          method: z.enum(["GET", "POST", "DELETE"]),
          url: z.string(),
          status: z.number().int(),
          ms: z.number().int(),
        }),
      ),
    }),
    rules: [uniqueIds("requests[].url")],
    answer: { requests },
  };
};

export const long = { stock, weather, log };
