import type { LaunchOptions } from "@playwright/test";
import which from "which";

/** The system's Chromium if there is one, else the one that `playwright install` fetches. */
export const launchOptions: LaunchOptions = {
  executablePath: which.sync("chromium", { nothrow: true }) ?? undefined,
  // No name is looked up, in any tab. A route would miss the first request of a new one.
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
};
