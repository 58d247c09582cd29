import type { Issue } from "#core";
import { isWholeReply } from "#engine";
import { type RecordedAttempt } from "#tooling";
import { type Html, html } from "./html.js";
import { locateValues, type Span } from "./locate-values.js";

const MAX_SHOWN = 20_000;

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
    // Several marks may fall on one place. The first has the text, and each has its label.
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
