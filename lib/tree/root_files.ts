// Which file each root of a file-per-root model goes to.
import { decimalOf } from "../mps/id_spelling.ts";
import { compareText } from "../text.ts";
import { type ModelTree, nameOf, type StoredFile, type TreeNode } from "./tree.ts";

const EXTENSION = ".mpsr";
/** What Java counts as white space, beyond ASCII. */
const SPACES = /[\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000]/g;

/** Sorted by name, which is the order in which MPS loads them. */
export function placeRoots({ roots, files: [header, ...stored] }: ModelTree): [StoredFile, TreeNode][] {
  const unclaimed = new Map<string | undefined, StoredFile[]>();
  for (const file of stored) unclaimed.set(file.root?.id, [...unclaimed.get(file.root?.id) ?? [], file]);
  const placed: [StoredFile, TreeNode][] = [];
  const unplaced = roots.filter((root) => {
    const files = unclaimed.get(root.id) ?? [];
    const at = files.findIndex((file) => file.root!.name === nameOf(root));
    if (at >= 0) placed.push([files.splice(at, 1)[0], root]);
    return at < 0;
  });
  const taken = new Set(placed.map(([{ name }]) => name.toLowerCase()));
  const nextNumbers = new Map<string, number>();
  for (const root of unplaced) {
    const stem = stemOf(root);
    let name = stem + EXTENSION;
    let number = nextNumbers.get(stem) ?? 2;
    while (taken.has(name.toLowerCase())) name = stem + number++ + EXTENSION;
    nextNumbers.set(stem, number);
    taken.add(name.toLowerCase());
    placed.push([{ name, lineEnd: (unclaimed.get(root.id)?.shift() ?? header).lineEnd }, root]);
  }
  return placed.sort(([a], [b]) => compareText(a.name, b.name));
}

/** No separator survives, so a name cannot lead out of the model's folder. */
function stemOf(root: TreeNode): string {
  const stem = (nameOf(root) ?? "")
    .replace(/[^ -\uffff]/g, "")
    .replace(SPACES, " ")
    .replace(/[\\/:"*?<>|#]/g, "_")
    .replace(/[\x7f-\uffff]/g, (unit) => /[\p{L}\p{Nd}]/u.test(unit) ? unit : "_")
    .trim();
  return stem || (/^\d+$/.test(decimalOf(root.id)) ? decimalOf(root.id) : "Root");
}
