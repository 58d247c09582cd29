import type { Rule } from "guarded-node/core";
import type { z } from "zod";
import type { Random } from "../random.js";

/** A question that is written from its answer, so that the answer is known. */
export interface Problem {
  readonly question: string;
  readonly schema: z.ZodType<Record<string, unknown>>;
  readonly rules?: readonly Rule<unknown>[];
  readonly answer: Record<string, unknown>;
}

export type Template = (random: Random) => Problem;

export interface Task extends Problem {
  readonly id: string;
  readonly family: string;
  readonly template: string;
  readonly set: "development" | "held-out";
  readonly maxTokens: number;
}

export const CITIES = [
  "Lisbon",
  "Oslo",
  "Vienna",
  "Dublin",
  "Prague",
  "Madrid",
  "Zurich",
  "Warsaw",
  "Athens",
  "Riga",
  "Turin",
  "Lyon",
  "Ghent",
  "Porto",
];
export const GOODS = [
  "lamp",
  "kettle",
  "chair",
  "blanket",
  "mirror",
  "ladder",
  "bucket",
  "pillow",
  "hammer",
  "clock",
  "basket",
  "candle",
  "towel",
  "brush",
];
