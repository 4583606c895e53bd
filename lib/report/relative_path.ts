import { realPath } from "../files/file_system.ts";
import { findUpward } from "../files/upward.ts";
import { relative, resolve } from "../paths.ts";

/** GitHub wants paths from the top of the checkout: that of the working folder, or else that of the file. */
export function checkoutPaths(): (file: string) => string {
  const [here, ownTop] = [realPath("."), findUpward(".", ".git")];
  const known = new Map<string, string>();
  return (file) => {
    if (!known.has(file)) {
      const path = resolve(here, realPath(file));
      const top = ownTop && !relative(ownTop, path).startsWith("../") ? ownTop : findUpward(path, ".git");
      known.set(file, relative(top ?? ownTop ?? here, path));
    }
    return known.get(file)!;
  };
}
