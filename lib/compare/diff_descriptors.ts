// The changes of module descriptors and `modules.xml`, element by element. Their order is no change.
import { sameBytes } from "../bytes.ts";
import { baseName } from "../paths.ts";
import { word } from "../text.ts";
import type { XmlElement } from "../xml/element.ts";
import { isAtomic, keyChildren, labelOf, subjectOfElement } from "./descriptor_keys.ts";
import type { FieldChange, FileDiff } from "./diff_report.ts";
import { changeOf, compareValue } from "./facts.ts";
import { pairUp } from "./model_pairs.ts";
import { type Both, mapBoth, type StoredVersion } from "./stored_versions.ts";

export interface DescriptorFile extends StoredVersion {
  bytes: Uint8Array;
  element: XmlElement;
}

/** What the children of a list are called, where their own name would not tell. */
const KINDS = new Map([
  ["languageVersions", "language version"],
  ["dependencyVersions", "module version"],
  ["runtime", "runtime dependency"],
  ["external-templates", "extended generator"],
  ["accessoryModels", "accessory model"],
  ["projectModules", "module"],
]);

export function diffDescriptors(files: Both<DescriptorFile[]>): FileDiff[] {
  return pairUp(files, ({ key }) => key, ({ element }) => element.attributes.uuid).flatMap(({ before, after }) => {
    const { path, element } = after ?? before!, change = changeOf(before, after);
    const fields = !after ? [] : [
      ...before?.key === after.key ? [] : compareValue("path", before?.path, path),
      // The versions in a new descriptor are many, and only follow from its dependencies.
      ...compare({ before, after }, { before: before?.element, after: element }).filter(({ kind }) =>
        before || !kind.endsWith(" version")
      ),
    ];
    const name = element.attributes.namespace ?? element.attributes.name ?? baseName(path);
    return change === "changed" && fields.length === 0 ? [] : [{ change, name, path, fields }];
  });
}

function compare(
  files: Both<DescriptorFile | undefined>,
  elements: Both<XmlElement | undefined>,
  list?: string,
  owner?: string,
): FieldChange[] {
  const { before, after } = elements,
    element = after ?? before!,
    name = list === undefined ? "" : labelOf(element) ?? "";
  const texts = mapBoth(
    elements,
    (element, version) => element && files[version]!.bytes.subarray(element.start, element.end),
  );
  if (texts.before && texts.after && sameBytes(texts.before, texts.after)) return [];
  const all = mapBoth(elements, (element) => element ? valuesOf(element) : []);
  const values = mapBoth(
    all,
    (own, version) =>
      own.filter((value) => !all[version === "after" ? "before" : "after"].includes(value))
        .filter((value) => (before && after) || !value.endsWith(`=${word(name)}`)).join(" ") || undefined,
  );
  const isEntry = !(before && after) && (name !== "" || (element.children.length === 0 && !isList(element)));
  const kind = KINDS.get(list ?? "") ?? element.name;
  const own: FieldChange[] = isEntry || values.before || values.after
    ? [{ change: changeOf(before, after), kind, name, owner, ...values }]
    : [];
  if (isAtomic(element) || (!after && name)) return own;
  const [was, is] = keyChildren([before?.children ?? [], after?.children ?? []]);
  const inner = name && element.name !== "component" ? `${kind} ${name}` : owner;
  return own.concat(
    [...new Set([...was.keys(), ...is.keys()])]
      .flatMap((key) => compare(files, { before: was.get(key), after: is.get(key) }, element.name, inner)),
  );
}

/** An empty list says no more than an absent one. */
function isList({ name }: XmlElement): boolean {
  return /s$|^runtime$|Path$|^external-|^mapping-/.test(name);
}

/** Without the reference that identifies it, whose name may be stale. */
function valuesOf(element: XmlElement): string[] {
  const subject = subjectOfElement(element),
    isOwn = (value: string): boolean => !subject || !value.includes(subject.id);
  const values = Object.entries(element.attributes).filter(([, value]) => isOwn(value))
    .map(([key, value]) => `${key}=${word(value)}`).sort();
  if (element.text && isOwn(element.text)) values.push(word(element.text));
  const spell = (inner: XmlElement): string =>
    `${inner.name}(${[...Object.values(inner.attributes).map(word), ...inner.children.map(spell)].join(" ")})`;
  return isAtomic(element) ? [...values, ...element.children.map(spell)] : values;
}
