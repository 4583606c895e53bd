// The numbers that stand for views in a script, given out in the order in which it meets them.
import { type Model, Node } from "../project/model.ts";
import type { Document } from "../read/document.ts";

export class Handles<View> {
  private readonly views: View[] = [];
  private readonly handles = new Map<View, number>();

  get count(): number {
    return this.views.length;
  }

  of(view: View): number {
    if (!this.handles.has(view)) this.handles.set(view, this.views.push(view) - 1);
    return this.handles.get(view)!;
  }

  at(handle: number): View | undefined {
    return this.views[handle];
  }
}

interface Home {
  model: Model;
  document: Document;
  /** By node, or -1. */
  handles: Int32Array;
}

/** The same for nodes. There may be millions, so it keeps no object for each. */
export class NodeHandles {
  private readonly homes = new Map<Model, Map<Document, Home>>();
  private readonly homeByHandle: Home[] = [];
  private readonly numbers: number[] = [];

  get count(): number {
    return this.numbers.length;
  }

  of({ model, document, number }: Node): number {
    return this.handleIn(this.homeOf(model, document), number);
  }

  /** Those of `model.nodes`. */
  ofAll(model: Model): number[] {
    const all = [];
    for (const document of model.load()) {
      const home = this.homeOf(model, document);
      for (let number = 0; number < document.nodeCount; number++) all.push(this.handleIn(home, number));
    }
    return all;
  }

  at(handle: number): Node | undefined {
    const home = this.homeByHandle[handle];
    return home && new Node(home.model, home.document, this.numbers[handle]);
  }

  private homeOf(model: Model, document: Document): Home {
    // A root file is a document both of its folder's model and, as a target, of a model of its own.
    const homes = this.homes.get(model) ?? this.homes.set(model, new Map()).get(model)!;
    if (!homes.has(document)) {
      homes.set(document, { model, document, handles: new Int32Array(document.nodeCount).fill(-1) });
    }
    return homes.get(document)!;
  }

  private handleIn(home: Home, number: number): number {
    if (home.handles[number] < 0) {
      home.handles[number] = this.numbers.push(number) - 1;
      this.homeByHandle.push(home);
    }
    return home.handles[number];
  }
}
