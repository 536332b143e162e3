import type { Basis } from '../../../core/basis';
import type { FileDialogs } from '../file-dialogs';

export function activityHandlers(_basis: Basis, _dialogs: FileDialogs): object {
  return {};
}
