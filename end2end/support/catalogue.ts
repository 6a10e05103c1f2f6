import { readFileSync } from "node:fs";

import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";

export type Language = "en" | "pt" | "hi" | "he";
export type Translate = (id: string, values?: Record<string, FluentVariable>) => string;

/** The window's own texts, so that one test reads the page in any language. */
export function translator(language: Language): Translate {
  const bundle = new FluentBundle(language, { useIsolating: language === "he" });
  for (const area of ["common", "window"]) {
    const file = new URL(`../../shared/locales/${language}/${area}.ftl`, import.meta.url);
    bundle.addResource(new FluentResource(readFileSync(file, "utf8")));
  }
  return (id, values) => {
    const pattern = bundle.getMessage(id)?.value;
    if (!pattern) throw new Error(`the catalogue has no ${id}`);
    return bundle.formatPattern(pattern, values);
  };
}
