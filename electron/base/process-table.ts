// What Linux and macOS can say about a process that is not our child. Linux has /proc, and macOS has `ps`.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { systemCodeOf } from '#shared/base/failure';

/** A pid is given out again after its process ends. With the moment of its start, it names one process for good. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

export interface RunningProcess extends ProcessIdentity {
  group: number;
}

export interface ProcessTable {
  find: (pid: number) => Promise<RunningProcess | undefined>;
  list: () => Promise<RunningProcess[]>;
  /** Text that holds each `NAME=value` that the process began with. It is empty if they cannot be read. */
  environmentOf: (pid: number) => Promise<string>;
}

const GONE_OR_HIDDEN = ['ENOENT', 'ESRCH', 'EACCES', 'EPERM'];
/** The state of a process that has ended, and that its parent has not yet collected. */
const ZOMBIE = 'Z';

function readProcStat(pid: number): RunningProcess | undefined {
  // The start time counts from boot, so it needs the boot's id beside it.
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    // The fields follow the program's name, which is in brackets and may itself hold any character.
    const { 0: state, 2: group, 19: ticks = '' } = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return state === ZOMBIE ? undefined : { pid, group: Number(group), started: `${boot} ${ticks}` };
  } catch (error) {
    if (GONE_OR_HIDDEN.includes(systemCodeOf(error) ?? '')) return undefined;
    throw error;
  }
}

export const procTable: ProcessTable = {
  find: (pid) => new Promise((resolve) => resolve(readProcStat(pid))),
  list: async () =>
    (await readdir('/proc'))
      .filter((name) => /^\d+$/.test(name))
      .flatMap((pid) => readProcStat(Number(pid)) ?? []),
  environmentOf: (pid) => readFile(`/proc/${pid}/environ`, 'utf8').catch(() => ''),
};

async function ps(...args: string[]): Promise<string> {
  // A fixed language and time zone make a start time read the same at every launch.
  const { stdout } = await promisify(execFile)('/bin/ps', args, { env: { LC_ALL: 'C', TZ: 'UTC' } });
  return stdout;
}

async function listWithPs(...selection: string[]): Promise<RunningProcess[]> {
  const columns = ['pid', 'pgid', 'state', 'lstart'].flatMap((name) => ['-o', `${name}=`]);
  const rows = (await ps(...selection, ...columns)).trim().split('\n');
  return rows.flatMap((row) => {
    const [pid, group, state, ...date] = row.trim().split(/\s+/);
    return state?.startsWith(ZOMBIE)
      ? []
      : [{ pid: Number(pid), group: Number(group), started: date.join(' ') }];
  });
}

export const psTable: ProcessTable = {
  // `ps` fails when there is no such process.
  find: async (pid) => (await listWithPs('-p', String(pid)).catch(() => []))[0],
  list: () => listWithPs('-A'),
  environmentOf: (pid) => ps('eww', '-o', 'command=', '-p', String(pid)).catch(() => ''),
};

/** Windows has no process groups, and itself ends the programs that the app started when the app dies. */
export function processTableFor(platform: NodeJS.Platform): ProcessTable | undefined {
  if (platform === 'win32') return undefined;
  return platform === 'linux' ? procTable : psTable;
}
