import { readdirSync, readFileSync } from "node:fs";

import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";

export type Language = "en" | "pt" | "hi" | "he";
export type Translate = (id: string, values?: Record<string, FluentVariable>) => string;

/** The window's own texts, so that one test reads the page in any language. */
export function translator(language: Language): Translate {
  const bundle = new FluentBundle(language, { useIsolating: language === "he" });
  const folder = new URL(`../../shared/locales/${language}/`, import.meta.url);
  const files = ["common.ftl", ...readdirSync(new URL("window", folder)).map((name) => `window/${name}`)];
  for (const file of files) bundle.addResource(new FluentResource(readFileSync(new URL(file, folder), "utf8")));
  return (id, values) => {
    const pattern = bundle.getMessage(id)?.value;
    if (!pattern) throw new Error(`the catalogue has no ${id}`);
    return bundle.formatPattern(pattern, values);
  };
}
