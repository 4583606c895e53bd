// The names under which the files read so far mention a module or a model. A name tells which jar to open.
import type { Store } from "../files/store.ts";
import { Document } from "../read/document.ts";
import type { Module } from "./module.ts";

export class Mentions {
  private readonly learnt = new WeakSet<Document | Module>();
  private readonly moduleNames = new Map<string, Set<string>>();
  private readonly importers = new Map<string, Document[]>();

  constructor(private readonly store: Store, private readonly modulesSoFar: () => Iterable<Module>) {}

  /** Mostly the first one leads to the module, so more is read only on demand. */
  *ofModule(id: string): Generator<string> {
    yield* this.moduleNames.get(id) ?? [];
    for (const module of this.unlearnt(this.modulesSoFar())) {
      for (const { id, name } of [...module.dependencies, ...module.languageVersions]) this.addModule(id, name);
    }
    yield* this.moduleNames.get(id) ?? [];
    this.learnDocuments();
    yield* this.moduleNames.get(id) ?? [];
  }

  *ofModel(id: string): Generator<string> {
    if (!this.importers.has(id)) this.learnDocuments();
    const names = new Set<string>();
    for (const document of this.importers.get(id) ?? []) {
      const name = document.imports.find(({ modelId }) => modelId === id)?.reference?.name;
      if (name && names.size < names.add(name).size) yield name;
    }
  }

  private addModule(id: string, name: string): void {
    this.moduleNames.set(id, (this.moduleNames.get(id) ?? new Set<string>()).add(name));
  }

  private learnDocuments(): void {
    for (const document of this.unlearnt(this.store.filesSoFar().filter((file) => file instanceof Document))) {
      for (const { id, name } of document.moduleUses) this.addModule(id, name);
      for (const id of document.index.imports) {
        this.importers.get(id)?.push(document) ?? this.importers.set(id, [document]);
      }
    }
  }

  private *unlearnt<Source extends Document | Module>(sources: Iterable<Source>): Generator<Source> {
    for (const source of sources) {
      if (this.learnt.has(source)) continue;
      this.learnt.add(source);
      yield source;
    }
  }
}
