// Why an answer may be short. No query answers short in silence.
import type { Code } from "../findings/fault.ts";
import { describeAbsentLibraries } from "../project/library_notes.ts";
import type { Model } from "../project/model.ts";
import type { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import { type PathSetting, variableIn } from "../project/xml_settings.ts";
import { count, quote } from "../text.ts";
import type { Scope } from "./scope.ts";

/** The faults within a file that hide nothing from a query. */
const HARMLESS: Code[] = ["byte-order-mark", "empty-root-file", "forbidden-dynamic-node-id", "duplicate-role"];

export class Notes {
  private readonly general = new Set<string>();
  /** Those that were named by their path, and lie outside the project. */
  private readonly visitors = new Set<Model>();

  constructor(private readonly project: Project) {}

  /** Adds to what {@link soFar} tells. */
  add(text: string): void {
    this.general.add(text);
  }

  visit(model: Model): void {
    this.visitors.add(model);
  }

  soFar(): string[] {
    const models = [...new Set([...this.project.models, ...this.visitors])];
    return [...this.ofModels(models), ...this.ofUnreadParts({ type: "project" }), ...this.general];
  }

  /** For the message that something was not found: why it may exist all the same, or "". */
  caveat(models?: readonly Model[]): string {
    const [first] = models ? this.ofModels(models) : this.soFar();
    return first ? ` (${first})` : "";
  }

  /** For an answer that draws on these models of a scope. */
  of(scope: Scope, models: readonly Model[]): string[] {
    const { modules, nearby } = this.project;
    const unlisted = scope.type === "project" ? nearby.modules.filter((module) => !modules.includes(module)) : [];
    const files = new Set(unlisted.map(({ file }) => file));
    return [
      ...this.ofModels(models),
      ...this.ofUnreadParts(scope),
      ...files.size > 0
        ? [`left out: ${count(files.size, "module")} that .mps/modules.xml does not list; the scope / covers them`]
        : [],
    ];
  }

  private ofModels(models: readonly Model[]): string[] {
    // A library's faults are not the user's to mend; what hides a whole model is told with the libraries.
    return models.filter(({ module }) => !module || !this.project.libraries.has(module)).flatMap((model) => {
      const codes = model.documentsSoFar.flatMap(({ index }) => index.faults.map(({ code }) => code));
      const hiding = codes.filter((code) => !HARMLESS.includes(code));
      if (!model.isUnread && hiding.length === 0) return [];
      const cause = model.isUnread
        ? "could not be read in full"
        : hiding.some((code) => /^unknown-.*-index$/.test(code))
        ? "uses an index that it does not declare"
        : `has a fault (${hiding[0]}) that may hide a node, name or reference`;
      return `${quote(model.path, Infinity)} ${cause}; run mops validate on it`;
    });
  }

  private ofUnreadParts(scope: Scope): string[] {
    const { project } = this;
    const ofLibraries = [
      ...describeAbsentLibraries(project),
      ...project.libraries.faults.map(({ file, data }) =>
        `${quote(project.show(file), Infinity)} could not be read: ${data.reason}`
      ),
    ];
    if (scope.type === "model" || scope.type === "node") return ofLibraries;
    const { lists } = scope.type === "repository" ? project.checkout : project.nearby;
    const modules = scope.type === "module"
      ? [scope.module]
      : scope.type === "project"
      ? project.modules
      : project.checkout.modules;
    const show = (path: string): string => quote(project.show(path), Infinity);
    const unset = (file: string, settings: PathSetting[] = []): string[] => [
      ...new Set(
        settings.filter(({ path }) => path === undefined).map(({ text }) =>
          `${show(file)} names a path with the variable ${quote(variableIn(text)![0])}, which is not set`
        ),
      ),
    ];
    return [
      ...scope.type === "module" ? [] : lists.flatMap(({ file, entries }) => unset(file, entries)),
      ...modules.flatMap(({ file, isUnread, modelRoots }: Module) =>
        isUnread
          ? `the module descriptor ${show(file)} could not be read; run mops check on it`
          : unset(file, modelRoots)
      ),
      ...ofLibraries,
    ];
  }
}
