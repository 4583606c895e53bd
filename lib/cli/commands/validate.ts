import { validateSpec } from "../../scripts/validate_spec.ts";
import { printable } from "../../text.ts";
import type { ValidateOptions } from "../../validate/options.ts";
import { validate } from "../../validate/validate.ts";
import { type ReportFlags, runAndReport } from "../reporting.ts";
import type { Streams } from "../streams.ts";

type Options = ReportFlags & { recursive?: boolean; layers?: string[] };

export function run(options: Options, targets: string[], streams: Streams): Promise<number> {
  const { spec, recursive } = options;
  const layers = options.layers?.flatMap((list) =>
    list.split(",").map((layer) => layer.trim())
  ) as ValidateOptions["layers"];
  const onPrint = (script: string, line: string): void => {
    streams.stderr.write(`${`[${script}] ${line}`.split("\t").map(printable).join("\t")}\n`);
  };
  return runAndReport(
    options,
    streams,
    !recursive && spec === undefined,
    (request) =>
      spec === undefined
        ? validate(targets, { ...request, layers })
        : validateSpec(spec, { ...request, layers, targets, onPrint }),
  );
}
