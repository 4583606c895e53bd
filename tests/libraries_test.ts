// Jars and library folders, through the queries and the checks.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { CORE_LANGUAGE } from "../lib/mps/known_ids.ts";
import { check, openProject, validate } from "../mod.ts";
import { binaryOf, jarOf, packaged, treeOf } from "./support/binary.ts";
import { codesOf } from "./support/check.ts";
import { DESCRIPTOR, JAR, librariesXml, shopWithJar, STRUCTURE } from "./support/libraries.ts";
import { BOOKSHOP, copyOf, folderWith, MOPS, mops, replaceIn, ROOT, run, writeFiles } from "./support/run.ts";

const ITEMS = (await mops("find instances Item in shop", { cwd: BOOKSHOP })).stdout;
const items = async (cwd, flags = "") => (await mops(`find instances Item${flags && ` ${flags}`}`, { cwd })).stdout;
const settings = (fields) => ({ "mops.json": JSON.stringify({ version: 1, ...fields }) });
const withLibs = (folder) => openProject(folder, { libraries: [join(folder, "libs")] });

Deno.test("every way of naming a library makes its subconcepts known", async () => {
  const cwd = shopWithJar();
  assert.match((await mops("find instances Item", { cwd })).stderr, /^CONCEPT_NOT_FOUND/);
  for (const flags of ["--library libs", "--mps-home libs", "--library . --library libs/"]) {
    assert.equal(await items(cwd, flags), ITEMS);
  }
  const command = [...MOPS.toSpliced(-1, 0, "--allow-env=MPS_HOME"), "find", "instances", "Item"];
  assert.equal((await run(command, { cwd, env: { MPS_HOME: "libs" } })).stdout, ITEMS);
  for (
    const [files, flags] of [
      [{ ".mps/libraries.xml": librariesXml("$PROJECT_DIR$/solutions/../libs") }],
      [{ ".mps/libraries.xml": librariesXml("${my.home}/shop") }, "--path-variable my.home=libs"],
      [settings({ pathVariables: { "my.home": "libs" } })],
      [settings({ pathVariables: { "my.home": "absent" } }), "--path-variable my.home=libs"],
      [{ ".mps/libraries.xml": "<project />", ...settings({ libraries: ["libs\\shop"] }) }],
      [settings({ mpsHome: "libs" })],
    ]
  ) {
    writeFiles(cwd, files);
    assert.equal(await items(cwd, flags), ITEMS, JSON.stringify(files));
  }
});

