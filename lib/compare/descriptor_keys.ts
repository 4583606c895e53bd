// What tells the elements of a module descriptor or `modules.xml` from their siblings, in any version.
import { parseModelReference, parseModuleReference } from "../mps/references.ts";
import { baseName } from "../paths.ts";
import { parseElements, type XmlElement } from "../xml/element.ts";
import { LineMap } from "../xml/line_map.ts";
import { type Source, XmlError } from "../xml/source.ts";

/** In the order in which they count. */
const NAMING_ATTRIBUTES = ["contentPath", "location", "path", "filepath", "type", "name"];
const REFERRING_ATTRIBUTES = ["reference", "modelUID", "generatorUID"];

const DEEPEST = 100;

/** The root element, or why there is none. */
export function parseDescriptor(source: Source): XmlElement | string {
  try {
    const element = parseElements(source);
    for (let level = [element], depth = 0; level.length > 0; level = level.flatMap(({ children }) => children)) {
      if (++depth > DEEPEST) return "it is nested too deeply for a descriptor";
    }
    return element;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    return `line ${new LineMap(source).locate(error.at).line}: ${error.message}`;
  }
}

/** The ID and name of the module, language or model that the element stands for. */
export function subjectOfElement({ name, attributes, text }: XmlElement): { id: string; name: string } | undefined {
  if (attributes.slang) {
    const [, id = attributes.slang, ...rest] = attributes.slang.split(":");
    return { id, name: rest.join(":") };
  }
  if (attributes.fqName && attributes.id) return { id: attributes.id, name: attributes.fqName };
  if (attributes.uuid && name === "generator") return { id: attributes.uuid, name: attributes.namespace ?? "" };
  const reference = REFERRING_ATTRIBUTES.map((key) => attributes[key]).find(Boolean) ?? (text || attributes.name || "");
  const subject = reference.endsWith(")") ? parseModuleReference(reference) ?? parseModelReference(reference) : "";
  return typeof subject === "string" ? undefined : subject;
}

/** What a person would call it. */
export function labelOf(element: XmlElement): string | undefined {
  return subjectOfElement(element)?.name ?? NAMING_ATTRIBUTES.map((key) => element.attributes[key]).find(Boolean);
}

/** Equal for elements that differ only in blanks, comments and the order of attributes. */
export function contentOf({ name, attributes, text, children }: XmlElement): string {
  return `<${name}${JSON.stringify([Object.entries(attributes).sort(), text])}${children.map(contentOf).join("")}>`;
}

/** An element that means something only as a whole. */
export function isAtomic({ name }: XmlElement): boolean {
  return name === "mapping-priority-rule";
}

/** The children of each version by their keys. The first version is the one that the others stem from. */
export function keyChildren(versions: XmlElement[][]): Map<string, XmlElement>[] {
  const isUnique = (keyOf: (element: XmlElement) => string): (element: XmlElement) => boolean => {
    const groups = versions.map((children) => Map.groupBy(children, keyOf));
    return (element) => groups.every((group) => (group.get(keyOf(element))?.length ?? 0) < 2);
  };
  const fileOf = ({ attributes }: XmlElement): string => baseName(attributes.path ?? "");
  const [isOnlyOfName, isOnlyOfFile] = [isUnique(({ name }) => name), isUnique(fileOf)];
  // A key that starts with "?" is made of values that an edit may change.
  const keyOf = (element: XmlElement): string => {
    const { name, attributes } = element, subject = subjectOfElement(element), label = labelOf(element);
    if (subject) return `${name} ${subject.id} ${attributes.scope ?? "regular"}`;
    if (name === "modulePath") return `${name} ${isOnlyOfFile(element) ? fileOf(element) : attributes.path}`;
    if (label !== undefined) return `${name === "facet" ? "" : "?"}${name} ${label}`;
    return isOnlyOfName(element) && !isAtomic(element) ? name : `?${name} ${contentOf(element)}`;
  };
  const [base, ...others] = versions.map((children) => {
    const keyed = new Map<string, XmlElement>();
    for (const child of children) {
      let key = keyOf(child);
      while (keyed.has(key)) key += "+";
      keyed.set(key, child);
    }
    return keyed;
  });
  return [base, ...others.map((keyed) => pairEdited(base, keyed))];
}

/** Where as many elements of a name went as came, those were edited, and keep their keys. */
function pairEdited(base: Map<string, XmlElement>, keyed: Map<string, XmlElement>): Map<string, XmlElement> {
  const onlyIn = (a: typeof base, b: typeof base): Map<string, string[]> =>
    Map.groupBy([...a.keys()].filter((key) => key[0] === "?" && !b.has(key)), (key) => a.get(key)!.name);
  const gone = onlyIn(base, keyed), former = new Map<string, string>();
  for (const [name, come] of onlyIn(keyed, base)) {
    if (gone.get(name)?.length === come.length) come.forEach((key, at) => former.set(key, gone.get(name)![at]));
  }
  return new Map([...keyed].map(([key, element]) => [former.get(key) ?? key, element]));
}
