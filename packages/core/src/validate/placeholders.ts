import { PLACEHOLDER } from "../json/text.js";
import { foldSpelling } from "../shape/spelling.js";

const WORDS = PLACEHOLDER.slice(1, -1);
const ECHO = new RegExp(`(?:<|&lt;)\\s*${WORDS}\\s*(?:>|&gt;)|^\\W*${WORDS}\\W*$`, "i");

const MAX_SLOT = 120;
const BLANK = /^(?:[_＿]{3,}|YOUR_[A-Z_]+)$/;
const BRACKETED = /^(<<?|＜|\{\{?|\[)\s*([\p{L}\p{N}][^<>{}[\]\n]*?)\s*(?:>>?|＞|\}\}?|\])$/u;
/** An attribute, an address, a call, a filter, a quotation or an empty element: it is no slot's label. */
const NOT_A_LABEL = /[=@"]|:\/\/|\/$|^\S*[.:/]\S*$|^class '| at 0x|^\P{L}*$/u;
const ASKS_TO_FILL = /^(?:your|insert|enter)[ _]|[ _]here$|^placeholder$/i;

/** In these fields a lone tag is the data. */
const HOLDS_TAGS =
  /(?:tag|element|component|token|html|xml|jsx|markup|snippet|code|include|header|hotkey)s?$/i;
const COMPONENT = /^[A-Z](?:[a-z]+[A-Z]\w*)?$/;
const ELEMENTS = new Set(
  `a abbr address area article aside audio b base blockquote body br button canvas caption center circle cite code col
  colgroup dd del details dfn dialog div dl dt em embed fieldset figcaption figure font footer form g h1 h2 h3 h4 h5 h6
  head header hr html i iframe img input ins kbd label legend li link main map mark menu meta meter nav noscript object
  ol optgroup option output p path picture pre progress q rect s samp script section select slot small source span strong
  style sub summary sup svg table tbody td template textarea tfoot th thead time title tr track u ul var video
  wbr`.split(/\s+/),
);
const FLAGS =
  /^(?: (?:async|autoplay|checked|controls|defer|disabled|hidden|loop|multiple|muted|open|readonly|required|selected))*$/;

const DOTS = /^(?:\.{3,6}|…{1,2})$/;
const MORE_ITEMS = /^[[(]?(?:\.{3,6}|…{1,2})(?: ?\(?(?:etc\.?|(?:and )?\d* ?more(?: \w+)?)\)?)?[\])]?$/i;
const WORD = /[\p{L}\p{N}]/u;

export function echoesFeedback(text: string): boolean {
  return ECHO.test(text);
}

/** Whether the whole text is a template's slot. `key` names its field, which a slot often repeats. */
export function isSlot(written: string, key: string): boolean {
  if (written.length > MAX_SLOT) return false;
  const text = written.trim();
  if (BLANK.test(text)) return true;
  const [, opener, label] = BRACKETED.exec(text) ?? [];
  if (opener === undefined || label === undefined || NOT_A_LABEL.test(label)) return false;
  if (opener === "{{") return text.endsWith("}}") && !/[|(:']/.test(label);
  if (ASKS_TO_FILL.test(label)) return true;
  if (opener === "[" || opener === "{") return repeatsKey(label, key);
  const [name = ""] = label.split(" ");
  if (name === label && HOLDS_TAGS.test(key)) return false;
  if (repeatsKey(label, key)) return true;
  // With a space inside the bracket it is a comparison, as in `< 5 and x >`.
  if (/^<\s/.test(text) || !/[>＞]$/.test(text)) return false;
  return (
    !COMPONENT.test(label) && !(ELEMENTS.has(name.toLowerCase()) && FLAGS.test(label.slice(name.length)))
  );
}

/** `[inaudible]` is a real value, and so is `[No title]` for a title. `[Company Name]` for a company is not. */
function repeatsKey(label: string, key: string): boolean {
  const [words, field] = [foldSpelling(label), foldSpelling(key)];
  return field !== "" && (words === field || words === `${field}name`);
}

/** Dots after items of words. Among marks, as in a list of tokens, they are an item like any other. */
export function standsForItems(list: readonly unknown[]): boolean {
  const items = list.slice(0, -1);
  return (
    items.length > 0 &&
    MORE_ITEMS.test(String(list.at(-1)).trim()) &&
    items.every((item) => typeof item !== "string" || WORD.test(item))
  );
}

/** One field of dots may be a silence. Several, with no other text, are a form that was not filled in. */
export function holdsOnlyDots(members: readonly unknown[]): boolean {
  const texts = members.filter((member) => typeof member === "string");
  return texts.length > 1 && texts.every((text) => DOTS.test(text));
}
