import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.GRAZE_CHROMIUM ?? places.find((place) => existsSync(place));
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set GRAZE_CHROMIUM to its path.");
  return found;
}

const port = process.env.GRAZE_TEST_PORT ?? "4179";
// A folder, to prove that the site does not need to be at the root.
const address = `http://localhost:${port}/any/folder/`;

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  forbidOnly: true,
  // Tests wait for states and never for time, so these only bound a failure.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: address,
    viewport: { width: 1180, height: 760 },
    // Animations then start paused.
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: findChromium(), args: ["--enable-unsafe-swiftshader", "--disable-quic"] },
  },
  webServer: { command: `vite preview --base /any/folder/ --port ${port} --strictPort`, url: address },
});
