import { el } from "./dom.ts";

const tokens =
  /(?<comment>\/\/[^\n]*)|(?<string>"[^"\n]*")|(?<number>\b\d[\d._e]*\b)|(?<keyword>\b(?:auto|const|else|false|for|function|if|let|new|of|return|true|while)\b)|\w+|./gs;

/** Text in which `this` is code. */
export function prose(text: string): (HTMLElement | string)[] {
  return text.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
}

export function highlighted(code: string): HTMLElement {
  const spans = [...code.matchAll(tokens)].map((token) => {
    const kind = Object.keys(token.groups ?? {}).find((name) => token.groups?.[name]);
    return kind ? el("span", { className: kind }, token[0]) : token[0];
  });
  const element = el("code", {}, ...spans);
  element.normalize();
  return element;
}
