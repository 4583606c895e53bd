// The one record that every check emits. It is plain data; a finding is a fault that has been put into words.
import type { FaultData } from "./catalogue.ts";

export type Code = keyof FaultData;

/** A file or folder and, within a file, the offset of a tag or other text, narrowed to one of the tag's attributes. */
export interface Place {
  file: string;
  at?: number;
  attribute?: string;
  /** The number of the node that holds the place. */
  node?: number;
}

/** A code with the data that goes with it. */
export type Claim = {
  [Name in Code]: FaultData[Name] extends null ? { code: Name; data?: null } : { code: Name; data: FaultData[Name] };
}[Code];

export type Fault = Claim & Place & { related?: Place };