Deno.test("a library that cannot be searched is named", async () => {
  const cwd = shopWithJar();
  writeFiles(cwd, {
    ".mps/libraries.xml": librariesXml("${my.home}/shop"),
    ...settings({ libraries: ["build/deps"] }),
  });
  assert.match((await mops("list", { cwd })).stdout, /variable "my.home" is not set.*\n.*"build\/deps" is absent/);
  writeFiles(cwd, { ".mps/libraries.xml": "<<<<<<< ours" });
  assert.match((await mops("list", { cwd })).stdout, /libraries.xml" could not be read/);
  for (const flags of ["--library gone", "--mps-home mops.json", "--path-variable a"]) {
    const { code, stderr } = await mops(`list ${flags}`, { cwd });
    assert.deepEqual([code, stderr.includes(flags.split(" ")[0])], [2, true]);
  }
});

Deno.test("the first version of the settings file still opens, and a faulty one is refused with the cause", async () => {
  const cwd = shopWithJar();
  cpSync(join(ROOT, "fixtures/stored/settings-1"), cwd, { recursive: true });
  Deno.mkdirSync(join(cwd, "build/mps"), { recursive: true });
  assert.equal(await items(cwd), ITEMS);
  for (
    const [text, cause] of [
      ["", /is not JSON/],
      ["[]", /one object/],
      ["{}", /"version": 1/],
      ['{"version": 2}', /newer mops/],
      ['{"version": 1, "librarys": []}', /did you mean "libraries"/],
      ['{"version": 1, "libraries": "libs"}', /"libraries" as a list/],
      ['{"version": 1, "severity": {"a": "fatal"}}', /error, warning, info or off/],
    ]
  ) {
    writeFiles(cwd, { "mops.json": text });
    assert.throws(() => openProject(cwd), cause);
  }
  assert.equal((await mops("validate --recursive solutions", { cwd })).code, 0);
});

Deno.test("library nodes can be named, listed and found", async () => {
  const cwd = shopWithJar();
  const [book] = (await withLibs(cwd).findRootsByName("Book", { scope: ["/"] })).matches;
  assert.equal(book.file, join(cwd, `${JAR}!/module/models/shop.lang.structure.mpb`));
  const withoutName = book.reference.replace(/\(.*\)/, "");
  for (const address of [book.reference, withoutName, ["shop.lang.structure", book.id]]) {
    assert.equal((await withLibs(cwd).getNode(address)).name, "Book");
  }
  const names = async (...segments) => (await withLibs(cwd).list(segments)).children.map(({ name }) => name);
  assert.deepEqual([await names(), await names("/")], [["shop"], ["shop", "shop.lang", "shop.lang.generator"]]);
  assert.ok((await names("shop.lang", ".structure")).includes("Book"));
  assert.deepEqual((await withLibs(cwd).findRootsByName("Book")).matches, []);
  assert.equal((await withLibs(cwd).findUsages(book.reference)).matches[0].owner.name, "Emma");
});

Deno.test("a module in any layout of jar or in a folder is a library, and the project's own copy wins", async () => {
  const files = packaged(join(BOOKSHOP, "languages/shop.lang"));
  const bundled = Object.entries(files).map(([name, bytes]) => [name.replace("module/", "modules/a/"), bytes]);
  for (
    const library of [{ "shop.lang.jar": jarOf(files) }, { "x-stubs.jar": jarOf(Object.fromEntries(bundled)) }, files]
  ) {
    const cwd = shopWithJar();
    assert.equal(await items(cwd, `--library ${folderWith(library)}`), ITEMS);
    Deno.removeSync(join(cwd, ".mps/modules.xml"));
    Deno.removeSync(join(cwd, JAR));
    writeFiles(join(cwd, "libs"), library);
    assert.deepEqual((await withLibs(cwd).list()).children.map(({ name }) => name), ["shop"]);
  }
  const stale = join(shopWithJar([STRUCTURE, 'value="Book"', 'value="Tome"']), "libs");
  assert.equal(await items(BOOKSHOP, `in shop --library ${stale}`), ITEMS);
  assert.equal(await items(shopWithJar(), `--library libs --library ${stale}`), ITEMS);
  assert.match(await items(shopWithJar(), `--library ${stale} --library libs`), /Emma\tTome/);
});

Deno.test("a jar that no name leads to is not opened, and a broken one is named once while the rest runs", async () => {
  const cwd = shopWithJar(), jar = Deno.readFileSync(join(cwd, JAR));
  writeFiles(cwd, { "libs/other-src.jar": jar.subarray(0, 200) });
  assert.equal(await items(cwd, "--library libs").then((text) => text.split("#")[0]), ITEMS);
  assert.deepEqual((await withLibs(cwd).findInstances("Book")).notes, []);
  assert.match(
    (await withLibs(cwd).list(["/"])).notes.join(),
    /^"[^"]*other-src.jar" could not be read: .*truncated[^"]*$/,
  );
});

Deno.test("an entry that inflates without bound is refused, whatever size it declares", async () => {
  const files = packaged(join(BOOKSHOP, "languages/shop.lang")), name = "module/models/shop.lang.structure.mpb";
  const jar = Buffer.from(jarOf({ ...files, [name]: new Uint8Array(1 << 20) }));
  for (const declared of [100, 2 ** 20, 2 ** 31]) {
    const cwd = shopWithJar();
    jar.writeUInt32LE(declared, jar.lastIndexOf(name) - 22);
    writeFiles(cwd, { [JAR]: jar });
    const { matches, notes } = await withLibs(cwd).findInstances("Book");
    assert.deepEqual([matches.length > 0, /could not be read/.test(notes[0])], [true, true]);
  }
});

