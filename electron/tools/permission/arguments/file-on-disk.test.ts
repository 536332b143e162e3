import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { harness } from '../../../../e2e/support/core.ts';
import { loadIn, PATH_STYLES } from '../../../../e2e/support/path-styles.ts';
import { isWindows } from '../../../../e2e/support/platform.ts';
import { tool, workshopHttp } from '../../../../e2e/support/servers.ts';

test.skipIf(isWindows).each(PATH_STYLES)(
  'says what a write to a $name path would replace, for a local server only',
  async (style) => {
    const app = harness();
    const remote = await workshopHttp();
    const { questions, servers } = await app.start({
      servers: { local: app.scripted({ tools: [tool('write')] }).config, remote: { url: remote.url } },
    });
    const { fileOnDisk } = await loadIn(style, app.home, () => import('./file-on-disk'));
    const look = async (args, { server = 'local', name = 'write' } = {}) => {
      const body = {
        kind: 'approval',
        tool: name,
        labels: {},
        arguments: { content: 'new', ...args, path: args.path && style.spell(args.path) },
      };
      const asked = questions.ask({ server, signal: new AbortController().signal }, body);
      const [{ id }] = questions.list;
      const found = await fileOnDisk(questions, servers, id);
      asked.settle({ action: 'cancel' });
      expect(await fileOnDisk(questions, servers, id)).toBeNull();
      return found;
    };
    const at = (name) => join(app.home, name);
    const path = at('text');
    writeFileSync(path, '\ufeffold\r\n');
    writeFileSync(at('binary'), Buffer.from([0xff, 0, 1]));
    writeFileSync(at('huge'), 'a'.repeat(3_000_000));
    symlinkSync(path, at('link'));
    execFileSync('mkfifo', [at('pipe')]);

    expect(await look({ path })).toMatchObject({ argument: 'content', state: 'text', text: '\ufeffold\r\n' });
    expect(await look({ path: at('link') })).toMatchObject({
      state: 'text',
      leadsTo: expect.stringMatching(/text$/),
    });
    expect(await look({ path: at('none/yet') })).toMatchObject({ state: 'new' });
    for (const [name, why] of Object.entries({
      binary: 'binary',
      huge: '3 MB',
      pipe: 'pipe',
      '.': 'folder',
      'text/under': 'cannot be read',
    }))
      expect((await look({ path: at(name) })).why).toContain(why);
    expect((await look({ path: 'text' })).why).toContain('cannot tell');

    expect(await look({ to: 'ada' })).toBeNull();
    expect((await look({ path, mode: 'append' })).argument).toBeUndefined();
    expect((await look({ path, startLine: 3 })).argument).toBeUndefined();
    expect((await look({ path }, { name: 'append_file' })).argument).toBeUndefined();
    expect(await look({ path }, { server: 'remote' })).toBeNull();
    await remote.close();
  },
);
