import { whyInvalidId } from "../../mps/id_spelling.ts";
import { quote } from "../../text.ts";
import { type Codes, defineCodes, type Site } from "../code.ts";

/** The node ID in an attribute; in `to`, it follows the import index. */
export function nodeIdAt({ attribute, value }: Site): string {
  return attribute === "to" ? value.slice(value.indexOf(":") + 1) : value;
}

/** `Reference "author" of Book "Emma"`. */
export function describeReference({ role, node }: Site): string {
  return `Reference ${role} of ${node}`;
}

/** The name that the target had when MPS last saved the reference. */
export function describeHint({ get }: Site): string {
  const hint = get("resolve");
  return hint === undefined ? "" : ` (resolve=${quote(hint)})`;
}

/** What to write in place of a faulty target, where the files tell. */
export function adviseTarget(site: Site): string {
  const meant = site.meantTarget();
  if (!meant) return "";
  const { by, id, from } = meant;
  const target = from ? `to=${quote(`${from.index}:${id}`, 160)}` : `node=${quote(id)}`;
  if (by === "name") return `; the node of that name is ${target}`;
  return `; that ID is in ${from ? `the model ${quote(from.model, 160)}` : "this model"}, so write ${target}` +
    (from?.isInHeader ? " and copy the <import> from .model" : "");
}

function whyInvalidTarget({ get }: Site): string {
  const to = get("to");
  if (to === undefined) return 'has no target; give it node="ID" within this model, or to="IMPORT:ID"';
  const node = get("node");
  if (node !== undefined) return `has both node=${quote(node)} and to=${quote(to)}; keep one`;
  const fault = to.startsWith(":") ? "an empty import index" : "no colon";
  return `has ${fault} in to=${quote(to)}; write to="IMPORT:ID", or node="ID" within this model`;
}

export interface NodeIdData {
  "invalid-node-id": null;
  "forbidden-dynamic-node-id": null;
  "duplicate-node-id": null;
}

export const NODE_ID_CODES: Codes<NodeIdData> = defineCodes<NodeIdData>("structural", "node-id", {
  "invalid-node-id": {
    summary: "A node ID is neither canonical base 64 nor a foreign ID that starts with `~`.",
    inMps: "Depending on the text, the model does not load, or the ID silently becomes another number.",
    repair: "Take fresh IDs from `mops generate-ids`, and respell decimal ones with `mops convert-id`.",
    fix: "respells a decimal ID.",
    example: { broken: 'id="6571209846520198731"', mended: 'id="5GLC8CAoFpb"' },
    message: (site) =>
      `Invalid node ID ${quote(nodeIdAt(site))} in ${site.attribute}=: ${whyInvalidId(nodeIdAt(site))}` +
      (/^\d+$/.test(nodeIdAt(site)) ? "" : adviseTarget(site)),
  },
  "forbidden-dynamic-node-id": {
    summary: "`^` stands in place of a node ID.",
    inMps: "MPS writes it for a reference that has no target node. It is looked up by name, or stays dead.",
    repair: "Write the ID of the target; `mops find root-by-name` may find it from the resolve text.",
    example: { broken: 'to=":^" resolve="Emma"', mended: 'node="5Kq0aB7xL2b" resolve="Emma"' },
    message: (site) =>
      site.attribute === "id"
        ? '"^" marks a dynamic reference and cannot be the ID of a node'
        : `${describeReference(site)} has the dynamic marker "^" in place of a target ID${describeHint(site)}` +
          adviseTarget(site),
  },
  "duplicate-node-id": {
    summary: "Two nodes of one model have the same ID.",
    inMps: "The first keeps it. Later ones silently get new IDs, and references to them go to the first.",
    repair: "Give the new node, and the references to it, an ID from `mops generate-ids`.",
    example: {
      broken: 'id="5Kq0aB7xL2b" role="3books">\n      <property role="TrG5h" value="Persuasion" />',
      mended: 'id="5Kq0aB7xL2c" role="3books">\n      <property role="TrG5h" value="Persuasion" />',
    },
    message: ({ value, related }) => `Node ID ${quote(value)} is already used by ${related.node}`,
    related: "First use",
  },
});

export interface ReferenceData {
  "invalid-reference-target": null;
  "unresolved-local-reference": null;
}

export const REFERENCE_CODES: Codes<ReferenceData> = defineCodes<ReferenceData>("structural", "reference", {
  "invalid-reference-target": {
    summary: "A reference has both or neither of `node` and `to`, or a `to` that is not `import:id`.",
    inMps:
      "Without a target or a colon the model does not load. With both, `node` wins. An empty import never resolves.",
    repair: 'Write node="ID" for a target in the same model, and to="IMPORT:ID" for one in another.',
    example: { broken: 'to="5Kq0aB7xL2b"', mended: 'node="5Kq0aB7xL2b"' },
    message: (site) => `${describeReference(site)}${describeHint(site)} ${whyInvalidTarget(site)}`,
  },
  "unresolved-local-reference": {
    summary: "A reference points to an ID that no node of the model has.",
    inMps: "The model loads with a broken reference.",
    repair: "Point it to an existing node, restore the deleted one, or remove the reference.",
    fix: "points it into the one imported model that has the node.",
    example: { broken: 'node="5Kq0aB7xL9x" resolve="Emma"', mended: 'node="5Kq0aB7xL2b" resolve="Emma"' },
    message: (site) =>
      `${describeReference(site)} points to ${quote(site.value)}${describeHint(site)}, which is not in this model` +
      adviseTarget(site),
  },
});
