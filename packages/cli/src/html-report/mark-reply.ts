import type { Issue } from "#core";
import { isWholeReply, type Path } from "#engine";
import type { RecordedAttempt } from "#tooling";
import { type Html, html } from "./html.js";

const MAX_SHOWN = 20_000;
const OPENER = /[{[]/g;
const TOKEN = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\/\/.*|[{}[\]:,]|[^\s{}[\]:,"']+/g;

interface Mark extends Span {
  readonly kind: "issue" | "repair";
  readonly label: string;
}

/** The reply as text, with each issue and repair marked where it stands. */
export function markReply(attempt: RecordedAttempt): Html {
  const reply = attempt.reply.slice(0, MAX_SHOWN);
  const parts: (Html | string)[] = [];
  let shown = 0;
  for (const { start, end, kind, label } of marksIn(reply, attempt)) {
    // Several marks may fall on one span. The first has the text, and each has its label.
    const [from, to] = [Math.max(start, shown), Math.max(end, shown)];
    parts.push(
      reply.slice(shown, from),
      html`<mark class="${kind}" data-label="${label}">${reply.slice(from, to)}</mark>`,
    );
    shown = to;
  }
  const rest = attempt.reply.length - reply.length;
  // Inside <code>, since a browser drops a line break that directly follows <pre>.
  return html`<pre class="reply"><code>${parts}${reply.slice(shown)}</code></pre>${rest > 0 && html`<p class="note">${rest} more characters are in the recording.</p>`}`;
}

function marksIn(reply: string, { issues, repairs, redacted, clipped, form }: RecordedAttempt): Mark[] {
  // The issues of a reply that holds only changes are about the value that they gave.
  const spanOf = isWholeReply({ form }) ? locateValues(reply) : () => undefined;
  // Redaction has moved the offsets, and not the paths. History calls a redacted reply clipped.
  const at = (offset: number | undefined): Span | undefined =>
    offset === undefined || redacted || clipped || offset > reply.length
      ? undefined
      : { start: offset, end: offset + ((reply.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1) };
  const mark = (span: Span | undefined, kind: Mark["kind"], label: string): Mark[] =>
    span ? [{ ...span, kind, label }] : [];
  return [
    ...issues.flatMap((issue, index) =>
      mark(
        issue.line === undefined
          ? issue.path.length > 0
            ? spanOf(issue.path)
            : undefined
          : at(offsetOf(issue, reply)),
        "issue",
        String(index + 1),
      ),
    ),
    ...repairs.flatMap(({ code, path, offset }) => mark(path ? spanOf(path) : at(offset), "repair", code)),
  ].sort((a, b) => a.start - b.start);
}

function offsetOf({ line = 1, column = 1 }: Issue, reply: string): number {
  return reply.split("\n", line - 1).reduce((offset, text) => offset + text.length + 1, column - 1);
}

interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * Where each value stands in a reply, by its path. It is only for marking a page, so it follows brackets,
 * keys and commas loosely. A list or an object is its opening bracket.
 */
function locateValues(reply: string): (path: Path) => Span | undefined {
  const spans = new Map<string, Span>();
  const keyOf = (path: Path): string => JSON.stringify(path).toLowerCase();
  for (let from = 0; ; ) {
    OPENER.lastIndex = from;
    const opener = OPENER.exec(reply);
    if (!opener) break;
    from = followValue(reply, opener.index, (path, span) => spans.set(keyOf(path), span));
  }
  // A key that is missing is marked at the object that lacks it.
  return (path) => spans.get(keyOf(path)) ?? spans.get(keyOf(path.slice(0, -1)));
}

/** Gives the offset after the value that opens at `start`. */
function followValue(reply: string, start: number, found: (path: Path, span: Span) => void): number {
  const path: (string | number)[] = [];
  let previous = "";
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(reply); match; match = TOKEN.exec(reply)) {
    const [token] = match;
    const end = match.index + token.length;
    const step = path.at(-1);
    if (token.startsWith("//")) continue;
    if (token === "}" || token === "]") {
      path.pop();
      if (path.length === 0) return end;
    } else if (token === ":" && typeof step === "string") {
      path[path.length - 1] = previous.replace(/^["']|["']$/g, "");
    } else if (token !== "," && token !== ":") {
      if (typeof step === "number") path[path.length - 1] = step + 1;
      if ((typeof step !== "string" || previous === ":") && path.length <= 32)
        found(path, { start: match.index, end });
      if (token === "{" || token === "[") path.push(token === "{" ? "" : -1);
    }
    previous = token;
  }
  return reply.length;
}
