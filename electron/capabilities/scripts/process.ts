import type { ToScript } from '#shared/scripts/messages';

export interface ScriptListener {
  onMessage: (message: unknown) => void;
  /** The process has ended by itself. */
  onGone: () => void;
}

/** Where one script runs. It is measured from outside, since a busy script cannot report on itself. */
export interface ScriptProcess {
  send(message: ToScript): void;
  usage(): { processorMs: number; megabytes: number };
  end(): void;
}

export type StartScript = (listener: ScriptListener) => Promise<ScriptProcess>;
