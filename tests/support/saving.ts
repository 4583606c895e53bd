import { withSave } from "../../lib/files/save.ts";

export const saveChanges = (folder, changes) => withSave([folder], (stage) => stage(changes));
