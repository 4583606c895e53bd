import assert from "node:assert/strict";
import { openProject } from "../mod.ts";
import { jarOf } from "./support/binary.ts";
import { model, root } from "./support/models.ts";
import { folderWith, mops } from "./support/run.ts";

const idOf = (name) => `00000000-0000-0000-0000-${name.charCodeAt(0).toString(16).padStart(12, "0")}`;
const JAVA = '<facet type="java" />';

function descriptor(kind, name, needs = [], facet = JAVA) {
  const dependencies = needs.map((other) => `<dependency>${idOf(other)}(${other})</dependency>`);
  return `<${kind} name="${name}" uuid="${idOf(name)}"><facets>${facet}</facets>
    <models><modelRoot contentPath="\${module}"><sourceRoot location="models" /></modelRoot></models>
    <dependencies>${dependencies.join("")}</dependencies></${kind}>`;
}

const built = (name, ...rest) => ({
  [`${name}/${name}.mpl`]: descriptor("language", name, ...rest),
  [`${name}/classes_gen/Language.class`]: "",
});
const cwd = folderWith({
  ".mps/misc.xml": "<project />",
  ...built("app", ["base", "fine"]),
  ...built("base", ["core", "app"]),
  "core/core.msd": descriptor("solution", "core"),
  "core/models/core.mps": model(root("1")),
  "data/data.msd": descriptor("solution", "data", [], ""),
  ...built("editor", ["mps"]),
  ...built("fine", ["data", "off"]),
  ...built("naked", [], ""),
  "off/off.msd": descriptor("solution", "off", [], '<facet type="java" classes="off" />'),
});
const rowsOf = async (line) => (await mops(line, { cwd })).stdout.replaceAll("\t", " ").trimEnd().split("\n");

Deno.test("diagnose project names each failed module with its root causes", async () => {
  assert.deepEqual(await rowsOf("diagnose project"), [
    "modules 1/7 loaded 5 failed 1 unknown",
    "app language BROKEN_DEPENDENCIES",
    "  core solution NOT_BUILT",
    "base language BROKEN_DEPENDENCIES",
    "  core solution NOT_BUILT",
    "core solution NOT_BUILT",
    "naked language NO_JAVA_FACET",
    "off solution CLASSES_DISABLED",
    "# not found: 1 module (mps), which may be in MPS; pass --mps-home",
    "# modules without a Java facet are not listed; see mops diagnose module",
  ]);
  assert.deepEqual((await rowsOf("diagnose project --all")).slice(6, 8), [
    "editor language unknown",
    "fine language loaded",
  ]);
});

Deno.test("diagnose module follows the chain, also through a circle", async () => {
  assert.deepEqual(await rowsOf("diagnose module app"), [
    "app language present=true loaded=false",
    "  app language BROKEN_DEPENDENCIES",
    "    base language BROKEN_DEPENDENCIES",
    "      core solution NOT_BUILT",
  ]);
  assert.equal((await openProject(cwd).diagnoseModule(`${idOf("data")}(data)`)).reason, "NO_JAVA_FACET");
});

Deno.test("a module is absent only if MPS was given and lacks it", async () => {
  const diagnose = (name, files) => openProject(cwd, { mpsHome: files && folderWith(files) }).diagnoseModule(name);
  assert.deepEqual([(await diagnose("mps")).present, (await diagnose("mps", {})).present], [null, false]);
  const absent = { module: "mps", present: false, loaded: false, reason: "ABSENT" };
  assert.deepEqual((await diagnose("editor", {})).causes, [absent]);
  const jar = jarOf({ "modules/x/x.mpl": descriptor("language", "mps") });
  assert.equal((await diagnose("editor", { "lib/any.jar": jar })).loaded, true);
  assert.equal((await diagnose("editor", { "lib/any.jar": jar.subarray(0, 99) })).loaded, null);
});
