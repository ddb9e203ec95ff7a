const svg = "http://www.w3.org/2000/svg";
const capacity = 120;

/** The recent values of a reading, drawn up from zero. */
export class Sparkline {
  readonly element = document.createElementNS(svg, "svg");
  readonly values: number[] = [];
  readonly #area = this.element.appendChild(document.createElementNS(svg, "polygon"));
  readonly #line = this.element.appendChild(document.createElementNS(svg, "polyline"));

  constructor() {
    this.element.ariaHidden = "true";
    this.element.setAttribute("class", "sparkline");
    this.element.setAttribute("viewBox", `0 0 ${capacity - 1} 1`);
    this.element.setAttribute("preserveAspectRatio", "none");
  }

  clear(): void {
    this.values.length = 0;
    for (const part of [this.#line, this.#area]) part.removeAttribute("points");
  }

  add(value: number): void {
    if (this.values.push(value) > capacity) this.values.shift();
    const top = 1.1 * Math.max(...this.values) || 1;
    const first = capacity - this.values.length;
    const points = this.values.map((each, i) => `${first + i},${1 - each / top}`).join(" ");
    this.#line.setAttribute("points", points);
    this.#area.setAttribute("points", `${first},1 ${points} ${capacity - 1},1`);
  }
}
