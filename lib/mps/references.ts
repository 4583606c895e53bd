// References to models, modules and languages, read as leniently as MPS reads them.

export interface ModelReference {
  /** Equal for all references to one model, whatever their names and spelling. */
  id: string;
  name: string;
  /** The reference as written. */
  text: string;
}

/** Only the ID counts: a UUID in its canonical form, or `~name`. */
export interface ModuleReference {
  id: string;
  name: string;
}

/** Why MPS would refuse a reference. */
export type Refusal = string;

const UNKNOWN_PREFIX = "its prefix is unknown; most models use r:";
/** Nearly all references are of this form, which needs no other look. */
const USUAL_MODEL = /^r:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\([\w.]*\w(?:@\w+)?\)$/;
const UUID_GROUP_LENGTHS = [8, 4, 4, 4, 12];

/** The canonical form of what Java's `UUID.fromString` accepts: short groups and upper case pass. */
export function parseUuid(text: string): string | undefined {
  if (/^[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}$/.test(text)) return text;
  if (text.length > 36 || !/^[\da-f]{1,16}(-[\da-f]{1,16}){4}$/i.test(text)) return undefined;
  return text.toLowerCase().split("-")
    .map((group, i) => group.padStart(12, "0").slice(-UUID_GROUP_LENGTHS[i])).join("-");
}

/** What Java's `Integer.parseInt` accepts. */
export function parseInteger(text: string): number | undefined {
  const value = /^[-+]?\d+$/.test(text) ? Number(text) : NaN;
  return (value | 0) === value ? value : undefined;
}

export function parseModuleId(text: string): string | undefined {
  return text.startsWith("~") ? text : parseUuid(text);
}

/** `moduleId(name)`. */
export function parseModuleReference(text: string): ModuleReference | undefined {
  const [idText, name] = splitPresentation(text.trim());
  const id = parseModuleId(idText);
  return id === undefined || name === undefined ? undefined : { id, name };
}

export function formatModuleReference({ id, name }: ModuleReference): string {
  return `${id}(${name})`;
}

function splitPresentation(text: string): [id: string, presentation?: string] {
  const open = text.indexOf("(");
  return open > 0 && text.endsWith(")") ? [text.slice(0, open), text.slice(open + 1, -1)] : [text];
}

/** `[moduleId/]modelId[([moduleName/]modelName)]`. */
export function parseModelReference(text: string): ModelReference | Refusal {
  if (USUAL_MODEL.test(text)) return { id: text.slice(0, 38), name: text.slice(39, -1), text };
  const [ids, presentation = ""] = splitPresentation(text.trim());
  if (ids === "") return "it is empty";
  if (ids.includes("(") || ids.includes(")")) return "its parentheses do not match";
  if (text.includes("%") && /%(?![\da-f]{2})/i.test(text)) {
    return '"%" must start an escape such as %25';
  }
  const slash = ids.indexOf("/");
  const moduleId = slash < 0 ? "" : parseModuleId(unescapeReference(ids.slice(0, slash)));
  if (moduleId === undefined) return 'the module ID before "/" is neither a UUID nor ~name';
  const name = unescapeReference(presentation.slice(presentation.indexOf("/") + 1));
  const model = identify(moduleId, unescapeReference(ids.slice(slash + 1)), name);
  return typeof model === "string" ? model : refuseName(model.name) ?? { id: model.id, name: model.name, text };
}

/**
 * The reference in a file's own `<model>` tag. MPS refuses a prefix for which nothing is registered. Plugins register
 * theirs for models that they derive from other sources, so those pass only in imports.
 */
export function parseOwnReference(text: string): ModelReference | Refusal {
  const parsed = parseModelReference(text);
  if (typeof parsed === "string" || text.startsWith("r:")) return parsed;
  const [ids] = splitPresentation(text.trim());
  const known = /^([^:]*$|(r|f|i|java|path):)/.test(unescapeReference(ids.slice(ids.indexOf("/") + 1)));
  return known ? parsed : UNKNOWN_PREFIX;
}

function identify(moduleId: string, modelId: string, name: string): Omit<ModelReference, "text"> | Refusal {
  const colon = modelId.indexOf(":");
  const prefix = modelId.slice(0, colon + 1);
  const rest = modelId.slice(colon + 1);
  if (prefix === "" || prefix === "path:") return { id: modelId, name: name || (prefix ? "" : modelId) };
  if (!moduleId && (prefix === "i:" || prefix === "java:")) {
    return `an ID that starts with ${prefix} needs a module ID and "/" before it`;
  }
  if (prefix === "r:" || prefix === "f:" || prefix === "i:") {
    const value = prefix === "r:" ? parseRegularId(rest) : prefix === "f:" ? rest : parseIntegerId(rest);
    if (value === undefined) {
      return `${prefix} must be followed by ${prefix === "r:" ? "a UUID" : "a hexadecimal number"}`;
    }
    if (name === "") return "the model's name, in parentheses after the ID, is missing";
    return { id: prefix === "i:" ? `${moduleId}/i:${value}` : prefix + value, name };
  }
  // java:, or a prefix that a plugin registers
  if (!/^[a-z][a-z\d_.-]*:$/.test(prefix)) return UNKNOWN_PREFIX;
  return { id: `${moduleId}/${modelId}`, name: name || rest };
}

function parseRegularId(text: string): string | undefined {
  const uuid = parseUuid(text);
  if (uuid || !/^[-+]?\d{1,19}$/.test(text)) return uuid;
  const value = BigInt(text);
  return BigInt.asIntN(64, value) === value ? String(value) : undefined;
}

function parseIntegerId(text: string): string | undefined {
  return /^[-+]?0*[\da-f]{1,8}$/i.test(text) ? String(parseInt(text, 16)) : undefined;
}

function refuseName(name: string): Refusal | undefined {
  const at = name.lastIndexOf("@");
  if (name.includes(" ")) return "a model name cannot hold a space";
  if (at === 0 || name.endsWith("@")) return 'a model name cannot start or end with "@"';
  if ((at < 0 ? name : name.slice(0, at)).endsWith(".")) return "a model name cannot end in a dot";
}

export function unescapeReference(text: string): string {
  if (!text.includes("%")) return text;
  return text.replace(/%([\da-f]{2})/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
}
