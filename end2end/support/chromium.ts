import type { LaunchOptions } from "@playwright/test";
import which from "which";

/** The system's Chromium if there is one, else the one that `playwright install` fetches. */
export const launchOptions: LaunchOptions = {
  executablePath: which.sync("chromium", { nothrow: true }) ?? undefined,
};
