// Each page is a document of its own, `?page=id`, so leaving it frees its worlds, its worker and its WebGL context.
import { contents, type Entry } from "./contents.ts";
import logo from "./logo.svg";
import { highlighted, prose } from "./ui/code.ts";
import { el } from "./ui/dom.ts";
import { messageOf } from "./ui/format.ts";
import { Panel } from "./ui/panel.ts";

const addressOf = (entry: Entry) => `?page=${entry.id}`;

function navigation(current: Entry): HTMLElement {
  const links = contents.flatMap((entry, index) => [
    entry.group && el("h2", {}, entry.group),
    el(
      "a",
      { href: addressOf(entry), ariaCurrent: entry === current ? "page" : null },
      el("span", { ariaHidden: "true" }, String(index + 1)),
      entry.title,
    ),
  ]);
  return el(
    "header",
    {},
    el("a", { className: "brand", href: "?" }, el("img", { src: logo, alt: "" }), el("b", {}, "graze"), "playground"),
    el("nav", { ariaLabel: "Pages" }, ...links),
    el("p", {}, "Every answer here comes from the C++ engine, running as WebAssembly."),
  );
}

async function show(entry: Entry, main: HTMLElement): Promise<void> {
  const { page } = await entry.load();
  const stage = el("div", { className: "stage" });
  const panel = new Panel();
  const next = contents.at(contents.indexOf(entry) + 1);
  main.append(
    el("p", { className: "lesson" }, ...prose(page.lesson)),
    el(
      "div",
      { className: "bench" },
      el("figure", {}, stage, el("figcaption", {}, page.hint)),
      panel.element,
      el("pre", { tabIndex: 0, role: "region", ariaLabel: "Code" }, highlighted(page.code)),
    ),
  );
  if (next) main.append(el("a", { className: "next", href: addressOf(next) }, `Next: ${next.title}`));
  await page.mount(stage, panel);
}

const wanted = new URLSearchParams(location.search).get("page");
const entry = contents.find(({ id }) => id === wanted) ?? contents[0];
const heading = el("h1", {}, entry.title);
const main = el("main", { ariaBusy: "true" }, heading);
document.title = `${entry.title} · graze playground`;
document.body.append(navigation(entry), main);
document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

show(entry, main)
  .catch((error: unknown) => {
    heading.after(el("p", { className: "error", role: "alert" }, `This page cannot run: ${messageOf(error)}`));
  })
  .finally(() => (main.ariaBusy = "false"));
