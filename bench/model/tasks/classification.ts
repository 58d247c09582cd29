import { z } from "zod";
import type { Template } from "./task.js";

const COMPLAINTS = {
  billing: [
    "I was charged twice on my last bill.",
    "The amount on my invoice is too high.",
    "My card was billed after I cancelled.",
  ],
  shipping: [
    "My parcel has not been delivered.",
    "The courier left my parcel at the wrong house.",
    "My delivery is a week late.",
  ],
  account_access: [
    "I forgot my password and cannot log in.",
    "My account is locked.",
    "The login page rejects my password.",
  ],
};
const PRIORITIES = { high: "This is very urgent.", low: "There is no hurry at all." };

const REVIEWS = {
  positive: [
    "Wonderful, I love it.",
    "Excellent quality and a fair price.",
    "Works perfectly, highly recommended.",
    "The best purchase I have made.",
  ],
  negative: [
    "It broke on the first day.",
    "Terrible, a waste of money.",
    "Very disappointing, I sent it back.",
    "Awful smell and poor quality.",
  ],
};

const THINGS = {
  fruit: ["mango", "cherry", "pear", "plum"],
  animal: ["otter", "zebra", "falcon", "camel"],
  vehicle: ["tram", "lorry", "scooter", "bus"],
  hand_tool: ["chisel", "wrench", "pliers", "screwdriver"],
};

const keysOf = <T extends object>(table: T): (keyof T & string)[] =>
  Object.keys(table) as (keyof T & string)[];
const labelled = (table: Record<string, string[]>): { text: string; label: string }[] =>
  Object.entries(table).flatMap(([label, texts]) => texts.map((text) => ({ text, label })));

const ticket: Template = (random) => {
  const [team, priority] = [random.one(keysOf(COMPLAINTS)), random.one(keysOf(PRIORITIES))];
  const order = random.integer(1000, 9999);
  return {
    question: `Classify this support ticket.\n\nOrder ${order}: ${random.one(COMPLAINTS[team])} ${PRIORITIES[priority]}`,
    schema: z.object({
      order: z.number().int(),
      team: z.enum(keysOf(COMPLAINTS)),
      priority: z.enum(keysOf(PRIORITIES)),
    }),
    answer: { order, team, priority },
  };
};

const reviews: Template = (random) => {
  const chosen = random.some(labelled(REVIEWS), 4);
  return {
    question: `Classify the sentiment of each review.\n\n${chosen.map(({ text }, index) => `${index + 1}. ${text}`).join("\n")}`,
    schema: z.object({
      reviews: z.array(z.object({ number: z.number().int(), sentiment: z.enum(keysOf(REVIEWS)) })).length(4),
    }),
    answer: { reviews: chosen.map(({ label }, index) => ({ number: index + 1, sentiment: label })) },
  };
};

const things: Template = (random) => {
  const chosen = random.some(labelled(THINGS), 5);
  return {
    question: `Say what kind of thing each of these is: ${chosen.map(({ text }) => text).join(", ")}.`,
    schema: z.object({
      things: z.array(z.object({ name: z.string(), kind: z.enum(keysOf(THINGS)) })).length(5),
    }),
    answer: { things: chosen.map(({ text, label }) => ({ name: text, kind: label })) },
  };
};

export const classification = { ticket, reviews, things };
