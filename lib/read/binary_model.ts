// A binary model (.mpb) is read as its XML twin, so that there is one grammar and one kind of index.
import type { Fault } from "../findings/fault.ts";
import { formatModuleReference } from "../mps/references.ts";
import { borrowBytes, PADDING, Source } from "../xml/source.ts";
import { escapeXml, indexOf, NodeWriter, type Registry } from "./binary_nodes.ts";
import { BinaryError, BinaryValues, spellModel } from "./binary_values.ts";
import type { Extent } from "./file_index.ts";

const V2 = 0x400, V3 = 0x500;
const encoder = new TextEncoder();

/**
 * The twin of a binary model, on loan like `binary`, which it may overwrite. For the extent `name` it stops after
 * that. Implicit imports show only in the nodes, so there is no head without them.
 */
export function twinOf(file: string, binary: Source, extent: Extent): Source | Fault {
  try {
    const parts = convert(new BinaryValues(binary.content), extent === "name");
    const bytes = borrowBytes(parts.reduce((sum, { length }) => sum + length, 0));
    let length = 0;
    for (const part of parts) bytes.set(part, (length += part.length) - part.length);
    return new Source(bytes.fill(0, length, length + PADDING), length);
  } catch (error) {
    if (!(error instanceof BinaryError)) throw error;
    const reason = binary.length === 0
      ? "the file is empty"
      : binary.startsWith("version https://git-lfs", 0)
      ? 'the file is a Git LFS pointer; run "git lfs pull" to get the model'
      : error.message + (error.at > 0 ? ` at byte ${error.at}` : "");
    return { code: "malformed-binary-model", file, data: { reason } };
  }
}

function convert(input: BinaryValues, onlyName: boolean): Uint8Array[] {
  if (input.int() !== 0x91ababa9) throw new BinaryError("it does not start as a binary model does", 0);
  const version = input.int();
  if (version !== V2 && version !== V3) throw new BinaryError(`its version ${version.toString(16)} is unknown`, 0);
  let xml = `<model ref="${escapeXml(version === V2 ? readV2Name(input) : readV3Name(input))}">`;
  xml += '<persistence version="9" />';
  if (onlyName) return [encoder.encode(`${xml}<languages/></model>`)];
  if (input.has(0x7e)) {
    if (version === V2) input.byte();
    xml += repeat(input.short(), () => tag("attribute", { name: input.text(), value: input.text() }));
  }
  const omitsIds = version === V3 && (input.byte() & 1) === 1;
  pass(input, 0xabababab, "the end of the header");
  const [registryXml, registry] = readRegistry(input, omitsIds);
  xml += `<languages>${version === V2 ? readV2Languages(input) : readV3Languages(input)}</languages>`;
  const declared = new Set<number>();
  for (let left = input.int(); left > 0; left--) {
    const model = input.model();
    if (model !== undefined) declared.add(model);
    if (version === V2) input.int();
  }
  pass(input, 0xbabababa, "the start of the nodes");
  const nodes = new NodeWriter(input, registry);
  const roots = nodes.roots();
  if (input.at < input.bytes.length) throw new BinaryError("more follows its last node", input.at);
  const imports = Array.from(
    new Set([...declared, ...nodes.targets]),
    (model) =>
      tag("import", { index: indexOf(model), ref: input.models[model], ...!declared.has(model) && { implicit: true } }),
  );
  xml += `<imports>${imports.join("")}</imports><registry>${registryXml}</registry>`;
  return [encoder.encode(xml), roots, encoder.encode("</model>")];
}

function readV2Name(input: BinaryValues): string {
  const model = input.model();
  if (model === undefined) throw input.unexpected("a model");
  input.int();
  return input.models[model];
}

function readV3Name(input: BinaryValues): string {
  const [module, id] = [input.module(), input.modelId()];
  if (input.byte() !== 0x50) throw input.unexpected("the model's name");
  return spellModel(id, input.text(), module);
}

/** It has no versions, and -1 says so. */
function readV2Languages(input: BinaryValues): string {
  return repeat(input.short(), () => tag("use", { id: input.uuid(), name: input.text(), version: -1 })) +
    repeat(input.short(), () => tag("engage", { ...readModule(input) })) + readDevkits(input);
}

function readV3Languages(input: BinaryValues): string {
  if (input.byte() !== 0x01) throw input.unexpected("the dependencies");
  return repeat(input.short(), () => tag("use", { ...input.language(), version: input.int() | 0 })) +
    repeat(input.short(), () => tag("engage", { ...input.language() })) + readDevkits(input);
}

function readDevkits(input: BinaryValues): string {
  return repeat(input.short(), () => tag("devkit", { ref: formatModuleReference(readModule(input)) }));
}

function readModule(input: BinaryValues): { id: string; name: string } {
  const module = input.module();
  if (!module) throw input.unexpected("a module");
  return module;
}

function readRegistry(input: BinaryValues, omitsIds: boolean): [xml: string, Registry] {
  const registry: Registry = { concepts: [], property: 0, reference: 0, child: 0 };
  const features = (kind: "property" | "reference" | "child"): string =>
    repeat(input.short(), () => {
      const entry = `<${kind} id="${input.long()}" name="${escapeXml(input.text())}"`;
      const order = kind === "child" && input.byte() !== 0 ? ' unordered="true"' : "";
      return `${entry} index="${indexOf(registry[kind]++)}"${order} />`;
    });
  const concept = (language: string): string => {
    const [id, name, bits, stubTag] = [input.long(), escapeXml(input.text()), input.byte(), input.byte()];
    if (stubTag !== 0x12 && stubTag !== 0x13) throw input.unexpected("a concept's stub");
    const flags = ("nils"[(bits >> 4) & 7] ?? "n") + ("grn"[bits & 15] ?? "g") + (bits & 0x80 ? "I" : "");
    const index = indexOf(registry.concepts.push(omitsIds && /^[^i]n/.test(flags)) - 1);
    return `<concept id="${id}" name="${language}.structure.${name}" flags="${flags}" index="${index}"` +
      `${stubTag === 0x13 ? ` stub="${input.long()}"` : ""}>` +
      `${features("property")}${features("reference")}${features("child")}</concept>`;
  };
  pass(input, 0x5a5a5a5a, "the start of the registry");
  const xml = repeat(input.short(), () => {
    const [id, name] = [input.uuid(), escapeXml(input.text())];
    return `<language id="${id}" name="${name}">${repeat(input.short(), () => concept(name))}</language>`;
  });
  pass(input, 0xa5a5a5a5, "the end of the registry");
  return [xml, registry];
}

function pass(input: BinaryValues, marker: number, what: string): void {
  if (input.int() !== marker) throw input.unexpected(what);
}

function repeat(times: number, read: () => string): string {
  let xml = "";
  while (times-- > 0) xml += read();
  return xml;
}

function tag(name: string, attributes: Record<string, string | number | boolean>): string {
  let xml = `<${name}`;
  for (const key in attributes) xml += ` ${key}="${escapeXml(String(attributes[key]))}"`;
  return `${xml} />`;
}
