import type { LaunchOptions } from "@playwright/test";
import which from "which";

const executablePath = which.sync("firefox", { nothrow: true }) ?? which.sync("firefox-esr", { nothrow: true });

const options: LaunchOptions = {
  firefoxUserPrefs: {
    // Playwright's `reducedMotion` does not reach Firefox over BiDi.
    "ui.prefersReducedMotion": 1,
    // Firefox calls its maker's services in the background. Without names or a proxy, it reaches only the tests' 127.0.0.1.
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": false,
    "dom.push.connection.enabled": false,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
  },
  // A release of Firefox ignores `services.settings.server` without this.
  env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
};

/**
 * The system's Firefox if there is one, driven over WebDriver BiDi, else the one that `playwright install` fetches.
 * Playwright 1.66 sends `emulation.setMediaFeaturesOverride`, which Firefox 153 ESR refuses, so package.json stays behind it.
 */
export const firefox = {
  browserName: "firefox",
  launchOptions: executablePath ? { ...options, channel: "moz-firefox", executablePath } : options,
} as const;
