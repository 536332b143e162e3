/** The next step that the interface offers as a button beside an error. */
export type Remedy = 'retry' | 'continue' | 'settings' | 'servers' | 'compact' | 'edit' | 'model';

export interface Failure {
  message: string;
  remedies: Remedy[];
}

/** An error whose message is written for the person. */
export class Problem extends Error {
  readonly remedies: Remedy[];

  constructor(message: string, ...remedies: Remedy[]) {
    super(message);
    this.remedies = remedies;
  }
}

export const DISK_FULL =
  'The disk is full, so Trefoil cannot save. Free some space: what was saved before is safe.';

export function messageOf(error: unknown): string {
  if (systemCodeOf(error) === 'ENOSPC') return DISK_FULL;
  return error instanceof Error ? error.message : String(error);
}

export function toFailure(error: unknown): Failure {
  return { message: messageOf(error), remedies: error instanceof Problem ? error.remedies : [] };
}

/** The system error code, such as ENOENT, wherever it is in a chain of causes. */
export function systemCodeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return (
    systemCodeOf(error.cause) ?? ('code' in error && typeof error.code === 'string' ? error.code : undefined)
  );
}
