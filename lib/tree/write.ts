// From a tree to the bytes that MPS would save.
import type { ModelReference } from "../mps/references.ts";
import { importIndex } from "./indices.ts";
import { Unwritable, XmlOutput } from "./output.ts";
import { deriveRegistry, type Registry } from "./registry.ts";
import { placeRoots } from "./root_files.ts";
import { type ModelBytes, type ModelTree, type StoredFile, TreeError, type TreeImport, type TreeNode } from "./tree.ts";
import { closeModel, openModel, writeImports, writeRegistry } from "./write_header.ts";
import { writeRoot } from "./write_nodes.ts";

const output = new XmlOutput();

/** One file to write. A header has no registry. */
interface Part {
  file: StoredFile;
  content?: "header" | "root";
  roots: TreeNode[];
  registry?: Registry;
}

/**
 * All files of the model, so a file that was read and is not among them is to be deleted. The tree stays as it is.
 * Throws a `TreeError` for what no file can hold, such as a character that XML forbids.
 * A model of one file declares what the roots in `declared` use, so that two trees can be written with the same indices.
 */
export function writeModel(tree: ModelTree, declared: TreeNode[] = tree.roots): ModelBytes {
  const parts = partsOf(tree, declared);
  const lone = tree.layout === "header" || tree.layout === "root";
  const listed = tree.imports.filter(({ implicit }) => lone || !implicit);
  const imports = withImplicit(tree, listed, parts.flatMap(targetsOf));
  const indices = assignImportIndices(imports, lone);
  return new Map(parts.map((part) => {
    const own = part.content === "root" ? withImplicit(tree, [], targetsOf(part)) : imports;
    return [part.file.name, writePart(tree, part, own, indices)];
  }));
}

function partsOf(tree: ModelTree, declared: TreeNode[]): Part[] {
  const { layout, roots, files: [file] } = tree;
  if (layout === "standalone") return [{ file, roots, registry: deriveRegistry(declared) }];
  if (layout !== "file-per-root" && roots.length > (layout === "root" ? 1 : 0)) {
    throw new TreeError(`a ${layout} file cannot hold so many roots`, file.name);
  }
  const rootPart = (file: StoredFile, roots: TreeNode[]): Part => {
    return { file, content: "root", roots, registry: deriveRegistry(roots) };
  };
  if (layout === "root") return [{ ...rootPart(file, declared), roots }];
  return [{ file, content: "header", roots: [] }, ...placeRoots(tree).map(([file, root]) => rootPart(file, [root]))];
}

function targetsOf({ registry }: Part): ModelReference[] {
  return registry ? [...registry.targets.values()] : [];
}

/** Each model once: the explicit ones, and then the rest. */
function withImplicit({ reference }: ModelTree, listed: TreeImport[], targets: ModelReference[]): TreeImport[] {
  const imports = new Map<string, TreeImport>();
  const add = (entry: TreeImport): unknown => imports.has(entry.model.id) || imports.set(entry.model.id, entry);
  for (const entry of listed) if (!entry.implicit) add(entry);
  listed.forEach(add);
  for (const model of targets) if (model.id !== reference.id) add({ model, implicit: true });
  return [...imports.values()];
}

function assignImportIndices(imports: TreeImport[], keep: boolean): Map<string, string> {
  const indices = new Map<string, string>();
  const taken = new Set<string>();
  const claim = (model: ModelReference, index: string): void => {
    if (!taken.has(index)) indices.set(model.id, index);
    taken.add(index);
  };
  for (const { model, index } of imports) if (keep && index && !index.includes(":")) claim(model, index);
  for (const { model } of imports) {
    for (let clashes = 0; !indices.has(model.id); clashes++) claim(model, importIndex(model, clashes));
  }
  return indices;
}

function writePart(tree: ModelTree, part: Part, imports: TreeImport[], importIndices: Map<string, string>): Uint8Array {
  const { file, content, roots, registry } = part;
  try {
    output.start(file.lineEnd);
    openModel(output, tree, content);
    writeImports(output, imports, importIndices);
    if (registry) {
      writeRegistry(output, registry);
      const spelling = { modelId: tree.reference.id, rows: registry.rows, importIndices };
      for (const root of roots) writeRoot(output, root, spelling);
    }
    closeModel(output);
    return output.finish();
  } catch (error) {
    throw error instanceof Unwritable ? new TreeError(error.message, file.name) : error;
  }
}
