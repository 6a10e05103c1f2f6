import { defineConfig } from "@playwright/test";

import { launchOptions } from "./support/chromium.ts";
import { firefox } from "./support/firefox.ts";
import type { Options } from "./support/test.ts";

export default defineConfig<Options>({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  // Generous, so that a loaded machine fails nothing. Speed is the benchmark's business.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, viewport: { width: 1440, height: 900 }, reducedMotion: "reduce", actionTimeout: 20_000 },
  projects: [
    { name: "English", use: { language: "en", colorScheme: "light" } },
    { name: "Hebrew", use: { language: "he", colorScheme: "dark" }, grepInvert: /@once/ },
    { name: "Firefox", use: { ...firefox, language: "en", colorScheme: "light" }, grep: /@firefox/ },
  ],
});
