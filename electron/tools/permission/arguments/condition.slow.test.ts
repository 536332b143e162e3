import { mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../../../../e2e/support/core.ts';
import { isWindows } from '../../../../e2e/support/platform.ts';
import { loadIn, PATH_STYLES } from '../../../../e2e/support/path-styles.ts';

/** Its signs mean something in a glob, and must not here. */
const HOME = '/no/Zoë [work] (2)';
const styles = [];
for (const style of PATH_STYLES) {
  const load = async () => ({ ...(await import('./condition')), ...(await import('../offers')) });
  styles.push({ ...style, ...(await loadIn(style, HOME, load)) });
}

/** `in` is the folder that rules name. Links lead into it, out of it, to nothing, and round in a circle. */
function tree() {
  // Deep enough that no run of `..` climbs out of the test's own folder.
  const root = join(realpathSync(temporaryFolder()), '1/2/3/4/5/6');
  for (const folder of ['in/sub', 'in-too', 'out/deep']) mkdirSync(join(root, folder), { recursive: true });
  const links = {
    'in/away': '../out/deep',
    'in/caf\u00e9': join(root, 'out'),
    'in/dangling': '../out/new',
    'in/loop': 'loop',
    'in/near': 'sub',
    'out/back': '../in/sub',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  return root;
}

/** Where a file written to `path` really ends up, as the system itself says. Undefined if it cannot be written. */
function landingOf(path) {
  try {
    writeFileSync(path, 'mark');
  } catch {
    return undefined;
  }
  const landed = realpathSync.native(path);
  rmSync(landed);
  return landed;
}

describe.skipIf(isWindows).each(styles)('with $name paths', (style) => {
  const { couldHold, offersFor, readCondition, spell, surelyHolds, underFolder } = style;
  /** No name on Windows can hold a star. */
  const star = style.name === 'POSIX' ? '*' : '';
  const placed = (value, root) =>
    JSON.parse(JSON.stringify(value), (_key, item) =>
      typeof item === 'string'
        ? item.replace('file://@', style.address(root)).replace('@', spell(root))
        : item,
    );

  test('an allow rule accepts no path that leads outside its folder, and a deny rule misses none that leads inside', () => {
    const root = tree();
    const inside = readCondition(underFolder('path', spell(`${root}/in`)));
    const step = fc.constantFrom(
      'in',
      'in',
      'sub',
      'in-too',
      'out',
      'deep',
      'away',
      'caf\u00e9',
      'cafe\u0301',
      'near',
      'back',
      'loop',
      '..',
      '..',
      '.',
      '',
    );
    const seen = { allowed: 0, inside: 0, outside: 0 };
    fc.assert(
      fc.property(
        fc.constantFrom('in', 'in', 'out'),
        fc.array(step, { maxLength: 5 }),
        fc.constantFrom('file', 'dangling'),
        fc.constantFrom('/', style.path.sep),
        (first, steps, last, separator) => {
          const path = [spell(root), first, ...steps, last].join(separator);
          const isAllowed = surelyHolds(inside, { path });
          // As the system reads it, as Node's servers do, and as those do that try other Unicode forms.
          for (const reading of [path, style.path.resolve(path), path.normalize('NFC')]) {
            const landed = landingOf(style.onDisk(reading));
            if (!landed) continue;
            const isInside = landed.startsWith(`${root}/in/`);
            seen[isInside ? 'inside' : 'outside']++;
            if (isInside) expect(couldHold(inside, { path }, [])).not.toBe(false);
            else expect(isAllowed).toBe(false);
          }
          seen.allowed += Number(isAllowed);
        },
      ),
      { seed: 14, numRuns: 3_000 },
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(300);
  });

  test.each([
    [{ path: '@/in' }, true],
    [{ path: '@/in/near/new/file.txt' }, true],
    [{ path: '@/out/back/a' }, true],
    [{ path: 'file://@/in/a%20b' }, true],
    [
      {
        path: ['@/in/a', '@/in/b'],
        content: '/etc/passwd',
        edits: [{ oldText: '// x', newText: '/api/users' }],
      },
      true,
    ],
    [{ path: '@/in-too/a' }, false],
    [{ path: '@/IN/a' }, false],
    [{ path: 'in/a' }, false],
    [{}, false],
    [{ path: [] }, false],
    [{ path: { at: '@/in/a' } }, false],
    [{ path: ['@/in/a', '@/out/b'] }, false],
    [{ path: '@/in/a', destination: '@/out/a' }, false],
    [{ path: '@/in/a', newPath: 'b' }, false],
    [{ path: '@/in/a', options: { copyInto: ['@/out'] } }, false],
    [{ path: '@/in/a', other: '~/.ssh' }, false],
    [{ path: '@/in/away ' }, false],
    [{ path: '@/in/loop/a' }, false],
  ])('an allow rule for @/in, given %j, holds: %s', (args, holds) => {
    const root = tree();
    const inside = readCondition(underFolder('path', spell(`${root}/in`)));
    expect(surelyHolds(inside, placed(args, root))).toBe(holds);
  });

  test.each([
    ['path:@/in/**', { path: '"@/IN//./a"' }, true],
    ['path:@/in', { path: '@/in/sub/a' }, true],
    ['path:@/out/back/**', { path: '@/in/sub/a' }, true],
    ['path:@/in/**', { paths: ['@/out/a', '@/in/a'] }, true],
    ['path:@/in/**', { path: 'in/a' }, true],
    ['path:@/in/**', { path: 'a' }, 'unknown'],
    ['path:@/in/**', { path: '@/in-too/a' }, false],
    ['path:~/.ssh/**', { path: spell(`${HOME}/.ssh/key`) }, true],
    ['path:~/.ssh/**', { path: '~/.ssh/key' }, true],
    ['path:~/.ssh/**', { path: spell(`${HOME}/.ssh-too/key`) }, false],
    ['path:~\\.ssh\\**', { path: spell(`${HOME}/.ssh/key`) }, true],
    ['path:~', { path: spell(`${HOME}/a`) }, true],
    ['path:~/*/key', { path: spell(`${HOME}/a/key`) }, true],
    ['path:*.env', { path: '@/out/deep/.env' }, true],
    ['path:**/.git/**', { path: '@/out/a' }, false],
    ['branch:main*', { branch: ' Main' }, true],
  ])('the deny rule (%s), given %j, holds: %s', (text, args, holds) => {
    const root = tree();
    expect(couldHold(readCondition(placed(text, root)), placed(args, root), [spell(root)])).toBe(holds);
  });

  test('an allow rule on other text takes no step upwards, and a folder’s odd name stays literal', () => {
    const site = readCondition('url:https://example.test/docs/*');
    const urls = [
      'https://example.test/docs/a/b',
      'https://example.test/docs/../admin',
      'https://example.test/docs/%2e%2E/x',
    ];
    expect(urls.map((url) => surelyHolds(site, { url }))).toEqual([true, false, false]);
    const odd = readCondition(underFolder('path', spell(`/no/a${star} (1) {x,y}`)));
    expect(
      [`/no/a${star} (1) {x,y}/f`, '/no/ab (1) {x,y}/f'].map(spell).map((path) => surelyHolds(odd, { path })),
    ).toEqual([true, false]);
  });

  test.each([
    'path:/a/m[12].js',
    'path:/a/m?.js',
    'path:$HOME/a/**',
    'path:/a/**, /b/**',
    'path:*.pem|*.key',
    'path:!/a/**',
    'repo:a/b, title:x',
  ])('%s is refused, since it would silently match nothing', (text) => {
    expect(readCondition(text)).toBeUndefined();
  });

  test('a folder with such signs in its name can still be allowed', () => {
    const folder = spell(
      style.name === 'POSIX' ? '/no/[id]/$HOME/why?/a, b: c|d' : '/no/[id]/$HOME/a, b; 5%!',
    );
    expect(surelyHolds(readCondition(underFolder('path', folder)), { path: `${folder}/x` })).toBe(true);
  });

  test.each([
    ['command:git *', 'git status && git diff', true, true],
    ['command:git status*', 'git status; echo more', false, true],
    ['command:git *', 'git log $(echo more)', false, true],
    ['command:make && make test', 'make && make test', true, true],
    ['command:rm:*', 'cd a && rm x', false, true],
    ['command:rm:*', 'rmdir x', false, false],
    ['sql:select *', 'select 1;', true, true],
    ['sql:select *', 'select 1; drop table t', false, true],
    ['to:*@a.test', 'ada@a.test', true, true],
    ['to:*@a.test', 'bob@b.test, ada@a.test', false, true],
    ['to:*@a.test', 'bob@b.test', false, false],
  ])('%s, given %s: allows %s, denies %s', (text, value, allows, denies) => {
    const condition = readCondition(text);
    const args = { [condition.argument]: value };
    expect([surelyHolds(condition, args), couldHold(condition, args, [])]).toEqual([allows, denies]);
  });

  test('an allow rule that starts with ~ holds there, and only there', () => {
    const holds = (path) => surelyHolds(readCondition('path:~/repo/**'), { path: spell(path) });
    expect(holds(`${HOME}/repo/a`)).toBe(true);
    expect(holds(`${HOME}/repo/../a`)).toBe(false);
  });

  test('a call’s folder is offered, but never the home folder', () => {
    const offers = (path) =>
      offersFor(
        { name: 's', tools: [], folders: [] },
        { name: 't', labels: {}, meta: {} },
        { path: spell(path) },
      );
    expect(offers(`${HOME}/repo/a`).map(({ label }) => label)).toEqual(['t in repo/']);
    expect(offers(`${HOME}/a`)).toEqual([]);
  });
});

test.skipIf(isWindows).each([
  ['C:\\no\\in\\**', 'c:/no/in/a', true, true],
  ['C:/no\\in\\**', 'C:\\no\\in\\a', true, true],
  ['C:/no/in/**', '\\\\?\\C:\\no\\in\\a', true, true],
  ['C:/no/in/**', 'C:\\NO\\IN\\a', false, true],
  ['C:/no/in/**', 'D:\\no\\in\\a', false, false],
  ['C:/no/in/**', 'C:\\no\\in.\\a', false, 'unknown'],
  ['C:/no/in/**', 'C:\\no\\in::$INDEX_ALLOCATION\\a', false, 'unknown'],
  ['C:/no/.ssh/**', 'C:\\no\\SSH~1\\a', false, 'unknown'],
  ['C:/no/in/**', 'C:a', false, 'unknown'],
  ['**\\.env', 'C:\\no\\.env', true, true],
  ['C:/no/\\[id]/**', 'C:\\no\\[id]\\a', true, true],
  ['\\\\host\\share\\**', '\\\\host\\share\\a', true, true],
])('on Windows, %s, given %s: allows %s, denies %s', (glob, path, allows, denies) => {
  const { couldHold, readCondition, surelyHolds } = styles[1];
  const condition = readCondition(`path:${glob}`);
  expect(surelyHolds(condition, { path })).toBe(allows);
  expect(couldHold(condition, { path }, [])).toBe(denies);
});
