// The real worker, except that it dies when it opens a file named for a way of dying.
import "../../workers/index_files.ts";

const { openSync } = Deno;
const { onmessage } = self;
const { add } = Atomics;
let dying;

Deno.openSync = (path) => {
  dying = /crash|vanish/.exec(path)?.[0];
  if (dying) Deno.writeTextFileSync(`${path}.opened`, "");
  return openSync(path);
};
Atomics.add = (...args) => {
  if (dying) throw new Error("the worker died");
  return add(...args);
};
self.onmessage = (event) => {
  try {
    onmessage(event);
  } catch (error) {
    if (dying === "crash") throw error;
    self.close();
  }
};
