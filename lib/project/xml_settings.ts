// What module descriptors and the files in `.mps` have in common: they are small XML files that hold paths.
import type { Store } from "../files/store.ts";
import type { Fault } from "../findings/fault.ts";
import { resolve } from "../paths.ts";
import { diagnose } from "../read/diagnose.ts";
import { parseElements, type XmlElement } from "../xml/element.ts";
import { XmlFile } from "../xml/file.ts";
import { XmlError } from "../xml/source.ts";

/** The values of path variables, by name. */
export type Variables = Readonly<Record<string, string>>;

/** A path in such a file. */
export interface PathSetting {
  element: XmlElement;
  /** As written. */
  text: string;
  /** Undefined where it starts with a variable that has no value. */
  path: string | undefined;
}

const parsed = new WeakMap<XmlFile, XmlElement | Fault>();
const outlines = new WeakMap<XmlFile, XmlElement | Fault>();

/** The root element of a file, or why it has none. */
export function readElements(store: Store, path: string): XmlElement | Fault {
  const file = store.text(path);
  if (!(file instanceof XmlFile)) return file;
  if (!parsed.has(file)) parsed.set(file, parse(file));
  return parsed.get(file)!;
}

/** Likewise, but flat lists of these names may come without their content, and a fault in them unnoticed. */
export function readOutline(store: Store, path: string, skipped: readonly string[]): XmlElement | Fault {
  const file = store.text(path);
  if (!(file instanceof XmlFile)) return file;
  if (!outlines.has(file)) outlines.set(file, parse(file, skipped));
  return "code" in outlines.get(file)! ? readElements(store, path) : outlines.get(file)!;
}

function parse({ path, source }: XmlFile, skipped?: readonly string[]): XmlElement | Fault {
  try {
    return parseElements(source, skipped);
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    return diagnose(path, source, 0, error);
  }
}

/** The elements that a path of names leads to. */
export function select(element: XmlElement, ...names: string[]): XmlElement[] {
  return names.reduce(
    (found, name) => found.flatMap(({ children }) => children.filter((child) => child.name === name)),
    [element],
  );
}

/** The name of the variable that a path starts with: `${name}` or `$NAME$`. */
export function variableIn(text: string): [name: string, rest: string] | undefined {
  const match = /^\$(?:\{([^}]*)\}|([\w.]+)\$)(.*)/s.exec(text);
  return match ? [match[1] ?? match[2], match[3]] : undefined;
}

export function toPathSetting(element: XmlElement, text: string, folder: string, variables: Variables): PathSetting {
  return { element, text, path: expandPath(text, folder, variables) };
}

/** Where a path leads from a folder. Undefined where it starts with a variable that has no value. */
export function expandPath(text: string, folder: string, variables: Variables): string | undefined {
  const [name, rest] = variableIn(text) ?? ["", text];
  const isSet = name === "" || Object.hasOwn(variables, name);
  return isSet ? resolve(folder, ((name && variables[name]) + rest).replaceAll("\\", "/")) : undefined;
}
