// The IDs of the concepts and features that editor models use.

/** jetbrains.mps.lang.editor: editors, components and what cells share. */
export const EDITOR = {
  editor: "1071666914219",
  component: "1078938745671",
  concept: "1166049300910",
  cell: "1080736633877",
  editorHints: "2597348684684069742",
  componentHints: "7348800710862477686",
  hint: "5944657839026714445",
  hints: "4242538589859162459",
  overrides: "7033942394258392116",
  overridden: "7033942394256351817",
  usedComponent: "1078939183255",
  inlineComponent: "1088186146602",
  showIf: "1142887637401",
  children: "1073389446424",
  feature: "1140103550593",
  transactionalProperty: "1216381219207",
  text: "1073389577007",
  nullText: "1082639509531",
  errorText: "1075375595204",
  noTargetText: "1139852716018",
  emptyNoTargetText: "1214560368769",
  emptyChild: "16410578721629643",
  emptyList: "1140524464359",
  separator: "1140524450557",
  separatorQuery: "928328222691832421",
  separatorStyle: "1233141163694",
  filter: "1182233390675",
  condition: "1145918517974",
  ifTrue: "1088612958265",
  ifFalse: "1088612973955",
  header: "1198489985045",
  body: "1198489993734",
  presentation: "7783170064869818501",
} as const;

/** Collections, lists and child cells each have a role of their own for these. */
export const LAYOUT_ROLES = ["1106270802874", "1140524464360"];
export const VERTICAL_FLAGS = ["1073389446425", "1140524450554"];
export const ADDED_HINTS = ["4242538589862653897", "7279578193766667846", "5861024100072578575"];
export const REMOVED_HINTS = ["4242538589862654489", "7279578193766667847"];

export const LAYOUTS: Readonly<Record<string, "horizontal" | "vertical" | "indent">> = {
  "1106270549637": "horizontal",
  "1106270571710": "vertical",
  "1239814640496": "vertical", // grid
  "1237303669825": "indent",
  "1106270637846": "indent", // flow
};

export const STYLE = {
  items: "1219418656006",
  parent: "1381004262292426837",
  oldParent: "1186406756722",
  apply: "1950447826681509042",
  applyIf: "9122903797336200704",
  applyQuery: "9122903797336200706",
  applied: "1950447826683828796",
  referred: "9122903797312247166",
  flag: "1186414551515",
  query: "1223387335081",
  punctuationLeft: "1233758997495",
  punctuationRight: "1233759184865",
  newLine: "1237308012275",
  onNewLine: "1237385578942",
  newLineChildren: "1237375020029",
  indent: "1237307900041",
} as const;

/** Features of the cells that other languages add. */
export const EXTENSION = {
  constant: "2862331529394479405",
  flagText: "7617962380315063287",
  flagInverted: "5304871968609388228",
  trueText: "7122083600696906118",
  falseText: "7122083600696909496",
  option: "5083944728298846681",
  query: "6202678563380433923",
  queryComponent: "7238779735251877228",
  tableNodes: "1397920687864997171",
  tableLink: "1397920687864997201",
  tableShowIf: "8843513109888016181",
  tableHeader: "1397920687864864274",
  /** Of a word of rich text, which spells a line break as `\n`. */
  escapedValue: "2557074442922438158",
} as const;

/** jetbrains.mps.lang.core, which need not be at hand. Components and methods go by node ID, as files spell it. */
export const CORE = {
  comment: "4452961908202556907",
  commented: "3078666699043039389",
  childLink: "709746936026609031",
  referenceLink: "1341860900488019036",
  property: "1341860900487648621",
  editorModel: "r:00000000-0000-4000-0000-011c89590284",
  aliasComponent: "2wZex4PafBj",
  getPresentation: "hEwIMiw",
} as const;

export const MEMBER_PRESENTATION = "672037151186491528";
