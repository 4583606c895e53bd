// Jars and library folders, through the queries.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "../mod.ts";
import { binaryOf, jarOf, packaged, treeOf } from "./support/binary.ts";
import { JAR, librariesXml, shopWithJar, STRUCTURE } from "./support/libraries.ts";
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
