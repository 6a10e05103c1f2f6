import { expect, type Page } from "@playwright/test";

export function overlappingLabels(page: Page): Promise<string[]> {
  return page.locator(".map .label").evaluateAll((labels) => {
    const boxes = labels.map((label) => label.getBoundingClientRect());
    const touch = (a: DOMRect, b: DOMRect) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return labels.filter((_, index) => boxes.some((other) => touch(boxes[index]!, other))).map((label) => label.textContent);
  });
}

/** Where the map's origin is on the screen, once the camera has come to rest. Zooming moves it too. */
export async function restingCamera(page: Page): Promise<string> {
  // The backdrop is painted anew when the camera rests, and until then is shifted to follow it.
  await expect(page.locator(".map-backdrop")).toHaveAttribute("style", /translate\(0px, 0px\) scale\(1\)/);
  return page.locator(".map-labels").evaluate((labels) => labels.style.transform);
}

/** Each node's place by its id, in the newest picture that the server has sent. */
export function watchPlaces(page: Page): () => Promise<Record<string, unknown>> {
  let newest: Promise<{ nodes: { id: string; at: unknown }[] }>;
  page.on("response", (response) => {
    if (response.url().endsWith("/api/draw")) newest = response.json().catch(() => ({ nodes: [] }));
  });
  return async () => Object.fromEntries((await newest).nodes.map(({ id, at }) => [id, at]));
}
