import type { EditErrorCode } from "../edit/edit_error.ts";
import { CATALOGUE } from "../findings/catalogue.ts";
import type { CodeEntry } from "../findings/code.ts";
import { nearNames } from "../near_names.ts";
import { listOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { EDIT_PAGE, OPERATION_PAGES } from "./edit_pages.ts";
import { ERRORS } from "./errors.ts";
import { EXAMPLES } from "./examples.ts";
import { type Page, TOPICS } from "./topics.ts";

const LISTED = { ...TOPICS, edit: EDIT_PAGE };

export function explain(topic?: string): string {
  if (topic === undefined) {
    return `Topics\n${listPages(Object.entries(LISTED))}\nFinding codes\n${listPages([...CATALOGUE])}\n` +
      'Run "mops explain NAME" for a page.\n';
  }
  const entry = CATALOGUE.get(topic);
  if (entry) return explainCode(topic, entry);
  if (Object.hasOwn(ERRORS, topic)) return `${topic}: ${ERRORS[topic as EditErrorCode]}\n`;
  return showPage(topic, { ...EXAMPLES, ...LISTED, ...OPERATION_PAGES }, [...CATALOGUE.keys(), ...Object.keys(ERRORS)]);
}

export function listPages(pages: [string, { summary: string }][]): string {
  const width = Math.max(...pages.map(([name]) => name.length)) + 2;
  return pages.map(([name, { summary }]) => `  ${name.padEnd(width)}${summary}\n`).join("");
}

export function showPage(name: string, pages: Record<string, Page>, otherNames: string[] = []): string {
  if (Object.hasOwn(pages, name)) return `${name}: ${pages[name].summary}\n\n${pages[name].text}\n`;
  const near = nearNames(name, [...Object.keys(pages), ...otherNames]);
  const advice = near.length > 0 ? `did you mean ${listOf(near, "or")}?` : "leave it out to list them all";
  throw new UsageError(`unknown topic ${quote(name)}; ${advice}`);
}

function explainCode(code: string, entry: CodeEntry): string {
  const { severity, layer, source, summary, inMps, repair, fix, example } = entry;
  const sections = [
    `${code} (${severity}; layer ${layer}, source ${source})`,
    summary,
    `In MPS: ${inMps}`,
    `Repair: ${repair}`,
    ...fix ? [`mops fix ${fix}`] : [],
    ...example
      ? [
        `Broken:\n${indent(example.broken)}`,
        example.mended ? `Mended:\n${indent(example.mended)}` : "Mended: without it.",
      ]
      : [],
  ];
  return `${sections.join("\n\n")}\n`;
}

function indent(text: string): string {
  return text.replace(/^ */gm, "  ");
}
