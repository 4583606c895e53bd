import { quote } from "../../text.ts";
import { type Codes, defineCodes, type IndexKind, ROLE_KINDS, type Site } from "../code.ts";
import { describeHint, describeReference } from "./node_ids.ts";

const DECLARES = "declares it, if its hash, its name or an earlier version of the file leaves one meaning.";

/** What the target knows about an index that is not declared, as this kind, before its use. */
function explainUnknown(site: Site, index: string, kind: IndexKind): string {
  const section = kind === "import" ? "<imports>" : "<registry>";
  const [declarations, named] = [true, false].map((isIndex) =>
    site.declarationsOf(index).filter((declaration) => (declaration.index === index) === isIndex)
  );
  const sameKind = declarations.find((declaration) => declaration.kind === kind);
  if (sameKind && !sameKind.file) {
    return `is declared, as ${quote(sameKind.name, 160)}, only after its use; move that ${section} before the nodes`;
  }
  const missing = `is not in this file's ${section}`;
  if (sameKind) return `${missing}; copy the entry for ${quote(sameKind.name, 160)} from ${quote(sameKind.file!)}`;
  const meant = named.find((declaration) => declaration.kind === kind);
  if (meant && !meant.file) return `is a name, not an index; this file has ${quote(meant.index)} for it`;
  if (meant) {
    return `is a name, not an index; copy the entry with the index ${quote(meant.index)} from ${quote(meant.file!)}`;
  }
  const other = declarations.find((declaration) => !declaration.file);
  if (other) return `${missing} as that kind; it stands for the ${other.kind} ${quote(other.name, 160)}`;
  if (named.length > 0) return `is the name of a ${named[0].kind}, not the index of a ${kind}`;
  return `${missing}; add its <${kind}> entry or correct the index`;
}

function importIndex({ value }: Site): string {
  return value.slice(0, value.indexOf(":"));
}

function describeRepeat({ element, attribute, value, get, related }: Site): string {
  const label = element === "import" ? "ref" : "name";
  const [name, firstName] = [get(label), related.get(label)].map((text) => quote(text ?? "", 160));
  const outcome = name === firstName ? "remove this repeat" : `give ${name} another`;
  return `The ${element} ${attribute} ${quote(value)} is already taken by ${firstName}; ${outcome}`;
}

export interface ImportData {
  "unknown-import-index": null;
  "duplicate-import-index": null;
  "diff-view-import": null;
}

export const IMPORT_CODES: Codes<ImportData> = defineCodes<ImportData>("structural", "imports", {
  "unknown-import-index": {
    summary: "A reference uses an import index that its file does not declare.",
    inMps: "The model loads with a dead reference, and the next save loses the target model for good.",
    repair: "Add the <import> to this file. A root file does not see the imports of .model.",
    fix: DECLARES,
    example: { broken: 'to="zzzz:7Hn2cD9yM4a"', mended: 'to="ppl1:7Hn2cD9yM4a"' },
    message: (site) =>
      `${describeReference(site)}${describeHint(site)} uses the import index ${quote(importIndex(site))}, which ` +
      explainUnknown(site, importIndex(site), "import"),
    subject: importIndex,
  },
  "duplicate-import-index": {
    summary: "Two imports of one file have the same index.",
    inMps: "The first one wins, so references meant for the second point into the wrong model.",
    repair: "Remove a repeated import. If the models differ, change one index and the references that mean it.",
    fix: "removes a repeat with the same ID.",
    example: { broken: 'index="ppl1" ref="r:9a', mended: 'index="sal2" ref="r:9a' },
    message: describeRepeat,
    related: "First declared",
  },
  "diff-view-import": {
    summary: "A model imports a temporary model of MPS's diff view.",
    inMps: "That model is gone once the view is closed, so the references into it are broken.",
    repair: "Point the references to the real model. Copying from the diff view leaves these behind.",
    fix: "imports the real model.",
    example: {
      broken: 'ref="f:diff_old#r:2f86b9d4-61c0-47ae-b53d-c41e08a7f902(shop.people@old)"',
      mended: 'ref="r:2f86b9d4-61c0-47ae-b53d-c41e08a7f902(shop.people)"',
    },
    message: ({ value, get }) =>
      `Import ${quote(get("index") ?? "")} names ${
        quote(value, 160)
      }, a temporary model of MPS's diff view; point its references to ` +
      quote(/\(([^@)]*)/.exec(value)?.[1] ?? "the real model", 160),
  },
});

export interface RegistryData {
  "unknown-concept-index": null;
  "unknown-role-index": null;
  "duplicate-registry-index": null;
}

export const REGISTRY_CODES: Codes<RegistryData> = defineCodes<RegistryData>("structural", "registry", {
  "unknown-concept-index": {
    summary: "A node uses a concept index that its file's registry does not declare.",
    inMps: "The model does not load, or the node has no concept.",
    repair: "Add the <concept> entry. A merge drops it when one side removes its last use and the other adds a use; " +
      "`git log -S INDEX` finds the entry.",
    fix: DECLARES,
    example: { broken: 'concept="Book"', mended: 'concept="2book0"' },
    message: (site) => `Concept index ${quote(site.value)} ${explainUnknown(site, site.value, "concept")}`,
  },
  "unknown-role-index": {
    summary: "A child, property or reference uses a role index that its file's registry does not declare as that kind.",
    inMps: "The model does not load, or the value has no role.",
    repair: "Add the <child>, <property> or <reference> entry under the concept that declares the role.",
    fix: DECLARES,
    example: { broken: '<property role="3books" value="474" />', mended: '<property role="4pages" value="474" />' },
    message: (site) =>
      `The ${ROLE_KINDS[site.element]} role index ${quote(site.value)} of ${site.node} ` +
      explainUnknown(site, site.value, ROLE_KINDS[site.element]),
  },
  "duplicate-registry-index": {
    summary: "Two registry entries of one kind have the same index, or a concept lists one feature twice.",
    inMps: "With a repeated index the last entry silently wins. With a repeated feature the model does not load.",
    repair: "Remove a repeated entry. If the entries differ, change one index and the uses that mean it.",
    fix: "removes a repeat with the same ID.",
    example: { broken: 'name="isbn" index="4pages"', mended: 'name="isbn" index="4isbn0"' },
    message: describeRepeat,
    related: "First declared",
  },
});
