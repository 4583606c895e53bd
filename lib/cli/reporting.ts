// What `validate` and `check` share: their options, their progress and the printing of their report.
import type { Report } from "../findings/report.ts";
import { lazy } from "../lazy.ts";
import { renderText } from "../report/text.ts";
import { UsageError } from "../usage_error.ts";
import type { ValidateOptions } from "../validate/options.ts";
import { parseCount } from "./arguments.ts";
import { type ProjectFlags, toOpenOptions } from "./project_flags.ts";
import { type Output, type Streams, writeAll } from "./streams.ts";

type Format = "text" | "json" | "sarif" | "github" | "junit";

export interface ReportFlags extends ProjectFlags {
  json?: boolean;
  format?: Format;
  filesFrom?: string;
  spec?: string;
  baseline?: string;
  severity?: string[];
  maxFindings?: string;
  jobs?: string;
  refsAsUrls?: boolean;
}

/** Other options pass through as they are. Returns the exit status. */
export async function runAndReport(
  flags: ReportFlags,
  streams: Streams,
  listClean: boolean,
  run: (options: ValidateOptions) => Promise<Report>,
): Promise<number> {
  const { json, format = json ? "json" : "text", filesFrom, spec, baseline, severity, refsAsUrls: _, ...rest } = flags;
  if (json && format !== "json") throw new UsageError(`--json and --format ${format} exclude each other`);
  const progress = streams.stderr.isTerminal() ? new Progress(streams.stderr) : undefined;
  const inputs = (filesFrom ?? baseline ?? spec) !== undefined &&
    await lazy<typeof import("./inputs.ts")>("./inputs.ts", import.meta);
  const { library, pathVariable, ...named } = rest;
  const report = await run({
    ...named,
    ...(library ?? pathVariable) && toOpenOptions(flags),
    jobs: parseCount("--jobs", flags.jobs),
    maxFindings: parseCount("--max-findings", flags.maxFindings),
    severity: severity?.length ? Object.fromEntries(severity.map(parseSeverity)) : undefined,
    ...inputs && await inputs.readInputs({ filesFrom, baseline, spec }, streams),
    onProgress: progress?.update,
  }).finally(progress?.clear);
  writeAll(streams.stdout, await render(report, format, listClean, streams.stdout));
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
      return (await lazy<typeof import("../report/json.ts")>("../report/json.ts", import.meta)).renderJson(
        report,
      );
    case "sarif":
      return (await lazy<typeof import("../report/sarif.ts")>("../report/sarif.ts", import.meta)).renderSarif(
        report,
      );
    case "github":
      return (await lazy<typeof import("../report/github.ts")>("../report/github.ts", import.meta)).renderGithub(
        report,
      );
    case "junit":
      return (await lazy<typeof import("../report/junit.ts")>("../report/junit.ts", import.meta)).renderJunit(
        report,
      );
    case "text": {
      const decoration = output.isTerminal()
        ? (await lazy<typeof import("./terminal.ts")>("./terminal.ts", import.meta)).decorate(!Deno.noColor)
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
