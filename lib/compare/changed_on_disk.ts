// The files of `diff FILE FILE`, which also takes folders.
import { realPath, statIfPresent } from "../files/file_system.ts";
import { walk } from "../files/walk.ts";
import { joinPath, relative, resolve, withSlashes } from "../paths.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { kindOfContent, kindOfPath } from "./file_kinds.ts";
import { bytesOnDisk, type ChangedFiles, readOperand, type StoredVersion } from "./stored_versions.ts";

export function changedOnDisk(operands: readonly [string, string]): ChangedFiles {
  const [before, after] = operands.map(withSlashes)
    .map((path) => statIfPresent(path)?.isDirectory ? inFolder(path) : alone(path));
  if (before.length + after.length === 0) throw new UsageError("neither side holds a model or descriptor");
  return { before, after, otherFiles: 0, untrackedFiles: 0 };
}

function alone(path: string): StoredVersion[] {
  if (path === "/dev/null") return [];
  const bytes = readOperand(path), kind = kindOfPath(path) ?? kindOfContent(bytes);
  if (!kind) throw new UsageError(`${quote(path, Infinity)} is neither a model nor a descriptor`);
  return [{ key: ".", path, realPath: realPath(path), kind, bytes }];
}

function inFolder(folder: string): StoredVersion[] {
  const files: StoredVersion[] = [], here = realPath(".");
  const add = (path: string, why?: string): void => {
    const key = relative(resolve(here, folder), resolve(here, path));
    files.push({
      key,
      path,
      realPath: realPath(path),
      kind: kindOfPath(path) ?? "model",
      bytes: why ?? bytesOnDisk(path),
    });
  };
  const other = (found: string): void => {
    const path = found.endsWith(".mps") ? joinPath(found, "modules.xml") : found;
    if (kindOfPath(path) && statIfPresent(path)?.isFile) add(path);
  };
  for (const target of walk(folder, { other })) {
    for (const { path } of target.files) add(path);
    for (const { file, code } of target.faults) add(file, `validate reports ${code}`);
  }
  return files;
}
