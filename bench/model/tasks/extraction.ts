import { z } from "zod";
import type { Random } from "../random.js";
import { CITIES, GOODS, type Template } from "./task.js";

const COUNTRIES = { DE: "Germany", ES: "Spain", FR: "France", IT: "Italy", NL: "the Netherlands" } as const;
const CURRENCIES = { USD: "US dollars", EUR: "euros", GBP: "British pounds" } as const;

function day(random: Random): { iso: string; written: string } {
  const date = new Date(Date.UTC(2025, 0, random.integer(1, 365)));
  return {
    iso: date.toISOString().slice(0, 10),
    written: date.toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" }),
  };
}

const invoice: Template = (random) => {
  const [issued, currency] = [day(random), random.one(["USD", "EUR", "GBP"] as const)];
  const country = random.one(["DE", "ES", "FR", "IT", "NL"] as const);
  const answer = {
    country,
    number: `INV-${random.integer(1000, 9999)}`,
    issued: issued.iso,
    total: random.integer(1000, 9000) + random.one([0.25, 0.5, 0.75]),
    currency,
    paid: random.one([true, false]),
  };
  const total = answer.total.toLocaleString("en-GB", { minimumFractionDigits: 2 });
  return {
    question: `Extract the invoice from this note.\n\nInvoice ${answer.number} was issued in ${COUNTRIES[country]} on ${issued.written} for a total of ${total} ${CURRENCIES[currency]}. ${answer.paid ? "It has been paid in full." : "It has not been paid yet."}`,
    schema: z.object({
      number: z.string().startsWith("INV-"),
      issued: z
        .string()
        .regex(/^\d{4}-\d{2}-\d{2}$/)
        .describe("YYYY-MM-DD"),
      country: z.string().length(2).describe("ISO code"),
      total: z.number().positive(),
      currency: z.enum(["USD", "EUR", "GBP"]),
      paid: z.boolean(),
    }),
    answer,
  };
};

const booking: Template = (random) => {
  const [weeks, hour] = [random.integer(1, 2), random.integer(1, 9)];
  const answer = {
    city: random.one(CITIES),
    guests: random.integer(2, 6),
    nights: weeks * 7,
    arrival: `${hour + 12}:30`,
    room: random.one(["single", "double", "suite"]),
    breakfast: random.one([true, false]),
    phone: random.one([null, `555-01${random.integer(10, 99)}`]),
  };
  return {
    question: `Extract the booking from this request.\n\nHello! We are ${answer.guests} guests and need a ${answer.room} in ${answer.city} for ${weeks === 1 ? "one week" : "two weeks"}. We arrive at ${hour}:30 pm. ${answer.breakfast ? "Please include breakfast." : "We do not want breakfast."} ${answer.phone ? `Call us on ${answer.phone}.` : "We have no phone."}`,
    schema: z.object({
      city: z.string(),
      guests: z.number().int().min(1),
      nights: z.number().int().min(1),
      arrival: z
        .string()
        .regex(/^\d\d:\d\d$/)
        .describe("24-hour time"),
      room: z.enum(["single", "double", "suite"]),
      breakfast: z.boolean(),
      phone: z.string().min(7).nullable().describe("null if none is given"),
    }),
    answer,
  };
};

const parcel: Template = (random) => {
  const [from, to] = random.some(CITIES, 2);
  const answer = {
    tracking: String(random.integer(10_000_000, 99_999_999)),
    item: random.one(GOODS),
    route: { from, to },
    grams: random.integer(2, 19) * 1000 + 500,
    status: random.one(["in_transit", "delivered", "lost"] as const),
  };
  const status = {
    in_transit: "is still in transit",
    delivered: "was delivered today",
    lost: "has been lost",
  };
  return {
    question: `Extract the parcel from this message.\n\nParcel ${answer.tracking}, which holds a ${answer.item} and weighs ${answer.grams / 1000} kg, was sent to ${to} from ${from}. It ${status[answer.status]}.`,
    schema: z.object({
      tracking: z.string().length(8),
      item: z.string().describe("what the parcel holds, in one word"),
      route: z.object({ from: z.string(), to: z.string() }),
      grams: z.number().int().min(100),
      status: z.enum(["in_transit", "delivered", "lost"]),
    }),
    answer,
  };
};

export const extraction = { invoice, booking, parcel };
