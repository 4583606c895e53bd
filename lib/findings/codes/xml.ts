import { type Codes, defineCodes } from "../code.ts";

export interface XmlData {
  "malformed-xml": { reason: string };
  "merge-conflict-marker": { marker: string };
  "invalid-encoding": { reason: string };
  "byte-order-mark": null;
  "unsupported-doctype": null;
}

export const XML_CODES: Codes<XmlData> = defineCodes<XmlData>("structural", "xml-parser", {
  "malformed-xml": {
    unread: true,
    summary: "The file is not well-formed XML 1.0, or is empty or truncated.",
    inMps: "The model does not load.",
    repair: "Mend the XML at the reported place. Other faults in the file show only after that.",
    example: { broken: 'value="Pride & Prejudice"', mended: 'value="Pride &amp; Prejudice"' },
    message: (_, { reason }) => `Not well-formed XML: ${reason}`,
    subject: (_, { reason }) => reason,
    related: "Opened",
  },
  "merge-conflict-marker": {
    unread: true,
    summary: "A line holds one of git's conflict markers.",
    inMps: "The model does not load.",
    repair: "Finish the merge and remove all markers. In the registry and imports, keep the entries of both sides.",
    example: {
      broken: '<<<<<<< HEAD\n      <property role="TrG5h" value="Emma" />\n=======\n' +
        '      <property role="TrG5h" value="Persuasion" />\n>>>>>>> topic',
      mended: '      <property role="TrG5h" value="Emma" />',
    },
    message: (_, { marker }) => `Merge conflict marker ${marker}; finish the merge and remove every marker line`,
    subject: (_, { marker }) => marker,
  },
  "invalid-encoding": {
    unread: true,
    summary: "The file is not UTF-8.",
    inMps:
      "MPS reads UTF-8 whatever the file declares. UTF-16 does not load, and other bytes silently turn into U+FFFD.",
    repair: "Convert the file to UTF-8.",
    example: { broken: 'value="Caf\\xe9"', mended: 'value="Caf\\xc3\\xa9"' },
    message: (_, { reason }) => `The file is not UTF-8, the only encoding that MPS reads: ${reason}`,
    subject: (_, { reason }) => reason,
  },
  "byte-order-mark": {
    severity: "warning",
    summary: "The file starts with a UTF-8 byte order mark.",
    inMps: "The IDE skips the mark, but the model may not load where MPS reads plain streams, as in a build.",
    repair: "Save the file as UTF-8 without a byte order mark.",
    example: { broken: "\\xef\\xbb\\xbf<?xml", mended: "<?xml" },
    message: () => "The file starts with a UTF-8 byte order mark, which only the MPS IDE skips; save it without one",
    subject: () => "",
  },
  "unsupported-doctype": {
    unread: true,
    summary: "The file has a DOCTYPE. mops never expands or fetches an entity.",
    inMps: "MPS never writes one, but it would apply the entities and attribute defaults that it declares.",
    repair: "Remove the DOCTYPE and write out the entities.",
    example: { broken: "<!DOCTYPE model>\n<model", mended: "<model" },
    message: () => "A model must not have a DOCTYPE; remove it and write out any entities",
    subject: () => "the file has a DOCTYPE",
  },
});
