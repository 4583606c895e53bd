// The list of a project's modules, `.mps/modules.xml`.
import { statIfPresent } from "../files/file_system.ts";
import type { Store } from "../files/store.ts";
import type { Fault } from "../findings/fault.ts";
import { isWithin, joinPath } from "../paths.ts";
import { type PathSetting, readElements, select, toPathSetting, variableIn, type Variables } from "./xml_settings.ts";

export class ModuleList {
  readonly file: string;
  /** Undefined without a readable file; then every module below the root counts as listed. */
  readonly entries: PathSetting[] | undefined;
  readonly fault: Fault | undefined;
  private readonly paths: Set<string | undefined>;

  /** `root` is the folder that holds `.mps`. `settle` may give an entry another path to the same file. */
  constructor(store: Store, readonly root: string, variables: Variables, settle?: (setting: PathSetting) => void) {
    this.file = joinPath(root, ".mps/modules.xml");
    const project = statIfPresent(this.file, store.files) && readElements(store, this.file);
    const known = { ...variables, PROJECT_DIR: root, project: root };
    if (project && "code" in project) this.fault = project;
    else if (project) {
      const lists = select(project, "component", "projectModules");
      const elements = lists.flatMap((list) => select(list, "modulePath"));
      if (lists.length > 0) {
        this.entries = elements.map((each) => toPathSetting(each, each.attributes.path ?? "", root, known));
      }
    }
    if (settle) this.entries?.forEach(settle);
    this.paths = new Set(this.entries?.map(({ path }) => path));
  }

  /** Whether it may list the descriptor at a path, by an entry whose variable is not set. */
  mayHave(file: string): boolean {
    return this.entries?.some(({ path, text }) =>
      !path && file.endsWith(variableIn(text)![1].replace(/^(\/\.\.)+/, ""))
    ) ?? false;
  }

  /** Whether it lists the descriptor at a path. */
  has(file: string): boolean {
    return this.entries ? this.paths.has(file) : isWithin(this.root, file);
  }
}
