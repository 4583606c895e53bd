import type { Report } from "../../findings/report.ts";
import { lazy } from "../../lazy.ts";
import { renderText } from "../../report/text.ts";
import { validateSpec } from "../../scripts/validate_spec.ts";
import { printable } from "../../text.ts";
import { parseCount } from "../arguments.ts";
import { UsageError } from "../../usage_error.ts";
import type { ValidateOptions } from "../../validate/options.ts";
import { validate } from "../../validate/validate.ts";
import { type Output, type Streams, writeAll } from "../streams.ts";

type Format = "text" | "json" | "sarif" | "github" | "junit";

interface Options extends Pick<ValidateOptions, "recursive" | "exclude" | "wholeModel" | "projectRoot" | "failOn"> {
  json?: boolean;
  format?: Format;
  filesFrom?: string;
  spec?: string;
  baseline?: string;
  severity?: string[];
  layers?: string[];
  maxFindings?: string;
  jobs?: string;
  refsAsUrls?: boolean;
}

export async function run(options: Options, targets: string[], streams: Streams): Promise<number> {
  const { json, format = json ? "json" : "text", filesFrom, spec, baseline, severity, refsAsUrls: _, ...rest } =
    options;
  if (json && format !== "json") throw new UsageError(`--json and --format ${format} exclude each other`);
  const progress = streams.stderr.isTerminal() ? new Progress(streams.stderr) : undefined;
  const request: ValidateOptions = {
    ...rest,
    layers: options.layers?.flatMap((list) =>
      list.split(",").map((layer) => layer.trim())
    ) as ValidateOptions["layers"],
    jobs: parseCount("--jobs", options.jobs),
    maxFindings: parseCount("--max-findings", options.maxFindings),
    severity: severity?.length ? Object.fromEntries(severity.map(parseSeverity)) : undefined,
    ...(filesFrom ?? baseline ?? spec) !== undefined &&
      await (await lazy<typeof import("../inputs.ts")>("../inputs.ts", import.meta)).readInputs({
        filesFrom,
        baseline,
        spec,
      }, streams),
    onProgress: progress?.update,
  };
  const onPrint = (script: string, line: string): void => {
    streams.stderr.write(`${`[${script}] ${line}`.split("\t").map(printable).join("\t")}\n`);
  };
  const running = spec === undefined
    ? validate(targets, request)
    : validateSpec(spec, { ...request, targets, onPrint });
  const report = await running.finally(progress?.clear);
  writeAll(streams.stdout, await render(report, format, !options.recursive && spec === undefined, streams.stdout));
  return report.status === "ok" ? 0 : 1;
}

function parseSeverity(setting: string): [string, "off"] {
  const [code, level, ...excess] = setting.split("=");
  if (!level || excess.length > 0) throw new UsageError(`--severity takes CODE=LEVEL, not "${setting}"`);
  return [code, level as "off"];
}

async function render(report: Report, format: Format, listClean: boolean, output: Output): Promise<Iterable<string>> {
  switch (format) {
    case "json":
      return (await lazy<typeof import("../../report/json.ts")>("../../report/json.ts", import.meta)).renderJson(
        report,
      );
    case "sarif":
      return (await lazy<typeof import("../../report/sarif.ts")>("../../report/sarif.ts", import.meta)).renderSarif(
        report,
      );
    case "github":
      return (await lazy<typeof import("../../report/github.ts")>("../../report/github.ts", import.meta)).renderGithub(
        report,
      );
    case "junit":
      return (await lazy<typeof import("../../report/junit.ts")>("../../report/junit.ts", import.meta)).renderJunit(
        report,
      );
    case "text": {
      const decoration = output.isTerminal()
        ? (await lazy<typeof import("../terminal.ts")>("../terminal.ts", import.meta)).decorate(!Deno.noColor)
        : undefined;
      return renderText(report, { listClean, decoration });
    }
  }
}

/** One line that rewrites itself, once a run has taken a second. */
class Progress {
  private nextUpdate = performance.now() + 1000;
  private shown = false;

  constructor(private readonly output: Output) {}

  readonly update = (finished: number, total: number): void => {
    if (performance.now() < this.nextUpdate) return;
    this.nextUpdate = performance.now() + 100;
    this.shown = this.output.write(`\rChecked ${finished} of ${total} files`);
  };

  readonly clear = (): void => {
    if (this.shown) this.output.write("\r\x1b[K");
  };
}
