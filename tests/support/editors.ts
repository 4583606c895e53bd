// A toy language with editors, and a model in it, written from short calls.
import { encodeId } from "../../lib/mps/id_spelling.ts";
import { folderWith } from "./run.ts";

const LANGUAGES = {
  toy: "5a1e0c11-7b0e-4c52-9d41-0f6a2b3c4d01",
  absent: "5a1e0c11-7b0e-4c52-9d41-0f6a2b3c4d02",
  core: "ceab5195-25ea-4f22-9b92-103b95ca8c0c",
  // mops tells the concepts of all others apart by their own IDs.
  mps: "c72da2b9-7cce-4447-8389-f407dc1158b7",
};
const MODELS = ["structure", "editor", "behavior", "sample", "constraints"];
const referenceOf = (model) => `r:5a1e0c11-0000-4000-8000-00000000000${MODELS.indexOf(model)}(toy.${model})`;
const NAME = "1169194664001";

const numbers = new Map();
/** The ID of the node, concept or feature with this label. An ID stands for itself. */
export const idOf = (label) =>
  /^\d+$/.test(label) ? label : numbers.get(label) ?? numbers.set(label, String(7000 + numbers.size)).get(label);
const to = (model, label) => ({ model, label });
let unlabelled = 0;

/** A field is a property (text), a reference (`to`), a child, or a list of children. */
function make(language, concept, fields, label = `#${unlabelled++}`) {
  return { language, concept, label, fields: Object.entries(fields).filter(([, value]) => value !== undefined) };
}
export const mps = (concept, fields = {}, label = undefined) => make("mps", concept, fields, label);
const withFields = (node, fields) => ({ ...node, fields: [...node.fields, ...Object.entries(fields)] });

