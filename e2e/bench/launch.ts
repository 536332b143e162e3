import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { electronFlags, ROOT, tool } from '../support/servers.ts';
import { seed } from './data.ts';
import { median, repeat } from './rig.ts';
import { ratio } from './rows.ts';

function ownPss(pid) {
  try {
    if (readlinkSync(`/proc/${pid}/exe`) !== process.execPath) return 0;
    return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1024;
  } catch (error) {
    // It has ended since it was listed.
    if (['ENOENT', 'ESRCH'].includes(error.code)) return 0;
    throw error;
  }
}

/** The proportional set size of an app's own processes, in MB. Its servers are other programs. */
function pss(root) {
  const all = execFileSync('ps', ['-eo', 'pid=,ppid='])
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const tree = (pid) => [
    pid,
    ...all.filter(([, parent]) => parent === pid).flatMap(([child]) => tree(child)),
  ];
  return tree(root).reduce((total, pid) => total + ownPss(pid), 0);
}

/** Nothing is attached to the app until it has been timed and weighed. */
async function launchAndIdle(rig, path, idleMs) {
  const startedAt = Date.now();
  const child = spawn(process.execPath, [path, ...electronFlags, '--remote-debugging-port=0'], {
    env: rig.env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let printed = '';
  child.stderr.on('data', (text) => (printed += text));
  await delay(idleMs);
  const memory = pss(child.pid);
  const browser = await chromium.connectOverCDP(/ws:\S+/.exec(printed)[0]);
  const [page] = browser.contexts()[0].pages();
  // Neither page paints anything before its text box.
  const paint = await page.waitForFunction(() => {
    const [first] = performance.getEntriesByName('first-contentful-paint');
    return first && performance.timeOrigin + first.startTime;
  });
  const paintedAt = await paint.jsonValue();
  if ((await page.evaluate(() => document.activeElement.ariaLabel)) !== 'Message')
    throw new Error('The text box has no focus');
  child.kill();
  await once(child, 'exit');
  return { launch: paintedAt - startedAt, memory };
}

export async function launch(rig) {
  await seed(rig.home, Array(1_000).fill(10));
  rig.configure(Array(10).fill({ tools: Array.from({ length: 10 }, (_, n) => tool(`tool${n}`)) }));
  const pair = async (idleMs) => [
    await launchAndIdle(rig, ROOT, idleMs),
    await launchAndIdle(rig, join(ROOT, 'e2e/bench/empty-window.cjs'), idleMs),
  ];
  // The first launch fills the code cache.
  await pair(3_000);
  const quick = await repeat(6, () => pair(2_000));
  const idle = await pair(30_000);
  const launches = [0, 1].map((side) => median([...quick, idle].map((both) => both[side].launch)));
  return [
    ratio('launch', launches, 'ms', 1.25),
    ratio(
      'idle memory',
      idle.map(({ memory }) => memory),
      'MB',
      1.25,
    ),
  ];
}
