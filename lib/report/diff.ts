// The text of `diff`.
import type { DiffReport, FieldChange, FileDiff, NodeChange, NodePlace, NodeSummary } from "../compare/diff_report.ts";
import { count, printable, quote, shortName } from "../text.ts";

/** Printable lines. Each starts with a word or sign of ours, never with text from a model. */
export function* diffLines({ models, descriptors, unreadable, totals }: DiffReport): Generator<string> {
  for (const model of models) {
    yield* fileLines("model", model, (value) => quote(value, Infinity));
    for (const { root, changes } of model.roots) {
      const isWhole = changes.length === 1 && changes[0].node.id === root.id;
      if (!isWhole) yield printable(`  in ${label(root)}`);
      for (const [at, change] of changes.entries()) {
        for (const line of changeLines(change, changes[at + 1])) yield (isWhole ? "  " : "    ") + printable(line);
      }
    }
    yield "";
  }
  for (const descriptor of descriptors) yield* [...fileLines("descriptor", descriptor, String), ""];
  for (const { path, version, message } of unreadable) {
    yield printable(`cannot read the ${version === "before" ? "old" : "new"} ${path}: ${message}`);
  }
  const nodes = (["added", "deleted", "moved", "changed"] as const).filter((change) => totals[change] > 0)
    .map((change, at) =>
      at === 0 ? `${count(totals[change], "node")} ${change}` : count(totals[change], change, change)
    );
  const counted = (...amounts: [number, string][]): string =>
    amounts.filter(([amount]) => amount > 0).map(([amount, noun]) => count(amount, noun)).join(", ");
  const differing = counted([models.length, "model"], [descriptors.length, "descriptor"]);
  if (differing) yield `Changed ${differing}${nodes.length > 0 ? `: ${nodes.join(", ")}` : ""}`;
  const passed = counted([totals.otherFiles, "other file"], [totals.untrackedFiles, "untracked file"]);
  if (passed) yield `Not compared: ${passed}${totals.untrackedFiles > 0 ? ' (to include them, run "git add -N")' : ""}`;
}

function* fileLines(kind: string, file: FileDiff, show: (value: string) => string): Generator<string> {
  yield printable(`${file.change} ${kind} ${file.name} (${file.path})`);
  for (const { change, kind, name, owner, before, after } of file.fields) {
    const values = (change === "changed" ? [before ?? "(none)", after ?? "(none)"] : [before ?? after])
      .flatMap((value) => value === undefined ? [] : kind === "language" ? value : show(value)).join(" -> ");
    yield printable(`  ${change} ${kind}${name && ` ${name}`}${owner ? ` in ${owner}` : ""}${values && `: ${values}`}`);
  }
}

function* changeLines(change: NodeChange, next: NodeChange | undefined): Generator<string> {
  const { node, within, from, to, fields = [], nodes = 1, outline = [], rendered } = change;
  const place = from && to
    ? ` from ${describePlace(from, to)} to ${describePlace(to, from)}`
    : (from ?? to)?.parent
    ? ` ${from ? "from" : "to"} ${describePlace((from ?? to)!)}`
    : "";
  const context = within && within.id !== (to ?? from)?.parent?.id ? ` in ${label(within)}` : "";
  yield `${change.change} ${label(node, true)}${nodes > 1 ? ` (${count(nodes, "node")})` : ""}${place}${context}`;
  for (const field of fields) yield `  ${describeField(field)}`;
  if (!rendered) yield* outline.map((line) => `  ${from ? "-" : "+"} ${line}`);
  // Several changes in one line share it.
  else if (JSON.stringify(rendered) !== JSON.stringify(next?.rendered) || !rendered.before || !rendered.after) {
    yield* rendered.before?.map((line) => `  - ${line}`) ?? [];
    yield* rendered.after?.map((line) => `  + ${line}`) ?? [];
  }
}

function describeField({ kind, name, before, after, beforeName, afterName }: FieldChange): string {
  const show = (value: string | undefined, target: string | undefined): string => {
    if (value === undefined) return "(none)";
    if (kind === "concept") return value;
    if (kind !== "reference") return quote(value, Infinity);
    return target === undefined ? value : `${quote(target)}${beforeName === afterName ? ` ${value}` : ""}`;
  };
  return `${kind}${name && ` ${name}`}: ${show(before, beforeName)} -> ${show(after, afterName)}`;
}

/** With as much as tells it from the other place. */
function describePlace({ model, root, parent, role, index }: NodePlace, other?: NodePlace): string {
  if (!parent) return `the roots of ${model}`;
  const isFar = other && other.root?.id !== root!.id && root!.id !== parent.id;
  const far = `${isFar ? ` in ${label(root!)}` : ""}${other && other.model !== model ? ` of ${model}` : ""}`;
  return `${role}[${index}] of ${label(parent, !!other && other.parent?.id !== parent.id && !parent.name)}${far}`;
}

function label({ concept, name, subject, id }: NodeSummary, withId: boolean = false): string {
  const title = name !== undefined ? ` ${quote(name)}` : subject !== undefined ? ` for ${quote(subject)}` : "";
  return `${shortName(concept)}${title}${withId ? ` ${id}` : ""}`;
}
