import { resolve } from "node:path";
import { InvalidArgumentError } from "commander";

/** npm runs a script in the package's folder, and says where it was called. */
export function path(text: string): string {
  return resolve(process.env.INIT_CWD ?? "", text);
}

export function httpUrl(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError("Give a URL such as http://127.0.0.1:8080/v1.");
}

export function temperature(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number from 0.");
}

export function wholeNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1.");
}
