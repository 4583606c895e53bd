// The one way from a command's global options, and what the project states itself, to a Project.
import { compileExcludes } from "../files/exclude.ts";
import { realPath, statIfPresent } from "../files/file_system.ts";
import { Store } from "../files/store.ts";
import { folderOf, isWithin, joinPath, relative, withSlashes } from "../paths.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import type { LibraryFolder } from "./libraries.ts";
import { Project, type ProjectOptions } from "./project.ts";
import { checkProjectRoot, workingProjectRoot } from "./roots.ts";
import { readSettings, type Settings, SETTINGS_FILE } from "./settings.ts";
import { expandPath, readElements, select, variableIn, type Variables } from "./xml_settings.ts";

/** Where a project's libraries are. These add to its `mops.json` and `.mps/libraries.xml`, and come first. */
export interface LibraryOptions {
  /** Folders of jars or modules, searched at any depth. */
  libraries?: readonly string[];
  /** An installation of MPS. By default the one in `mops.json`, or else `MPS_HOME`. */
  mpsHome?: string;
  /** The folders that `${name}` stands for in the project's files. */
  pathVariables?: Readonly<Record<string, string>>;
}

export interface OpenOptions extends LibraryOptions {
  /** By default the nearest folder upward that holds `.mps`, or in a git checkout the only one below. */
  projectRoot?: string;
  /** Globs, besides those in `mops.json`. */
  exclude?: readonly string[];
  store?: Store;
  /** Paths that will be read. The projects that hold them or lie in them bring their settings, as do those below the root. */
  paths?: readonly string[];
}

/** The project with its libraries, ready for use. */
export async function loadProject(options: OpenOptions = {}): Promise<Project> {
  const project = makeProject(options);
  await project.libraries.prepare();
  return project;
}

/** For a project that must be made at once. Await its `libraries.prepare()` before anything else. */
export function makeProject(options: OpenOptions): Project {
  const own = configure(options), project = new Project(own);
  const roots = otherRoots(project, (options.paths ?? []).map((path) => realPath(path)));
  if (roots.length === 0) return project;
  // The top of a repository may state the variables that its projects share.
  const stated = Object.entries(own.variables!).filter(([name]) => own.settings!.pathVariables?.[name]);
  const shared = {
    ...options,
    pathVariables: { ...Object.fromEntries(stated), ...options.pathVariables },
    exclude: [],
  };
  const others = roots.map((projectRoot) => configure({ ...shared, projectRoot, store: own.store }));
  const all = [own, ...others], folders = all.flatMap(({ libraries }) => libraries!);
  const rankOf = ({ isMps, file }: LibraryFolder): number => !isMps ? 0 : file ? 1 : 2;
  const excluding = others.filter(({ excludes }) => excludes);
  return project.reconfigured({
    ...own,
    joined: roots,
    libraries: folders.sort((a, b) => rankOf(a) - rankOf(b)),
    variables: Object.assign({}, ...all.map(({ variables }) => variables).reverse()),
    excludes: (path) =>
      own.excludes?.(path) || excluding.some(({ root, excludes }) => isWithin(root!, path) && excludes!(path)),
  });
}

function otherRoots(project: Project, paths: string[]): string[] {
  const outside = paths.filter((path) => !isWithin(project.root!, path));
  const meets = (root: string): boolean =>
    isWithin(project.root!, root) || outside.some((path) => isWithin(root, path) || isWithin(path, root));
  return (outside.length > 0 ? project.checkout : project.nearby).lists.map(({ root }) => root).filter((root) =>
    root !== project.root && meets(root) && !project.libraries.folderOf(root) && !project.options.excludes?.(root)
  );
}

export function configure(options: OpenOptions): ProjectOptions {
  const { projectRoot, store = new Store() } = options;
  const root = projectRoot === undefined ? workingProjectRoot(store.files) : checkProjectRoot(projectRoot);
  const [settings, real] = [readSettings(root), realPath(root)];
  const globs = [...settings.exclude ?? [], ...options.exclude ?? []];
  const isExcluded = globs.length > 0 ? compileExcludes(globs) : undefined;
  const { libraries, variables } = findLibraries(options, { root: real, settings });
  return {
    root,
    store,
    settings,
    variables,
    libraries: [
      ...libraries.filter(({ isMps }) => !isMps),
      ...listedLibraries(store, real, variables),
      ...libraries.filter(({ isMps }) => isMps),
    ],
    excludes: isExcluded && ((path) => isExcluded(relative(real, path), joinPath(root, relative(real, path)))),
  };
}

/** Without a `project`, only what the options name. */
export function findLibraries(
  { libraries = [], mpsHome, pathVariables = {} }: LibraryOptions,
  project?: { root: string; settings: Settings },
): { libraries: LibraryFolder[]; variables: Variables } {
  const { root = "/", settings = {} } = project ?? {};
  const given = Object.entries(pathVariables).map(([name, text]) => [name, expandPath(text, realPath("."), {})]);
  const variables: Record<string, string> = Object.fromEntries(given.filter(([, path]) => path));
  for (const [name, text] of Object.entries(settings.pathVariables ?? {})) {
    const path = expandPath(text, root, variables);
    if (path && !Object.hasOwn(variables, name)) variables[name] = path;
  }
  const stated = (text: string): LibraryFolder => toFolder(text, joinPath(root, SETTINGS_FILE), root, variables);
  let home = mpsHome !== undefined ? givenFolder(mpsHome, "--mps-home") : undefined;
  if (!home && settings.mpsHome !== undefined) home = stated(settings.mpsHome);
  const ambient = project && (!home?.path || !statIfPresent(home.path)) && readMpsHome();
  if (ambient) home = givenFolder(ambient, "MPS_HOME");
  if (home?.path) {
    // On macOS the application's bundle holds the installation.
    if (statIfPresent(`${home.path}/Contents/languages`)) home.path += "/Contents";
    variables.mps_home ??= home.path;
    variables.platform_lib ??= `${home.path}/lib`;
    variables.lib_ext ??= `${home.path}/lib/ext`;
  }
  const folders = [
    ...libraries.map((text) => givenFolder(text, "--library")),
    ...settings.libraries?.map(stated) ?? [],
  ];
  return { libraries: home ? [...folders, { ...home, isMps: true }] : folders, variables };
}

function readMpsHome(): string | undefined {
  const { state } = Deno.permissions.querySync({ name: "env", variable: "MPS_HOME" });
  return state === "granted" ? Deno.env.get("MPS_HOME") : undefined;
}

function givenFolder(text: string, source: string): LibraryFolder {
  if (statIfPresent(text)?.isDirectory) return { text: withSlashes(text), path: realPath(text) };
  throw new UsageError(`${source} names ${quote(text, Infinity)}, which is not a folder`);
}

function toFolder(text: string, file: string, root: string, variables: Variables): LibraryFolder {
  const path = expandPath(text, root, { ...variables, PROJECT_DIR: root, project: root });
  return { text, file, path: path && realPath(path), unset: path ? undefined : variableIn(text)![0] };
}

function listedLibraries(store: Store, root: string, variables: Variables): LibraryFolder[] {
  const file = joinPath(root, ".mps/libraries.xml");
  if (!statIfPresent(file, store.files)) return [];
  const project = readElements(store, file);
  if ("code" in project) return [{ text: "", file, fault: project }];
  return select(project, "component", "option", "map", "entry", "value", "Library", "option")
    .filter(({ attributes }) => attributes.name === "path" && attributes.value)
    .map(({ attributes }) => toFolder(attributes.value!, file, folderOf(folderOf(file)), variables));
}
