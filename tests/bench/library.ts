// One call of the library, as a program of its own. The argument is [FUNCTION, ...ARGUMENTS] in JSON.
import { check, diff, editModel, fix, format, merge, openProject, validate, validateSpec } from "../../mod.ts";

const [name, ...args] = JSON.parse(Deno.args[0]);
const edit = (file, options) => editModel(JSON.parse(Deno.readTextFileSync(file)), options);
const direct = { check, diff, edit, fix, format, merge, validate, validateSpec }[name];
const result = await (direct ? direct(...args) : openProject(args[0])[name](...args.slice(1)));
console.log(result.status ?? result.name ?? result.matches?.map((match) => (match.owner ?? match).name).join());