function modelOf(name, roots) {
  const concepts = new Map(), lines = [];
  const escape = (text) => text.replace(/[&<"\n\r\t]/g, (character) => `&#${character.charCodeAt(0)};`);
  const features = new Map();
  const index = (kind, label) => {
    const id = label === "name" ? NAME : idOf(label);
    features.set(kind + id, `<${kind} id="${id}" name="${label}" index="${kind[0]}${id}" />`);
    return kind[0] + id;
  };
  for (const pending = roots.map((node) => [node]).reverse(); pending.length > 0;) {
    const [node, role] = pending.pop();
    if (!node) {
      lines.push("</node>");
      continue;
    }
    concepts.set(node.concept, node.language);
    const id = (label) => encodeId(BigInt(idOf(label)));
    lines.push(`<node concept="n${idOf(node.concept)}" id="${id(node.label)}"${role ? ` role="${role}"` : ""}>`);
    const children = [];
    for (const [key, value] of node.fields) {
      if (typeof value === "string") {
        lines.push(`<property role="${index("property", key)}" value="${escape(value)}" />`);
      } else if (value.model) {
        const target = value.model === name ? `node="${id(value.label)}"` : `to="${value.model}:${id(value.label)}"`;
        lines.push(`<ref role="${index("reference", key)}" ${target} resolve="${value.label}" />`);
      } else children.push(...[value].flat().map((child) => [child, index("child", child.role ?? key)]));
    }
    pending.push([], ...children.reverse());
  }
  const registry = [...Map.groupBy(concepts, ([, language]) => language)].map(([language, used], first) =>
    `<language id="${LANGUAGES[language]}" name="${language}">${
      used.map(([concept], at) =>
        `<concept id="${idOf(concept)}" name="${language}.structure.${concept}" flags="ng" index="n${idOf(concept)}">${
          first + at === 0 ? [...features.values()].join("\n") : ""
        }</concept>`
      ).join("\n")
    }</language>`
  );
  const imports = MODELS.filter((other) => other !== name)
    .map((other) => `<import index="${other}" ref="${referenceOf(other)}" />`);
  return `<model ref="${referenceOf(name)}"><persistence version="9" /><imports>${imports.join("")}
<import index="core" ref="r:00000000-0000-4000-0000-011c89590284(jetbrains.mps.lang.core.editor)" />
<import index="gone" ref="r:5a1e0c11-0000-4000-8000-000000000009(gone)" /></imports>
<registry>${registry.join("\n")}</registry>\n${lines.join("\n")}\n</model>\n`;
}

// The structure
const declared = (label) => to("structure", label);
const declareProperty = (name, type) => mps("1071489288299", { name, 1082985295845: type && declared(type) }, name);
const declareLink = (role, special) =>
  mps("1071489288298", { 1071599776563: role, 1071599698500: special && declared(special) }, role);
const declare = (name, fields) => mps("1071489090640", { name, ...fields }, name);
const member = (name, shown) => mps("3348158742936976480", { name, "672037151186491528": shown }, name);
const STRUCTURE = [
  declare("Base", {
    1071489727084: [declareProperty("value"), declareProperty("open"), declareProperty("order", "Order")],
    1071489727083: [declareLink("items"), declareLink("body"), declareLink("target"), declareLink("core", "body")],
  }),
  declare("Box", { 1071489389519: declared("Base"), "5092175715804935370": "box" }),
  declare("Crate", { 1071489389519: declared("Box"), "5092175715804935370": "crate" }),
  declare("Leaf", { 1071489389519: declared("Base") }),
  declare("Note", { 1071489389519: declared("Base") }),
  mps("3348158742936976479", {
    name: "Order",
    "3348158742936976577": [member("less", "<"), member("same")],
    "1075010451642646892": declared("same"),
  }, "Order"),
];
export const memberValue = (name) => `${encodeId(BigInt(idOf(name)))}/${name}`;

// Nodes of the toy language
export const toy = (concept, fields = {}, label = undefined) => make("toy", concept, fields, label);
export const leaf = (name, label = undefined) => toy("Leaf", { name }, label);
export const foreign = (fields = {}) => make("absent", "Stranger", fields, "stranger");
export const sample = (label) => to("sample", label);
export const elsewhere = (label) => to("gone", label);
export const ATTRIBUTES = "5169995583184591170";
export const featureId = (label) => `${LANGUAGES.toy}/${idOf("Base")}/${idOf(label)}`;
export const commentedOut = (link, node) => ({
  ...make("core", "4452961908202556907", { "709746936026609031": featureId(link), "3078666699043039389": node }),
  role: ATTRIBUTES,
});

// Editors
const FEATURE = "1140103550593";
const LAYOUTS = { row: "1106270549637", column: "1106270571710", flow: "1237303669825" };
const STYLES = {
  left: "1233758997495",
  right: "1233759184865",
  newLine: "1237308012275",
  onNewLine: "1237385578942",
  newLineChildren: "1237375020029",
  indent: "1237307900041",
};
const cellOf = (cell) => typeof cell === "string" ? mps("1073389577006", { 1073389577007: cell }) : cell;
const inEditor = (label) => to("editor", label);
const items = (styles) => ({
  1219418656006: styles.map((style) => mps(STYLES[style.replace("!", "")], { 1186414551515: `${style[0] !== "!"}` })),
});
const collection = (layout) => (...cells) =>
  mps("1073389446423", { 1106270802874: mps(LAYOUTS[layout]), 1073389446424: cells.map(cellOf) });
const hintUses = (hints) => hints.map((hint) => mps("6822301196700715228", { "5944657839026714445": inEditor(hint) }));

export const [row, column, flow] = Object.keys(LAYOUTS).map(collection);
export const editor = (concept, cell, ...hints) =>
  mps("1071666914219", {
    1166049300910: declared(concept),
    1080736633877: cellOf(cell),
    "2597348684684069742": hintUses(hints),
  });
export const component = (label, concept, cell, overridden = undefined) =>
  mps("1078938745671", {
    name: label,
    1166049300910: declared(concept),
    1080736633877: cellOf(cell),
    "7033942394258392116": overridden && mps("7033942394256351208", { "7033942394256351817": inEditor(overridden) }),
  }, label);
export const hint = (label) => mps("5944657839003601246", {}, label);
export const withHint = (cell, label) =>
  withFields(cell, { "5861024100072578575": mps("4242538589859161874", { "4242538589859162459": hintUses([label]) }) });
export const use = (label) => mps("1078939183254", { 1078939183255: inEditor(label) });
export const alias = () => mps("1078939183254", { 1078939183255: to("core", "2900100530630621651") });
export const featureCell = (concept, label, fields = {}) =>
  mps(concept, { [FEATURE]: label === "name" ? to("gone", NAME) : declared(label), ...fields });
export const property = (label, fields) => featureCell("1073389658414", label, fields);
export const child = (label, fields) => featureCell("1073389882823", label, fields);
export const list = (label, layout, separator = undefined, empty = undefined) =>
  featureCell("1073390211982", label, {
    1140524464360: mps(LAYOUTS[layout]),
    1140524450557: separator,
    1140524464359: empty && cellOf(empty),
  });
export const reference = (label, cell) =>
  featureCell("1088013125922", label, { 1088186146602: mps("1088185857835", { 1080736633877: cellOf(cell) }) });
export const indent = () => mps("1198256887712");
export const custom = () => mps("1078308402140");
export const attributed = () => mps("1149850725784");
export const optional = (cell) => mps("5083944728298846680", { "5083944728298846681": cell });
export const wrapper = (cell) => mps("7363578995839435357", { "7363578995839435358": cell });
export const flag = (label, fields) => featureCell("7363578995839203705", label, fields);
export const styled = (cell, ...styles) => withFields(cellOf(cell), items(styles));
export const classed = (cell, label) => withFields(cellOf(cell), { "1381004262292426837": inEditor(label) });
export const styleClass = (label, ...styles) => mps("3383245079137382180", items(styles), label);

// Functions
const statements = (...all) => mps("1068580123136", { 1068581517665: all });
const result = (expression) => statements(mps("1068580123155", { 1068580123156: expression }));
/** It holds one expression, or a list of statements. */
const fn = (code) => mps("1142886221719", { 1137022507850: Array.isArray(code) ? statements(...code) : result(code) });
const dot = (operand, operation) => mps("1197027756228", { 1197027771414: operand, 1197027833540: operation });
const binary = (concept) => (left, right) => mps(concept, { 1081773367580: left, 1081773367579: right });
const self = () => mps("1142886811589");

export const [and, or, plus, equals] = ["1080120340718", "1080223426719", "1068581242875", "1068580123152"].map(binary);
export const not = (expression) => mps("1081516740877", { 1081516765348: expression });
export const literal = (text) => mps("1070475926800", { 1070475926801: text });
export const valueOf = (label, node = self()) => dot(node, mps("1138056022639", { 1138056395725: declared(label) }));
export const isSet = (label) =>
  dot(dot(self(), mps("1138056143562", { 1138056516764: declared(label) })), mps("1172008320231"));
export const hasAny = (label) =>
  dot(dot(self(), mps("1138056282393", { 1138056546658: declared(label) })), mps("1176501494711"));
export const returns = (expression) => mps("1068581242878", { 1068581517676: expression });
export const variable = (label) => mps("1068498886296", { 1068581517664: inEditor(label) });
export const declares = (label, value) =>
  mps("1068581242864", { 1068581242865: mps("1068581242863", { 1068431790190: value }, label) });
export const assigns = (label, value) =>
  mps("1068580123155", {
    1068580123156: mps("1068498886294", { 1068498886295: variable(label), 1068498886297: value }),
  });
export const ifElse = ([condition, then], [other, otherThen], otherwise) =>
  mps("1068580123159", {
    1068580123160: condition,
    1068580123161: statements(then),
    1206060520071: mps("1206060495898", { 1206060619838: other, 1206060644605: statements(otherThen) }),
    1082485599094: mps("1082485599095", { 1082485599096: statements(otherwise) }),
  });
export const forEach = (label, input, statement) =>
  mps("1144226303539", {
    1144230900587: mps("1068581242863", {}, label),
    1144226360166: input,
    1154032183016: statements(statement),
  });
export const childrenIn = (label) =>
  dot(self(), mps("7835263205327057228", { 1144104376918: mps("1204851882688", { 1204851882689: declared(label) }) }));
const conceptArgument = (label) => mps("1177026924588", { 1177026940964: declared(label) });
export const isA = (node, label) => dot(node, mps("1139621453865", { 1177027386292: conceptArgument(label) }));
export const ancestor = (label) =>
  dot(self(), mps("1171407110247", { 1144104376918: mps("1144101972840", { 1207343664468: conceptArgument(label) }) }));
export const any = (nodes, label, condition) =>
  dot(
    nodes,
    mps("1235566554328", {
      1204796294226: mps("1199569711397", {
        1199569906740: mps("1203518072036", {}, label),
        1199569916463: result(condition),
      }),
    }),
  );
export const presentation = (expression) => mps("625126330682908270", { "7783170064869818501": fn(expression) });
export const filtered = (cell, condition) => withFields(cell, { 1182233390675: fn(condition) });
export const grammarConstant = (expression) => mps("2862331529394479405", { "2862331529394487726": fn(expression) });
export const getter = (concept, label, expression) =>
  mps("1213093968558", {
    1213093996982: declared(concept),
    1213098023997: mps("1147467115080", { 1147467295099: declared(label), 1147468630220: fn(expression) }),
  });
export const javaCall = () => mps("1081236700937");
export const call = (label) => dot(self(), mps("1179409122411", { 1068499141037: to("behavior", label) }));
export const showIf = (cell, condition) => withFields(cellOf(cell), { 1142887637401: fn(condition) });
export const either = (condition, yes, no) =>
  mps("1088612959204", { 1145918517974: fn(condition), 1088612958265: cellOf(yes), 1088612973955: cellOf(no) });
export const computed = (expression) =>
  mps("1225900081164", { 1225900141900: mps("1225898583838", { 1225898971709: fn(expression) }) });
export const behavior = (concept, label, expression, overridden = undefined) =>
  mps("1225194240794", {
    1225194240799: declared(concept),
    1225194240805: mps("1225194472830", {
      1225194472831: overridden && to("behavior", overridden),
      1068580123135: result(expression),
    }, label),
  });

/** A project with the toy language, these roots in its aspect models, and those in `toy.sample`. */
export function toyProject(aspects, roots) {
  const models = { 1225194240794: "behavior", 1213093968558: "constraints" };
  const aspect = (name) => modelOf(name, aspects.filter(({ concept }) => (models[concept] ?? "editor") === name));
  return folderWith({
    "toy/toy.mpl": `<language namespace="toy" uuid="${LANGUAGES.toy}"><models>
<modelRoot contentPath="\${module}" type="default"><sourceRoot location="models" /></modelRoot></models></language>`,
    "toy/models/structure.mps": modelOf("structure", STRUCTURE),
    "toy/models/editor.mps": aspect("editor"),
    "toy/models/behavior.mps": aspect("behavior"),
    "toy/models/constraints.mps": aspect("constraints"),
    "toy/models/sample.mps": modelOf("sample", roots),
  });
}
