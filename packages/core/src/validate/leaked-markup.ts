/** A chat template's own token, which no document holds: `</｜DSML｜parameter>`, `<|tool_call_end|>`. */
const TOKEN =
  /<\/?[|｜](?:DSML[|｜]|tool[_▁]|(?:im_end|eo[tm]_id|call|"|end▁of▁sentence)[|｜]>)|<tool_call\|>/;
/** A tag of a call written as text, which an XML document may use too. */
const TAG =
  /<(\/?)(?:\w{1,12}:)?(parameter|arg_key|arg_value|invoke|function|function_calls|tool_call)(?:(?:=| name=)[^<>\n]{1,200})?>/;
const MARKUP = new RegExp(`${TOKEN.source}|${TAG.source}`, "g");
const ARGUMENT = /^(?:parameter|arg_key|arg_value)$/;
const CLOSER_BEFORE = /<\/([\w-]{1,60})>\s*$/;
const TAG_OR_END = /^\s*(?:<|$)/;

/**
 * Whether a server's parser ran past the end of an argument, and left the call's tags in this string.
 * Markup that pairs up is a document, and a tag between words is being talked about.
 */
export function leaksMarkup(text: string): boolean {
  if (!text.includes("<")) return false;
  const opened = new Set<string>();
  let firstArgument: RegExpExecArray | undefined;
  for (const match of text.matchAll(MARKUP)) {
    const [tag, slash, name] = match;
    if (tag.length === text.length) return false;
    const before = text.charAt(match.index - 1);
    const after = text.slice(match.index + tag.length, match.index + tag.length + 200);
    if (before === "`" || (before === " " && !/^\s*</.test(after))) continue;
    if (name === undefined) {
      if (!/["'(]/.test(before) || !/^["')]/.test(after)) return true;
    } else if (!slash) {
      opened.add(name);
      if (ARGUMENT.test(name) && !tag.endsWith("/>")) firstArgument ??= match;
    } else if (!opened.has(name) && TAG_OR_END.test(after)) {
      // The opener may be one that `TAG` does not know, such as `<parameter id="1">`.
      if (text.lastIndexOf(`<${tag.slice(2, -1)}`, match.index) < 0) return true;
      opened.add(name);
    }
  }
  return firstArgument !== undefined && beginsNextArgument(text, firstArgument);
}

/** The argument's opener is never closed, or follows a closer that nothing opened: `…</path><parameter name="mode">`. */
function beginsNextArgument(text: string, { index, 2: name }: RegExpExecArray): boolean {
  const closed = CLOSER_BEFORE.exec(text.slice(Math.max(0, index - 200), index))?.[1];
  if (closed !== undefined && !text.includes(`<${closed}`)) return true;
  return !text.includes(`${name}>`, text.indexOf(">", index) + 1);
}
