/** A CI runner obeys `::command` at the start of a line of its log, and `##[command]` anywhere. The escapes are also JSON's. */
export function inertInCiLog(text: string): string {
  return text.replace(/^(\s*):(?=:)/gm, "$1\\u003a").replaceAll("##[", "#\\u0023[");
}
