import { printable } from "#engine";

/** Markup of our own. Whatever else goes into a template is text. */
export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | undefined | readonly Content[];

export function html(markup: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(markup.reduce((page, next, index) => page + render(contents[index - 1]) + next));
}

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === "object") return content.map(render).join("");
  if (content === false || content === undefined) return "";
  const visible = String(content).replace(/[^\n\t]+/g, (line) => printable(line.replace(/\r$/, "")));
  return visible.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
