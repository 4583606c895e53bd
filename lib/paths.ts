// The only use of the path library. Unlike node:path, it loads in a millisecond and always writes "/".
export { isAbsolute, join, relative } from "npm:pathe@2.0.3";
