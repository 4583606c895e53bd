import { SKILL } from "../../help/skill.ts";
import type { Streams } from "../streams.ts";

export function run(_options: object, _operands: string[], { stdout }: Streams): number {
  stdout.write(SKILL);
  return 0;
}
