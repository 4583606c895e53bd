// What each concept of a cell stands for.

export type CellKind =
  | "constant"
  | "error"
  | "collection"
  | "property"
  | "child"
  | "list"
  | "reference"
  | "presentation"
  | "component"
  | "alternation"
  | "block"
  | "indent"
  | "attributed"
  | "next"
  | "nothing"
  | "optional"
  | "flag"
  | "checkbox"
  | "queryList"
  | "tableRow"
  | "tableColumn"
  | "tableRows"
  | "tableCells"
  | "tableHeader";

/**
 * `parts` stand side by side: the cells in a role, or text. `computed` is the path of roles to a function that gives
 * the text. `picture` is the word for something that is no text.
 */
export type CellForm = CellKind | { parts: Part[] } | { computed: string[] } | { picture: string };
export type Part = string | { text: string; style?: "opens" | "closes" };

const wraps = (...parts: Part[]): CellForm => ({ parts });
const [OPEN, CLOSE]: Part[] = [{ text: "(", style: "opens" }, { text: ")", style: "closes" }];
const call = (name: string, ...parts: Part[]): CellForm => wraps({ text: `${name}(`, style: "opens" }, ...parts, CLOSE);
const COMMA: Part = { text: ",", style: "closes" };

export const CELL_FORMS: Readonly<Record<string, CellForm>> = {
  // jetbrains.mps.lang.editor
  "1073389577006": "constant",
  "1075375595203": "error",
  "1073389446423": "collection",
  "1073389658414": "property",
  "1073389882823": "child",
  "1073390211982": "list",
  "1088013125922": "reference",
  "625126330682908270": "presentation",
  "1078939183254": "component",
  "1088612959204": "alternation",
  "1198489924438": "block",
  "1198256887712": "indent",
  "1149850725784": "attributed", // node
  "1134379236839": "attributed", // property
  "1136564507907": "attributed", // link
  "8383079901754291618": "next",
  "8313721352726366579": "nothing", // empty
  "3360401466585705291": "nothing", // context assistant
  "1225900081164": { computed: ["1225900141900", "1225898971709"] }, // read-only model access
  "1074767920765": { computed: ["1176718152741", "1176718001874"] }, // model access
  "1139744628335": { picture: "image" },
  "1103016434866": { picture: "widget" },
  // com.mbeddr.mpsutil.grammarcells
  "5083944728298846680": "optional",
  "7363578995839203705": "flag",
  "7363578995839435357": wraps("7363578995839435358"), // wrapper
  "5083944728300220902": wraps("5083944728300220903"), // substitute
  "3011849438420226693": wraps("2862331529394260612"), // grammar
  "6856661361479732075": wraps("6856661361479732085"), // inline action map
  "1716599163375643733": wraps("1716599163375643743", "1716599163375643746", "1716599163375643751"), // brackets
  "2862331529394479405": { computed: ["2862331529394487726"] }, // constant
  "4874944647490471126": "nothing", // side transformation
  // de.slisson.mps.tables
  "1397920687864683158": wraps("1397920687864865354"), // table
  "1397920687865593407": wraps("1397920687865593523"), // partial table
  "1397920687864997143": wraps("1397920687865064647"), // cell
  "6466068411884348300": wraps("6466068411884348445"), // header with a cell
  "1397920687864864270": "tableHeader",
  "1397920687864997153": "tableRow",
  "1397920687864997163": "tableColumn",
  "1397920687865064415": "tableRows",
  "1397920687864997197": "tableCells",
  // de.itemis.mps.editor.math.notations
  "8658283006837848169": wraps(OPEN, "8658283006838052220", CLOSE, { text: "/" }, OPEN, "8658283006838052215", CLOSE),
  "8658283006837849469": call("pow", "8658283006839229761", COMMA, "8658283006839229766"),
  "8658283006837849794": call("sqrt", "8658283006838153797"),
  "8658283006837848819": call("root", "8658283006838152439", COMMA, "8658283006838152444"),
  "8658283006837840915": call("abs", "9120555111532911379"),
  // Others of MPS-extensions
  "2490242408670732052": "collection", // custom factory
  "6202678563380233810": "queryList",
  "2877762237607058140": "next",
  "4900677560559655527": "checkbox",
  "7122083600695857782": "checkbox", // boolean text
  "4767615435807737350": wraps("4767615435808541838"), // collapsible, expanded
  "9185659875393567715": wraps("9185659875393569181"), // tooltip
  "1285659875393567816": wraps("9185659875393569181"), // the same in MPS
  "4682418030828725523": wraps({ text: "----" }), // horizontal line
  "8304752469786031156": wraps({ text: "|" }), // vertical line
  "1110129820007229393": { picture: "diagram" },
};