Deno.test("a target that a library lacks is broken, unless the model may be stripped or of another version", async () => {
  const isBroken = async (flags, version) => {
    const cwd = copyOf(BOOKSHOP), people = join(cwd, "solutions/shop/models/shop.people.mps");
    const tree = treeOf(Deno.readTextFileSync(people).replace('flags="ng"', `flags="${flags}"`));
    tree.roots.shift();
    Deno.removeSync(people);
    const [id, descriptor] = ["11111111-2222-3333-4444-555555555555", join(cwd, "solutions/shop/shop.msd")];
    // The module's name does not start its model's, so only the dependency leads to it.
    const solution = Deno.readTextFileSync(descriptor).replace(/name="shop" uuid="[^"]*"/, `name="folk" uuid="${id}"`);
    writeFiles(cwd, {
      "libs/folk-src.jar": jarOf({ "module/a.msd": solution, "module/models/people.mpb": binaryOf(tree) }),
    });
    replaceIn(
      descriptor,
      "</solution>",
      `<dependencies><dependency>${id}(folk)</dependency></dependencies>
      <dependencyVersions><module reference="${id}(folk)" version="${version}" /></dependencyVersions></solution>`,
    );
    return (await withLibs(cwd).getNode(["shop.stock", "5Kq0aB7xL2b"])).references[0].broken;
  };
  assert.deepEqual([await isBroken("lg", 0), await isBroken("ng", 0), await isBroken("lg", 1)], [true, false, false]);
});

const kinds = (report) => [...new Set(codesOf(report))].sort();
const checked = (cwd, options) => check([], { projectRoot: cwd, libraries: [join(cwd, "libs")], ...options });
const NEWER = [DESCRIPTOR, 'languageVersion="0"', 'languageVersion="1"'];
const NO_PAGES = [STRUCTURE, "4100000000000000012", "99"];
const DISAGREEMENTS = {
  "unknown-feature": NO_PAGES,
  "unknown-concept": [STRUCTURE, "4100000000000000005", "98"],
  "invalid-enum-value": [STRUCTURE, "4100000000000000022", "97"],
  "not-rootable": [STRUCTURE, '<property role="19KtqR" value="true" />', ""],
  "abstract-concept-instance": [
    STRUCTURE,
    '<property role="34LRSv" value="book" />',
    '<property role="R5$K7" value="true" />',
  ],
  "too-many-children": [STRUCTURE, "fLJekj5/_0__n", "fLJekj4/_1"],
  "missing-required-role": [
    STRUCTURE,
    'value="sequel" />',
    'value="sequel" /><property role="20lbJX" value="fLJekj4/_1" />',
  ],
  "incompatible-child": [STRUCTURE, 'role="20lvS9" node="3zA84rV6w03"', 'role="20lvS9" node="3zA84rV6w04"'],
  "incompatible-target": [STRUCTURE, 'role="20lvS9" node="3zA84rV6w04"', 'role="20lvS9" node="3zA84rV6w05"'],
  "role-not-in-concept": [STRUCTURE, /<node concept="PrWs8" id="3zA84rV6w1C".*?<\/node>/s, ""],
};

Deno.test("what disagrees with a library is a finding, unless that is of another version, which is said once", async () => {
  for (const [code, edit] of Object.entries(DISAGREEMENTS)) {
    const [same, other] = [await checked(shopWithJar(edit)), await checked(shopWithJar(edit, NEWER))];
    assert.deepEqual([kinds(same), same.notes], [[code], undefined]);
    assert.deepEqual([kinds(other), other.notes.length, other.layers.semantic.checkedNodes], [[], 1, 0], code);
    assert.match(other.notes[0], /"shop.lang" is at 1, not 0/);
  }
});

Deno.test("where descriptors record no versions, those in the models tell that a library differs", async () => {
  const cwd = shopWithJar(NO_PAGES, NEWER);
  replaceIn(join(cwd, "solutions/shop/shop.msd"), /<languageVersions>.*<\/languageVersions>/, "");
  const report = await checked(cwd);
  assert.deepEqual([kinds(report), report.notes.length], [[], 1]);
});

Deno.test("a node is rendered by a language in a jar, as the first thing asked of a project", async () => {
  const { code, stdout } = await run([...MOPS, "render", "node", "--library", "libs", "shop.stock", "5Kq0aB7xL2b"], {
    cwd: shopWithJar(),
  });
  assert.deepEqual([code, stdout.split(" ")[0]], [0, "Book"]);
});

Deno.test("a corrupt jar is one finding, and the rest is checked", async () => {
  const cwd = shopWithJar();
  Deno.truncateSync(join(cwd, JAR), 100);
  replaceIn(join(cwd, "solutions/shop/models/shop.people.mps"), "7Hn2cD9yM4a", "7Hn2cD9yM4z");
  const report = await checked(cwd);
  assert.deepEqual(kinds(report), ["unreadable-library", "unresolved-external-reference"]);
  assert.equal(report.summary.warnings, 1);
});

