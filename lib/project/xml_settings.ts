// What module descriptors and the files in `.mps` have in common: they are small XML files that hold paths.
import type { Store } from "../files/store.ts";
import type { Fault } from "../findings/fault.ts";
import { resolve } from "../paths.ts";
import { diagnose } from "../read/diagnose.ts";
import { parseElements, type XmlElement } from "../xml/element.ts";
import { XmlFile } from "../xml/file.ts";
import { type Source, XmlError } from "../xml/source.ts";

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

type Reader<Result> = (store: Store, path: string) => Result | Fault;

/** Reads each file once in some way, and turns bad XML into its fault. */
export function reader<Result>(read: (source: Source) => Result): Reader<Result> {
  const results = new WeakMap<XmlFile, Result | Fault>();
  return (store, path) => {
    const file = store.text(path);
    if (!(file instanceof XmlFile)) return file;
    try {
      if (!results.has(file)) results.set(file, read(file.source));
    } catch (error) {
      if (!(error instanceof XmlError)) throw error;
      results.set(file, diagnose(path, file.source, 0, error));
    }
    return results.get(file)!;
  };
}

/** The root element of a file, or why it has none. */
export const readElements: Reader<XmlElement> = reader(parseElements);

/** The elements that a path of names leads to. */
export function select(element: XmlElement, ...names: string[]): XmlElement[] {
  let found = [element];
  for (const name of names) {
    const parents = found;
    found = [];
    for (const { children } of parents) for (const child of children) if (child.name === name) found.push(child);
  }
  return found;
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
