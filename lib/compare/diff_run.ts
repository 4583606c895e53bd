// A run of `diff`: from its options to the report.
import { sameBytes } from "../bytes.ts";
import { lazy } from "../lazy.ts";
import { compareText } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { Source } from "../xml/source.ts";
import { parseDescriptor } from "./descriptor_keys.ts";
import { type DescriptorFile, diffDescriptors } from "./diff_descriptors.ts";
import { diffModels } from "./diff_models.ts";
import type { DiffOptions, DiffReport } from "./diff_report.ts";
import { type ComparedFile, pairUp } from "./model_pairs.ts";
import { type Both, type ChangedFiles, mapBoth, readForComparing, type StoredVersion } from "./stored_versions.ts";
import { withoutUnchangedRoots } from "./unchanged_roots.ts";

type ReadFile = ComparedFile | DescriptorFile;

export async function runDiff(options: DiffOptions): Promise<DiffReport> {
  const changed = await findChanged(options), unreadable: DiffReport["unreadable"] = [];
  const read = { before: [] as ReadFile[], after: [] as ReadFile[] };
  for (const pair of pairUp(changed, ({ key }) => key)) {
    const files = await readPair(pair);
    // The readable version alone would look like an added or deleted file.
    const isWhole = typeof files.before !== "string" && typeof files.after !== "string";
    mapBoth(files, (file, version) => {
      if (typeof file === "string") unreadable.push({ path: pair[version]!.path, version, message: file });
      else if (file && isWhole) read[version].push(file);
    });
  }

  const { models, subjects } = diffModels(
    mapBoth(read, (files) => files.filter((file): file is ComparedFile => "tree" in file)),
    options.limit ?? 10,
  );
  const descriptors = diffDescriptors(
    mapBoth(read, (files) => files.filter((file): file is DescriptorFile => "element" in file)),
  );
  if (subjects.size > 0 && !options.outline) {
    const { addRenderings } = await lazy<typeof import("./diff_render.ts")>("./diff_render.ts", import.meta);
    await addRenderings(subjects, options);
  }
  const { otherFiles, untrackedFiles } = changed;
  const totals = { added: 0, deleted: 0, moved: 0, changed: 0, otherFiles, untrackedFiles };
  for (const { change, nodes = 1 } of subjects.keys()) totals[change] += nodes;
  for (const list of [models, descriptors, unreadable]) list.sort((a, b) => compareText(a.path, b.path));
  const status = unreadable.length > 0 ? "incomplete" : models.length + descriptors.length > 0 ? "different" : "same";
  return { status, models, descriptors, unreadable, totals };
}

async function findChanged(options: DiffOptions): Promise<ChangedFiles> {
  const { files, revisions, paths, staged } = options;
  if (!files) {
    return (await lazy<typeof import("./changed_in_git.ts")>("./changed_in_git.ts", import.meta)).changedInGit(options);
  }
  if (files.length !== 2 || revisions?.length || paths?.length || staged) {
    throw new UsageError("diff takes either two files, or revisions and paths");
  }
  return (await lazy<typeof import("./changed_on_disk.ts")>("./changed_on_disk.ts", import.meta)).changedOnDisk(files);
}

/** A file that cannot be read gives the reason. Equal files are not read. */
async function readPair(
  { before, after }: Both<StoredVersion | undefined>,
): Promise<Both<ReadFile | string | undefined>> {
  if (typeof before?.bytes === "object" && typeof after?.bytes === "object") {
    if (sameBytes(before.bytes, after.bytes)) return { before: undefined, after: undefined };
    const areXml = before.kind === "model" && after.kind === "model";
    const rest = areXml && withoutUnchangedRoots({ before: before.bytes, after: after.bytes });
    const files = rest &&
      { before: await readVersion(before, rest.before), after: await readVersion(after, rest.after) };
    // Only the whole file has the right line for a fault.
    if (files && typeof files.before !== "string" && typeof files.after !== "string") return files;
  }
  return { before: before && await readVersion(before), after: after && await readVersion(after) };
}

async function readVersion(file: StoredVersion, part?: Uint8Array): Promise<ReadFile | string> {
  const { bytes, kind } = file;
  if (typeof bytes === "string") return bytes;
  if (kind === "descriptor") {
    const element = parseDescriptor(Source.of(bytes));
    return typeof element === "string" ? element : { ...file, bytes, element };
  }
  const tree = await readForComparing(part ?? bytes, kind);
  return typeof tree === "string" ? tree : { ...file, bytes, tree };
}
