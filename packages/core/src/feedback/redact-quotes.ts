import type { ReplyForm } from "../types/attempt-record.js";
import type { Issue } from "../types/issue.js";
import type { Redact } from "./condense-issues.js";

const WITHHELD = "[redacted]";

interface Quoting {
  readonly reply: string;
  readonly form?: ReplyForm | undefined;
  readonly issues: readonly Issue[];
  readonly warnings: readonly Issue[];
}

/**
 * `redact`, for texts about this reply. An issue quotes a piece of the reply, in which a pattern may no longer
 * find a secret: it is cut in two, or stands without its key. So a quote that the redacted reply lacks is withheld.
 */
export function redactingQuotes(redact: Redact, { reply, form, issues, warnings }: Quoting): Redact {
  const kept = redact(reply);
  // The issues of a patch quote earlier replies, which are not at hand.
  const quotesEarlier = form === "patch";
  if (kept === reply && !quotesEarlier) return redact;
  const quotes = new Set([...issues, ...warnings].flatMap(quotesIn).map((quote) => redact(quote)));
  const tellsMore = (quote: string): boolean => {
    const piece = quote.replace(/^"?…?|…?"?(?: \(\d+\))?$/g, "");
    return (
      !kept.includes(piece) &&
      (quote.includes("…") || reply.includes(piece) || (quotesEarlier && /^["\d-]/.test(quote)))
    );
  };
  return (text) => {
    let result = redact(text);
    for (const quote of quotes)
      if (result.includes(quote) && tellsMore(quote)) result = result.replaceAll(quote, WITHHELD);
    return result;
  };
}

function quotesIn({ excerpt, received }: Issue): string[] {
  return [excerpt?.split("\n")[0], received].filter(
    (quote): quote is string => typeof quote === "string" && quote !== "",
  );
}
