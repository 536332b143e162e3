import { LIMITS } from '#shared/base/limits';
import { count, formatBytes, formatNumber } from '#shared/text/format';
import { Damaged, type ZipEntry } from '../documents/zip';
import type { Allowance } from '../piece';
import { type Contents, label, type Member, notSent } from './contents';

/** What macOS adds to a zip, about icons and windows. */
const FINDER_DATA = /^__MACOSX\/(?:.*\/)?\._|(?:^|\/)\.DS_Store$/;

function obstacle({ isEncrypted, canUnpack, size }: ZipEntry, left: Allowance): string | undefined {
  if (isEncrypted) return 'needs a password';
  if (!canUnpack) return 'packed in a way that Trefoil cannot unpack';
  if (size > LIMITS.attachmentBytes) return `larger than ${formatBytes(LIMITS.attachmentBytes)}`;
  return left.files <= 0 || size > left.bytes ? 'over the limit for unpacking' : undefined;
}

/** A zip's listing, and those of its files that the limits allow. */
export async function readZip(entries: ZipEntry[], allowance: Allowance): Promise<Contents> {
  const left = { ...allowance };
  const members: Member[] = [];
  const skipped: string[] = [];
  const lines = [`A zip archive of ${count(entries.length, 'file')}:`];
  for (const entry of entries.slice(0, LIMITS.zipListedFiles)) {
    if (FINDER_DATA.test(entry.path)) {
      lines.push(`- ${label(entry.path)} (the Finder’s own data)`);
      continue;
    }
    let reason = obstacle(entry, left);
    if (!reason) {
      left.files--;
      left.bytes -= entry.size;
      try {
        members.push({ name: entry.path, bytes: await entry.unpack() });
      } catch (error) {
        if (!(error instanceof Damaged)) throw error;
        reason = 'damaged';
      }
    }
    if (reason) skipped.push(`${label(entry.path)} (${reason})`);
    lines.push(`- ${label(entry.path)} (${formatBytes(entry.size)}${reason ? `; not sent: ${reason}` : ''})`);
  }
  const losses = notSent(skipped);
  if (entries.length > LIMITS.zipListedFiles)
    losses.push(
      `Only the first ${formatNumber(LIMITS.zipListedFiles)} of its ${count(entries.length, 'file')} are listed.`,
    );
  return { items: [lines.join('\n'), ...members], losses, remarks: [], mostTokens: LIMITS.zipTokens };
}
