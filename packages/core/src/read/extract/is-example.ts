const MARKS = [
  /\bfor (?:example|instance|illustration)\b|\be\.g\b|\bhypothetical/,
  /\b(?:an?|some|one|the following) (?:\w+ )?(?:example|template)\b(?!-)|\b(?:is|'s) the example\b|\bthis example:/,
  /^\W*(?:example|template)\b|\ba sample(?::| of (?:what|how)\b)|^\W*sample\W*$|\b(?:use|follow|fill in) this template\W*$/,
  /\b(?:an?|some|with|using|used|is|'s) (?:mock|dummy|made-up|fictional|fictitious|illustrative|placeholder) (?:data|values|output|response|reply|answer|json|example)\b/,
  /\b(?:format|shape|structure) would be\b/,
  /\b(?:example|sample) (?:output|response|reply|answer|json|format|payload|only)\b/,
  /\b(?:(?:would|might|could|should) look|valid \w+ looks) (?:\w+ )?like\b|\b(?:something like|such as)\W*$/,
  /\b(?:expected|required) (?:format|shape|structure)(?: is| was|:)|^\W*please\b.* (?:this|following) (?:format|shape|structure)\b/,
];
const MARK = new RegExp(MARKS.map(({ source }) => source).join("|"), "i");
/** Spares most replies the search for a mark. */
const HINT =
  /ample|instance|illustrati|e\.g|template|like|such as|format|shape|structure|hypothetical|mock|dummy|made-up|fict|placeholder/i;
/** "Using an example from the notes, here is the result:" goes on to the real thing. */
const REAL_ANSWER =
  /\b(?:here(?:'s|’s| is| are) (?:the|my|your)|(?:my|actual|final|real) (?:answer|result)|filled|provided|you gave|above)\b/i;
const MARK_AFTER =
  /^[\s`]*(?:\(?(?:this|that|the above) is (?:just |only |merely )|\((?:just |only )?|is (?:just |only )?)(?:an )?example\b(?! of)(?![^\n]*:)/i;
/** A note such as "These are placeholder values" or "Note that this is just an example". */
const DISCLAIMER =
  /^[\s`~]*[(*_]*(?:(?:please )?note(?: that|\W{1,3})|keep in mind that)? ?(?:th(?:is|ese|e above|e values(?: above)?)(?: values)?) (?:is|are) (?:(?:just|only|merely|all) )?(?:an? )?(?:placeholder(?!-)|dummy|made[- ]up|illustrative|hypothetical|(?:example|sample)(?:s|[.,;]| (?:values|data|only)))(?![^\n]*:\s*$)/i;
/** "Here's an example." governs the value even if a sentence of advice comes between. */
const ANNOUNCEMENT =
  /(?:^|[.!?] )\W*(?:here(?:'s|’s| is)|below is) (?:just |only )?an? (?:\w+ )?(?:example|template)\b(?!-)/i;
const FENCE_OPENER = /(?:`{3,}|~{3,})[\w-]*\s*(?:\/\/.*\s*)?$/;
/** A remark such as "(e.g. dates)" is about something else, unlike "(example)". */
const REMARK = /\((?!(?:just |only )?(?:an )?example(?: only)?\))[^()]*\)/gi;

/** Whether the sentence before a value, or the words right after it, say that it only shows what one looks like. */
export function isExample(before: string, after: string): boolean {
  if (MARK_AFTER.test(after) || DISCLAIMER.test(after)) return true;
  return HINT.test(before) && (endsWithMark(before) || endsWithMark(before.replace(FENCE_OPENER, "")));
}

function endsWithMark(lead: string): boolean {
  const sentences = lead
    .trimEnd()
    .replace(REMARK, "")
    .split(/\n|(?<!\be\.g)[.!?] +(?=\S)/i);
  const sentence = sentences.at(-1) ?? "";
  if (/example(?: only)?\)/i.test(sentence)) return true;
  const line = lead.trimEnd().split("\n").at(-1) ?? "";
  return governsValue(MARK, sentence) || governsValue(ANNOUNCEMENT, line);
}

function governsValue(pattern: RegExp, lead: string): boolean {
  const mark = pattern.exec(lead);
  return mark !== null && !REAL_ANSWER.test(lead.slice(mark.index + mark[0].length));
}
