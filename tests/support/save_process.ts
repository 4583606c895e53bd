// A process that saves: `count FOLDER TIMES`, or `kill|fail|break FOLDER STEP`, where a step is any call that writes.
// `fail` fails that step alone, and `break` all from there on.
import { withSave } from "../../lib/files/save.ts";
import { saveChanges } from "./saving.ts";
import { AFTER, BEFORE } from "./save_states.ts";

const [mode, folder, number] = Deno.args;
const encode = (text) => text === undefined ? undefined : new TextEncoder().encode(text);

async function count() {
  await withSave([folder], (stage) => {
    stage(["a", "b"].map((name) => {
      const before = Deno.readFileSync(`${folder}/${name}`);
      return { path: `${folder}/${name}`, before, after: encode(`${Number(new TextDecoder().decode(before)) + 1}`) };
    }));
  });
}

let steps = 0;
function sabotage(owner, name) {
  const original = owner[name];
  owner[name] = function (...args) {
    if (++steps === Number(number) || (mode === "break" && steps > Number(number))) {
      if (name === "writeSync") original.call(this, args[0].subarray(0, 2));
      if (mode === "kill") Deno.kill(Deno.pid, "SIGKILL");
      throw new Error("No space left on device (os error 28)");
    }
    return original.apply(this, args);
  };
}

if (mode === "count") { for (let time = 0; time < Number(number); time++) await count(); }
else {
  for (const name of "open mkdir rename remove link copyFile chmod writeTextFile".split(" ")) {
    sabotage(Deno, `${name}Sync`);
  }
  for (const name of ["writeSync", "sync"]) sabotage(Deno.FsFile.prototype, name);
  const changes = Deno.args[3] === "recover" ? [] : Object.keys({ ...BEFORE, ...AFTER })
    .map((name) => ({ path: `${folder}/${name}`, before: encode(BEFORE[name]), after: encode(AFTER[name]) }));
  const outcome = await saveChanges(folder, changes).then(() => "saved", (error) => error.name);
  console.log(steps < Number(number) ? "unharmed" : outcome);
}
