// Writes binary models and jars for the tests.
import { Buffer } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { zipSync } from "fflate";
import { decodeId } from "../../lib/mps/id_spelling.ts";
import { parseModuleReference } from "../../lib/mps/references.ts";
import { readModel } from "../../lib/tree/read.ts";
import { visitNodes } from "../../lib/tree/tree.ts";

const hex = (text) => [...Buffer.from(text.replaceAll("-", ""), "hex")];
const number = (value, width) => hex(BigInt.asUintN(8 * width, BigInt(value)).toString(16).padStart(2 * width, "0"));
const counted = (items, write, width = 2) => [number(items.length, width), items.map(write)];

/** Java's modified UTF-8, in chunks. */
function spell(text) {
  const units = text.slice(0, 16_000).split("").map((unit) => unit.charCodeAt(0)).flatMap((code) =>
    code > 0 && code < 0x80
      ? code
      : code < 0x800
      ? [0xc0 | code >> 6, 0x80 | code & 63]
      : [0xe0 | code >> 12, 0x80 | code >> 6 & 63, 0x80 | code & 63]
  );
  const rest = text.slice(16_000);
  return [rest ? 0x2a : 0, number(units.length, 2), units, rest ? spell(rest) : []];
}

/** Spells a value out once, and from then on gives its position. */
function table(repeatTag, write) {
  const known = new Map();
  return (value) => {
    if (value === undefined) return 0x70;
    const key = value.text ?? value;
    if (known.has(key)) return [repeatTag, number(known.get(key), 4)];
    known.set(key, known.size);
    return write(value);
  };
}

/** The binary form of a model's tree, in version 2 or 3. */
export function binaryOf(tree, version = 2) {
  const string = table(0x01, spell);
  const module = table(0x19, (text) => {
    const { id, name } = parseModuleReference(text);
    return [0x17, 0x48, hex(id), string(name)];
  });
  const model = table(0x09, ({ id, name }) => {
    const [owner, stub] = id.split("/");
    if (!stub) return [0x07, 0x28, hex(id.slice(2)), string(name), 0x70];
    return [0x07, 0x26, string(stub), string(`${name}@java_stub`), module(`${owner}(JDK)`)];
  });
  const nodeId = (id) => id.startsWith("~") ? [0x17, string(id)] : [0x18, number(decodeId(id), 8)];

  const place = (target) => target && target.id !== tree.reference.id ? [0x12, model(target)] : 0x11;

  const used = new Map();
  visitNodes(tree.roots, ({ concept, role, properties, references }) => {
    for (const entry of [concept, role, ...[...properties, ...references].map(({ role }) => role)]) {
      if (entry) used.set(entry.key, entry).set((entry.owner ?? entry).key, entry.owner ?? entry);
    }
  });
  const entries = [...used.values()];
  const keys = { concept: [], property: [], reference: [], child: [] };
  const index = (entry) => number(entry ? keys[entry.kind ?? "concept"].indexOf(entry.key) : -1, 2);
  const concept = ({ key, id, name, flags, stub }) => [
    (keys.concept.push(key), number(id, 8)),
    string(name.split(".").at(-1)),
    "nils".indexOf(flags[0]) << 4 | "grn".indexOf(flags[1]) | (flags[2] ? 0x80 : 0),
    stub ? [0x13, number(stub, 8)] : 0x12,
    ["property", "reference", "child"].map((kind) =>
      counted(entries.filter((each) => each.kind === kind && each.owner.key === key), (each) => {
        keys[kind].push(each.key);
        return [number(each.id, 8), string(each.name), kind === "child" ? Number(each.unordered) : []];
      })
    ),
  ];
  const node = (each) => [
    [index(each.concept), nodeId(each.id), index(each.role), 0x7b],
    counted(each.properties, ({ role, value }) => [index(role), string(value)]),
    counted([], () => []),
    counted(
      each.references,
      (to) => [index(to.role), 0x01, nodeId(to.id), place(to.model), string(to.hint)],
    ),
    [counted(each.children, node, 4), 0x7d],
  ];
  const attributes = () => counted(tree.attributes, ({ name, value }) => [string(name), string(value)]);
  const languages = Map.groupBy(entries.filter(({ kind }) => !kind), ({ language }) => language.id);
  const isV2 = version === 2;
  return Uint8Array.from([
    hex(isV2 ? "91ababa900000400" : "91ababa900000500"),
    isV2
      ? [model(tree.reference), number(0, 4), 0x7e, 0, attributes()]
      : [0x70, 0x28, hex(tree.reference.id.slice(2)), 0x50, string(tree.reference.name), 0x7e, attributes(), 0],
    hex("abababab5a5a5a5a"),
    counted([...languages], ([id, all]) => [hex(id), string(all[0].language.name), counted(all, concept)]),
    hex(isV2 ? "a5a5a5a5" : "a5a5a5a501"),
    counted(
      tree.usedLanguages,
      ({ id, name, version }) => isV2 ? [hex(id), string(name)] : [0x30, hex(id), string(name), number(version, 4)],
    ),
    counted([], () => []),
    counted(tree.devkits, module),
    counted(
      tree.imports.filter(({ implicit }) => !implicit),
      (each) => [model(each.model), isV2 ? number(0, 4) : []],
      4,
    ),
    hex("babababa"),
    counted(tree.roots, node, 4),
  ].flat(Infinity));
}

export const treeOf = (xml) => readModel(new Map([["x.mps", Buffer.from(xml)]]));

export function jarOf(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));
}

/** A module's folder as a build packages it: below `module`, with its standalone models in binary form. */
export function packaged(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(files.map(({ parentPath, name }) => {
    const [path, bytes] = [`module/${relative(folder, join(parentPath, name))}`, readFileSync(join(parentPath, name))];
    return name.endsWith(".mps") ? [path.replace(/s$/, "b"), binaryOf(treeOf(bytes))] : [path, bytes];
  }));
}
