import { Problem } from '#shared/base/failure';

/** Why a server is not running. */
export class ServerFailure extends Problem {
  constructor(
    message: string,
    /** `detail` is the evidence, such as its last output. `transient` says that waiting may help, and `refused` that access was denied. */
    readonly facts: { detail?: string; transient?: boolean; refused?: boolean } = {},
  ) {
    super(message, 'servers');
  }
}
