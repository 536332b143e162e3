import { randomUUID } from 'node:crypto';
import { chmod, mkdir, rename, rm, rmdir, symlink, unlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, Problem, systemCodeOf } from '#shared/base/failure';
import type { Call } from '#shared/chat/calls';
import type { Copies } from './copies';
import { isSame, look } from './disk';
import { whyUnkept } from './obstacles';
import { leadsElsewhere } from './places';
import { type Step, THROUGH_LINK } from './plan';

type CopiesOf = (call: Call) => Copies;

const REASONS: Partial<Record<string, string>> = {
  ENOTEMPTY: 'This folder holds other files, so it was left.',
  EACCES: 'Trefoil is not allowed to change it.',
  EPERM: 'Trefoil is not allowed to change it.',
  EEXIST: 'Something else is in its way.',
  ENOTDIR: 'Something else is in its way.',
};

async function contentFor({ source }: Step, hash: string, copiesOf: CopiesOf): Promise<Buffer> {
  const bytes = await copiesOf(source.call).read(hash);
  if (!bytes) throw new Problem('Its copy is missing or damaged.');
  return bytes;
}

/** Keeps what is about to be replaced, and checks that it is still what the person decided on. */
async function secure({ path, current, keeper, gives }: Step, copiesOf: CopiesOf): Promise<void> {
  const now = await look(path, copiesOf(keeper.call));
  if (!isSame(now, current)) throw new Problem('It changed just now. Try again.');
  const unkept = gives ? undefined : whyUnkept(now);
  if (unkept) throw new Problem(unkept);
}

/** Made beside the path and renamed onto it, so that an exit leaves no half file, and a link there is not followed. */
async function replace(path: string, make: (temporary: string) => Promise<void>): Promise<void> {
  const temporary = join(dirname(path), `.trefoil-${randomUUID()}`);
  await mkdir(dirname(path), { recursive: true });
  try {
    await make(temporary);
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

async function moveBack({ path, takes }: Step): Promise<void> {
  if (!takes) return;
  if (takes.refusal) throw new Problem(takes.refusal);
  try {
    await mkdir(dirname(path), { recursive: true });
    await rename(takes.path, path);
  } catch (error) {
    // It has no copy, so nothing may now be put in its place.
    takes.refusal = 'It could not be moved back.';
    throw error;
  }
}

async function clear(step: Step, copiesOf: CopiesOf): Promise<void> {
  const { path, current, wanted, gives } = step;
  if (gives?.refusal) throw new Problem(gives.refusal);
  if (gives || current.kind === 'absent' || current.kind === wanted.kind) return;
  if (current.kind === 'folder') return rmdir(path);
  if (wanted.kind !== 'absent' && wanted.kind !== 'folder') return;
  await secure(step, copiesOf);
  await unlink(path);
}

async function create(step: Step, copiesOf: CopiesOf): Promise<void> {
  const { path, wanted, current, gives } = step;
  if (wanted.kind === 'folder') await mkdir(path, { recursive: true });
  if (wanted.kind !== 'file' && wanted.kind !== 'link') return;
  await replace(path, async (temporary) => {
    if (wanted.kind === 'link') await symlink(wanted.target, temporary);
    else {
      await writeFile(temporary, await contentFor(step, wanted.hash, copiesOf), { mode: 0o600, flush: true });
      await chmod(temporary, wanted.mode);
    }
    if (!gives && current.kind !== 'folder') await secure(step, copiesOf);
  });
}

/** Both ends of a move are taken back, or neither. Otherwise the file would be lost, or be there twice. */
function holdHalfMoves(steps: Step[]): void {
  const stuck = new Set(steps.flatMap(({ refusal, linked = [] }) => (refusal ? linked : [])));
  for (const step of steps)
    if (stuck.has(step.path)) step.refusal ??= 'It is one end of a move, and the other end was left.';
}

/** Changes the disk. A step that fails gets a refusal, and the others go on. */
export async function carryOut(steps: Step[], copiesOf: CopiesOf): Promise<void> {
  const each = async (ordered: Step[], act: (step: Step) => Promise<unknown> | false): Promise<void> => {
    for (const step of ordered.filter(({ refusal }) => !refusal))
      try {
        if (leadsElsewhere(step.path)) throw new Problem(THROUGH_LINK);
        await act(step);
      } catch (error) {
        step.refusal = REASONS[systemCodeOf(error) ?? ''] ?? messageOf(error);
      }
  };
  const deepestFirst = steps.toReversed();
  await each(steps, (step) => step.wanted.kind === 'file' && contentFor(step, step.wanted.hash, copiesOf));
  holdHalfMoves(steps);
  await each(steps, (step) => (step.takes || step.gives) !== undefined && secure(step, copiesOf));
  await each(steps, moveBack);
  await each(deepestFirst, (step) => clear(step, copiesOf));
  await each(steps, (step) => create(step, copiesOf));
  // Last, since a folder's mode may forbid writing in it.
  await each(deepestFirst, ({ path, wanted }) => wanted.kind === 'folder' && chmod(path, wanted.mode));
}
