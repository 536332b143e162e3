import { isBundleName, ONE_BUNDLE_AT_A_TIME } from '#shared/servers/bundles';
import type { Events } from '#shared/contract';
import { formatBytes } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { request } from '../../../state/bridge';
import { openOverlay, showScreen } from '../../../state/ui';

export function showOpenedBundle(outcome: Events['bundle.opened']): void {
  openOverlay(
    'refusal' in outcome
      ? { kind: 'bundle-refused', reason: outcome.refusal }
      : { kind: 'review-servers', proposal: outcome, onAdded: () => showScreen('servers') },
  );
}

async function propose(file: File): Promise<Events['bundle.opened']> {
  const refused = (why: string): { refusal: string } => ({
    refusal: `${file.name} cannot be installed. ${why}`,
  });
  if (file.size > LIMITS.bundleBytes)
    return refused(`It is larger than ${formatBytes(LIMITS.bundleBytes)}, which is the limit.`);
  const content = await file.arrayBuffer().catch(() => undefined);
  if (!content) return refused('It is a folder, or it could not be read.');
  const response = await request('servers.proposeBundle', {
    name: file.name,
    bytes: new Uint8Array(content),
  });
  return response.ok ? response.value : { refusal: response.failure.message };
}

/** Opens the review for a bundle among the dropped files, and returns the files that are not bundles. */
export function takeBundles(files: File[]): File[] {
  const [bundle, ...more] = files.filter(({ name }) => isBundleName(name));
  if (more.length > 0) showOpenedBundle({ refusal: ONE_BUNDLE_AT_A_TIME });
  else if (bundle) void propose(bundle).then(showOpenedBundle);
  return files.filter(({ name }) => !isBundleName(name));
}
