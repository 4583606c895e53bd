// From a path to the files of one model.
import type { Fault } from "../findings/fault.ts";
import type { TargetKind } from "../findings/report.ts";
import type { FileRole } from "../mps/grammar.ts";
import { baseName, folderOf, joinPath } from "../paths.ts";
import type { ModelFile } from "../read/file_index.ts";
import { disk, type FileSystem, type FolderEntry } from "./file_system.ts";
import { readFailure } from "./index_file.ts";

/** Where a model lies, or a path that turned out to be none. */
export interface Target {
  /** The path as the user gave it. */
  name: string;
  kind: TargetKind;
  /** The model's file, or its folder. */
  path: string;
  /** Equal for all paths to it. */
  realPath: string;
  files: ModelFile[];
  /** Of the paths that gave no file to read. */
  faults: Fault[];
}

const HEADER = ".model";

export function roleOf(name: string): FileRole {
  return name === HEADER ? "header" : name.endsWith(".mpsr") ? "root" : "standalone";
}

export function failedTarget(fault: Fault, kind: TargetKind = "unknown", files: FileSystem = disk): Target {
  const { file: path } = fault;
  return { name: path, kind, path, realPath: files.realPath(path), files: [], faults: [fault] };
}

/** Whether it is only a folder that holds no model file. */
export function isPlainFolder({ faults: [fault] }: Target): boolean {
  return fault?.code === "unsupported-target" && fault.data.found === "folder";
}

export function resolveTarget(name: string, files: FileSystem = disk): Target {
  try {
    const info = files.stat(name);
    const path = !info.isDirectory && roleOf(baseName(name)) === "header" ? folderOf(name) : name;
    if (info.isDirectory || (info.isFile && path !== name)) {
      return { ...folderTarget(files, path, files.realPath(path), files.list(path)), name };
    }
    if (info.isFile) return fileTarget(name, files.realPath(name));
    return failedTarget({ code: "unsupported-target", file: name, data: { found: "special" } }, "unknown", files);
  } catch (error) {
    return failedTarget(readFailure(name, error), "unknown", files);
  }
}

export function fileTarget(path: string, realPath: string): Target {
  const role = roleOf(baseName(path));
  const kind = role === "root" ? "root-file" : "standalone";
  return { name: path, kind, path, realPath, files: [{ path, role }], faults: [] };
}

/** Whether it is meant as a header or root file, in whatever case. */
export function isModelFolderEntry({ name, isDirectory }: FolderEntry): boolean {
  return !isDirectory && /\.mpsr$|^\.model$/i.test(name);
}

/** The fault of a file whose extension MPS would know in lower case. */
export function misspeltExtension(file: string): Fault {
  const name = baseName(file).replace(/\.\w+$/, (extension) => extension.toLowerCase());
  return { code: "misspelt-extension", file, data: { name } };
}

export function folderTarget(files: FileSystem, path: string, realPath: string, all: FolderEntry[]): Target {
  const target: Target = { name: path, kind: "file-per-root", path, realPath, files: [], faults: [] };
  const entries = all.filter(isModelFolderEntry).sort((a, b) => a.name < b.name ? -1 : 1);
  if (entries.length === 0) {
    return {
      ...target,
      kind: "unknown",
      faults: [{ code: "unsupported-target", file: path, data: { found: "folder" } }],
    };
  }
  if (!entries.some(({ name }) => name.toLowerCase() === HEADER)) {
    return { ...target, faults: [{ code: "missing-model-header", file: path }] };
  }
  for (const { name, isFile } of entries) {
    const [file, role] = [joinPath(path, name), roleOf(name)];
    try {
      if (role === "standalone") target.faults.push(misspeltExtension(file));
      else if (isFile || files.stat(file).isFile) target.files.push({ path: file, role });
      else target.faults.push({ code: "unsupported-target", file, data: { found: "special" } });
    } catch (error) {
      target.faults.push(readFailure(file, error));
    }
  }
  return target;
}

/** The same target under its real path. */
export function realTarget(target: Target): Target {
  const { path, realPath } = target;
  const move = (file: string): string => file === path ? realPath : joinPath(realPath, baseName(file));
  return {
    ...target,
    path: realPath,
    files: target.files.map((file) => ({ ...file, path: move(file.path) })),
    faults: target.faults.map((fault) => ({ ...fault, file: move(fault.file) })),
  };
}
