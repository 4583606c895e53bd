// From a path to the files of one model.
import type { TargetKind } from "../findings/report.ts";
import type { Fault, FileRole } from "../read/file_index.ts";
import { baseName, folderOf, joinPath } from "../paths.ts";
import { describeFailure, realPath, statIfPresent } from "./file_system.ts";
import { type ModelFile, modelFile } from "./model_file.ts";

export interface Target {
  /** The path as the user gave it. */
  name: string;
  kind: TargetKind;
  /** The model's file, or its folder. */
  path: string;
  files: ModelFile[];
  /** Paths that gave no file to read, and why. */
  failures: { path: string; fault: Fault }[];
  /** Equal for all paths to one file or folder, and for few others. */
  inode: number;
}

const HEADER = ".model";
const PLAIN_FOLDER: Fault = { code: "unsupported-target", detail: "folder" };

export function roleOf(name: string): FileRole {
  return name === HEADER ? "header" : name.endsWith(".mpsr") ? "root" : "standalone";
}

export function failedTarget(name: string, fault: Fault, kind: TargetKind = "unknown"): Target {
  return { name, kind, path: name, files: [], failures: [{ path: name, fault }], inode: 0 };
}

/** Whether it is only a folder that holds no model file. */
export function isPlainFolder({ failures }: Target): boolean {
  return failures[0]?.fault === PLAIN_FOLDER;
}

export function readFailure(error: unknown): Fault {
  return { code: "target-read-failed", detail: describeFailure(error) };
}

export function resolveTarget(name: string): Target {
  try {
    const info = Deno.statSync(name);
    if (info.isDirectory) return folderTarget(name, name, [...Deno.readDirSync(name)]);
    const role = roleOf(baseName(name));
    if (!info.isFile || name.endsWith(".mpb")) {
      return failedTarget(name, { code: "unsupported-target", detail: info.isFile ? "binary" : "special" });
    }
    if (role === "header") return folderTarget(name, folderOf(name), [...Deno.readDirSync(folderOf(name))]);
    const kind = role === "root" ? "root-file" : "standalone";
    return { name, kind, path: name, files: [modelFile(name, role, info)], failures: [], inode: info.ino ?? 0 };
  } catch (error) {
    return failedTarget(name, readFailure(error));
  }
}

export function isModelFolderEntry(entry: Deno.DirEntry): boolean {
  return !entry.isDirectory && roleOf(entry.name) !== "standalone";
}

export function folderTarget(name: string, path: string, entries: Deno.DirEntry[]): Target {
  const names = entries.filter(isModelFolderEntry).map((entry) => entry.name).sort();
  if (names.length === 0) return failedTarget(name, PLAIN_FOLDER);
  if (!names.includes(HEADER)) return failedTarget(name, { code: "missing-model-header" }, "file-per-root");
  const inode = statIfPresent(path)?.ino ?? 0;
  const target: Target = { name, kind: "file-per-root", path, files: [], failures: [], inode };
  for (const fileName of names) addFile(target, joinPath(path, fileName), roleOf(fileName));
  return target;
}

function addFile({ files, failures }: Target, path: string, role: FileRole): void {
  try {
    const info = Deno.statSync(path);
    if (info.isFile) files.push(modelFile(path, role, info));
    else failures.push({ path, fault: { code: "unsupported-target", detail: "special" } });
  } catch (error) {
    failures.push({ path, fault: readFailure(error) });
  }
}

/** Recognises a target that came before, however its path is spelt. */
export class TargetSet {
  private readonly byPath = new Map<string, Target>();
  /** Real paths are slow to get, so they wait until an inode repeats; then its first target is cleared here. */
  private readonly firstByInode = new Map<number, Target | undefined>();

  /** Returns the earlier target, if this one is not new. */
  add(target: Target): Target | undefined {
    const known = this.byPath.get(target.path) ?? this.findByRealPath(target);
    if (!known) this.byPath.set(target.path, target);
    return known;
  }

  private findByRealPath(target: Target): Target | undefined {
    if (!this.firstByInode.has(target.inode)) return void this.firstByInode.set(target.inode, target);
    const first = this.firstByInode.get(target.inode);
    if (first) this.byPath.set(realPath(first.path), first);
    this.firstByInode.set(target.inode, undefined);
    const path = realPath(target.path);
    const known = this.byPath.get(path);
    if (!known) this.byPath.set(path, target);
    return known;
  }
}
