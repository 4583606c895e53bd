// The zip library. Only `loadZip` in jars.ts imports this file.
export { unzipSync } from "npm:fflate@0.8.4";
