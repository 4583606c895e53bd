// The bookshop with its language in a jar, as the users of that language have it.
import { join } from "node:path";
import { jarOf, packaged } from "./binary.ts";
import { BOOKSHOP, copyOf, replaceIn, writeFiles } from "./run.ts";

export const LANGUAGE = "b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2";
export const JAR = "libs/shop/shop.lang-src.jar";
export const STRUCTURE = "languages/shop.lang/models/shop.lang.structure.mps";
export const DESCRIPTOR = "languages/shop.lang/shop.lang.mpl";

/** Each edit is a path, a text and its replacement, and is made before the language is packaged. */
export function shopWithJar(...edits) {
  const folder = copyOf(BOOKSHOP);
  const versions = `<languageVersions><language slang="l:${LANGUAGE}:shop.lang" version="0" /></languageVersions>`;
  replaceIn(join(folder, "solutions/shop/shop.msd"), "</solution>", `${versions}</solution>`);
  replaceIn(join(folder, ".mps/modules.xml"), /<modulePath[^>]*shop\.lang\.mpl[^>]*>/, "");
  for (const [path, from, to] of edits) replaceIn(join(folder, path), from, to);
  writeFiles(folder, { [JAR]: jarOf(packaged(join(folder, "languages/shop.lang"))) });
  Deno.removeSync(join(folder, "languages"), { recursive: true });
  return folder;
}

export const librariesXml = (path) =>
  `<project version="4"><component name="ProjectLibraryManager"><option name="libraries"><map><entry key="a"><value>
  <Library><option name="name" value="a" /><option name="path" value="${path}" /></Library>
  </value></entry></map></option></component></project>`;
