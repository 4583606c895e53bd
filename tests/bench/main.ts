// Prints the figures of docs/performance.md, and many more. It needs xmllint and GNU time.
import { comparing } from "./comparing.ts";
import { features } from "./features.ts";
import { growth } from "./growth.ts";
import { libraries } from "./libraries.ts";
import { positionals, values } from "./options.ts";
import { structural } from "./structural.ts";

const TABLES = { structural, features, comparing, growth, libraries };
if (positionals.length < 1 || (values.only && !TABLES[values.only])) {
  console.error(
    "Usage: deno task bench CORPUS [REPOSITORY] [--binary PATH] [--only structural|features|comparing|growth]\n" +
      "       deno task bench CORPUS [REPOSITORY] --only structural --yardstick COMMAND\n" +
      "       deno task bench PROJECT --only libraries --mps-home DIR",
  );
  Deno.exit(2);
}
console.log(`Deno ${Deno.version.deno}, ${Deno.build.target}, ${navigator.hardwareConcurrency} cores`);
for (const [name, print] of Object.entries(TABLES)) if (name === (values.only ?? name)) await print();
