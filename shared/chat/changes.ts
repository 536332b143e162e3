/** What a call did to one file. */
export interface FileChange {
  path: string;
}
