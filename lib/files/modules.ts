// Module descriptors: languages with their generators, solutions and devkits.
import { parseUuid } from "../mps/references.ts";
import { Token, Tokenizer } from "../xml/tokenizer.ts";
import { modelFile, readSource } from "./model_file.ts";
import { folderOf } from "../paths.ts";

export type ModuleKind = "language" | "generator" | "solution" | "devkit";

export interface Module {
  kind: ModuleKind;
  name: string;
  id: string;
  /** The folders that hold its models. */
  modelFolders: string[];
}

const KINDS = new Map<string, ModuleKind>([
  ["language", "language"],
  ["generator", "generator"],
  ["solution", "solution"],
  ["dev-kit", "devkit"],
]);

const xml = new Tokenizer();

/** The modules in a descriptor, or with `firstOnly` just its own, without folders. Throws if it is unreadable. */
export function readModules(path: string, firstOnly: boolean = false): Module[] {
  xml.reset(readSource(modelFile(path, "standalone", Deno.statSync(path))));
  const modules: Module[] = [];
  /** The module that each open element belongs to. */
  const owners: Module[] = [];
  let contentPath: string | undefined;
  for (let depth = 0, token; (token = xml.next()) !== Token.done; depth = xml.depth) {
    if (token !== Token.startTag && token !== Token.emptyTag) continue;
    const { name } = xml.tag;
    // Deeper <language> and <generator> elements only refer to modules.
    const module = depth === 0 || (depth === 2 && name === "generator") ? readModule() : undefined;
    if (module && modules.push(module) && firstOnly) break;
    const owner = owners[depth] = module ?? owners[depth - 1];
    if (!owner) throw new Error("it is not a module descriptor");
    if (name === "modelRoot") {
      contentPath = (xml.get("type") ?? "default") === "default" ? xml.get("contentPath") ?? "" : undefined;
    }
    const oldStyle = name === "modelRoot" && contentPath === "" && xml.get("path") !== undefined;
    if (oldStyle || (name === "sourceRoot" && contentPath !== undefined)) {
      const folder = xml.get("path") ?? `${contentPath}/${xml.get("location") ?? ""}`;
      owner.modelFolders.push(folder.replace(/^\$\{(module|\w+_descriptor)\}/, () => folderOf(path)));
    }
  }
  return modules;
}

function readModule(): Module | undefined {
  const kind = KINDS.get(xml.tag.name);
  const id = xml.get("uuid");
  const name = xml.get("namespace") ?? xml.get("generatorUID") ?? xml.get("name");
  return kind && id && name ? { kind, name, id: parseUuid(id) ?? id, modelFolders: [] } : undefined;
}

/** The languages among the descriptors, without folders. One that cannot be read stays unknown. */
export function languageModules(descriptors: string[]): Module[] {
  return [...new Set(descriptors.filter((path) => path.endsWith(".mpl")))].flatMap((path) => {
    try {
      return readModules(path, true);
    } catch {
      return [];
    }
  });
}
