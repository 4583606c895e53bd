// The list of paths that --files-from names.
import { messageOf } from "../text.ts";
import { UsageError } from "../usage_error.ts";

/** Entries separated by NUL or else by line ends, or the JSON that a coding agent gives its hook. */
export function parseFileList(text: string): string[] {
  if (/^\s*\{\s*["}]/.test(text)) return [editedFile(text)];
  if (/\.\0m\0[po]\0/.test(text)) throw new UsageError("the file list is UTF-16 without a byte order mark");
  return text.includes("\0") ? text.split("\0") : text.split(/[\r\n]/).map((line) => line.trim());
}

function editedFile(json: string): string {
  let path;
  try {
    path = JSON.parse(json).tool_input?.file_path;
  } catch (error) {
    throw new UsageError(`the file list starts as JSON, but is none: ${messageOf(error)}`);
  }
  if (typeof path === "string" && path !== "") return path;
  throw new UsageError("the file list is JSON, but has no tool_input.file_path, as a hook's input has");
}
