import { readdir, readFile } from "node:fs/promises";
import { defineConfig, type Plugin } from "vite";
import manifest from "./package.json" with { type: "json" };

/** `file.ts?shown` is the text of the file's `shown` regions, so that a page prints the very lines that it runs. */
function shownCode(): Plugin {
  return {
    name: "shown-code",
    enforce: "pre",
    async load(id) {
      if (!id.endsWith("?shown")) return null;
      const source = await readFile(id.slice(0, -"?shown".length), "utf8");
      const regions = [...source.matchAll(/^( *)\/\/ #region shown\n(.*?)\n *\/\/ #endregion/gms)];
      if (regions.length === 0) this.error(`${id} has no shown region`);
      const dedented = regions.map(([, indent, lines]) => lines.replaceAll(new RegExp(`^${indent}`, "gm"), ""));
      return `export default ${JSON.stringify(dedented.join("\n\n"))};`;
    },
  };
}

/** Has the browser refuse whatever is not part of the site. The development server needs more freedom. */
function selfContained(): Plugin {
  const content = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  return {
    name: "self-contained",
    apply: "build",
    transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content } }],
  };
}

/** The site carries copies of its dependencies, so it carries their licences. */
function licences(): Plugin {
  return {
    name: "licences",
    apply: "build",
    async generateBundle() {
      for (const name of Object.keys(manifest.dependencies)) {
        const folder = new URL(`node_modules/${name}/`, import.meta.url);
        const file = (await readdir(folder)).find((each) => each.startsWith("LICENSE")) ?? "LICENSE";
        const source = await readFile(new URL(file, folder));
        this.emitFile({ type: "asset", fileName: `licences/${name.replace(/.*\//, "")}.txt`, source });
      }
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [shownCode(), selfContained(), licences()],
  server: { host: "localhost", fs: { allow: [".", "../bindings/js/dist", "../examples"] } },
  // Vite does not look into the worker, and would reload the page on finding its dependencies.
  optimizeDeps: { exclude: ["graze"], include: ["@rgrove/parse-xml", "fflate", "fzstd", "jsonc-parser"] },
  worker: { format: "es" },
  build: { target: "es2022", assetsInlineLimit: 0, chunkSizeWarningLimit: 700, reportCompressedSize: false },
});
