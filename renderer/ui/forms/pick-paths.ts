import { request } from '../../state/bridge';
import { showFailure } from '../../state/ui';

/** Opens the system's dialog. Gives no paths if it is cancelled. */
export async function pickPaths(kind: 'folder' | 'file'): Promise<string[]> {
  const response = await request('servers.pickPaths', { kind });
  if (!response.ok) showFailure(response.failure);
  return response.ok ? response.value : [];
}
