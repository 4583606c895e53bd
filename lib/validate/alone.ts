// The findings of a model by itself. It opens no project, so a run that fails loads little more than one that passes.
import { checkFiles } from "../checks/model.ts";
import { Store } from "../files/store.ts";
import { realTarget, type Target } from "../files/targets.ts";
import type { Fault } from "../findings/fault.ts";
import { Model } from "../project/model.ts";
import { ShownPaths } from "../project/shown_paths.ts";
import { LIMITS } from "../xml/limits.ts";
import { outcomeOfModel } from "./findings.ts";
import type { Outcome } from "./outcome.ts";

export function inspectAlone(target: Target): Outcome {
  const paths = new ShownPaths();
  paths.keep(target.realPath, target.path);
  const model = new Model({
    store: new Store(),
    doubts: { mayHide: () => false },
    moduleAt: () => undefined,
    findModels: () => [],
    nameOf: ({ name }) => name,
    show: (path) => paths.show(path),
  }, realTarget(target));
  const faults: Fault[] = [];
  checkFiles(model.target, model.load().map(({ index }) => index), (fault) => {
    if (faults.length <= LIMITS.findings) faults.push(fault);
  });
  return outcomeOfModel(model, target.name, faults);
}