Deno.test("validate takes the libraries that options name, and none that the project states", async () => {
  const cwd = shopWithJar(NO_PAGES);
  writeFiles(cwd, {
    ...settings({ libraries: ["libs"] }),
    "spec.yaml": "tests: [{ name: a, input: { layers: [semantic] } }]",
  });
  assert.deepEqual(kinds(await validate([cwd], { recursive: true, layers: ["semantic"] })), []);
  assert.equal((await mops("--mps-home libs validate --recursive solutions", { cwd })).code, 0);
  for (const flags of ["--layers semantic --mps-home libs", "--spec spec.yaml --library libs --path-variable a=libs"]) {
    assert.match((await mops(`validate --recursive ${flags} solutions`, { cwd })).stdout, /unknown-feature/);
  }
  const { stdout } = await mops("validate --recursive --layers semantic --library libs solutions", {
    cwd: shopWithJar(NEWER),
  });
  assert.match(stdout, /0 warnings; "libs" is not the version/);
});

Deno.test("each project of a repository brings its libraries, excludes and severities", async () => {
  const cwd = folderWith({ ".git/HEAD": "", "first/.mps/misc.xml": "<project />" });
  cpSync(BOOKSHOP + "/solutions/shop/shop.msd", join(cwd, "first/other.msd"));
  replaceIn(join(cwd, "first/other.msd"), /name="shop" uuid="5/, 'name="other" uuid="6');
  cpSync(shopWithJar(NO_PAGES), join(cwd, "second"), { recursive: true });
  const results = async (files) => {
    writeFiles(join(cwd, "second"), files);
    const outputs = await Promise.all(["check", "check first second"].map((command) => mops(command, { cwd })));
    return outputs.map(({ stdout }) => /\w+(?= unknown-feature)|"my.home" is not set/.exec(stdout)?.[0]);
  };
  const twice = (result) => [result, result];
  assert.deepEqual(await results({}), twice(undefined));
  assert.deepEqual(await results({ ".mps/libraries.xml": librariesXml("${my.home}") }), twice('"my.home" is not set'));
  const pathVariables = { "my.home": "libs" };
  assert.deepEqual(await results(settings({ pathVariables })), twice("error"));
  assert.deepEqual(
    await results(settings({ pathVariables, severity: { "unknown-feature": "warning" } })),
    twice("warning"),
  );
  assert.deepEqual(await results(settings({ pathVariables, exclude: ["shop.stock"] })), twice(undefined));
  writeFiles(cwd, settings({ pathVariables: { "my.home": "second/libs" } }));
  assert.equal((await results(settings({})))[0], "error");
});

Deno.test("a module sees the core language through any language, and a generator through one that it extends", async () => {
  const uuid = (name) => name === "core" ? CORE_LANGUAGE : `${name.repeat(8)}-2222-3333-4444-555555555555`;
  const reference = (name) => `${uuid(name)}(${name})`;
  const roots =
    '<models><modelRoot contentPath="${module}" type="default"><sourceRoot location="models" /></modelRoot></models>';
  const module = (tag, name, needs, imports = "") => ({
    [`${name}/a.${{ language: "mpl", generator: "mpst", solution: "msd" }[tag]}`]: `<${tag} namespace="${name}" uuid="${
      uuid(name)
    }">${roots}${needs}</${tag}>`,
    [`${name}/models/m.mps`]: `<model ref="r:${reference(name)}"><persistence version="9" /><imports>${
      imports && `<import index="i" ref="r:${reference(imports)}" />`
    }</imports></model>`,
  });
  const extending = (name) =>
    `<external-templates><generator generatorUID="${reference(name)}" /></external-templates>`;
  const cwd = folderWith({
    ...module("language", "core", ""),
    ...module("language", "a", ""),
    ...module("solution", "b", `<dependencies><dependency>${reference("a")}</dependency></dependencies>`, "core"),
    ...module("generator", "c", ""),
    ...module("generator", "d", extending("c")),
    ...module("generator", "e", extending("d"), "c"),
    ...module("solution", "f", "", "core"),
  });
  const { findings } = await check([], { projectRoot: cwd });
  assert.deepEqual(findings.map(({ code, file }) => [code, file.slice(cwd.length)]), [[
    "missing-dependency",
    "/f/models/m.mps",
  ]]);
});
