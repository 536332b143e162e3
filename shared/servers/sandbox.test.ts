import { expect, test } from 'vitest';
import { followSettings } from './sandbox';

const NONE = { read: [], write: [], hosts: [] };

test.each([
  ['folder', ['/home/a/x'], { write: ['~/x', '/own'] }, ['/y'], { write: ['/own', '/y'] }],
  ['folder', ['/x'], { read: ['/x/'] }, ['/x', '/y'], { read: ['/x/', '/y'] }],
  ['folder', [], {}, ['/y'], { write: ['/y'] }],
  ['folder', ['/x'], {}, ['/x'], {}],
  ['file', [], {}, ['/y.db'], { read: ['/y.db'] }],
  ['file', ['/x.db'], { write: ['/x.db'] }, ['/y.db'], { write: ['/y.db'] }],
  ['text', ['https://a.test/'], { hosts: ['a.test'] }, ['https://b.test:8443'], { hosts: ['b.test:8443'] }],
  ['text', ['/x'], {}, ['/y'], {}],
])('a %s setting of %j in %j becomes %j', (kind, before, limits, after, expected) => {
  const field = { id: 'f', label: 'f', kind, required: false, default: before };
  const followed = followSettings({ ...NONE, ...limits }, [field], { f: after }, { home: '/home/a' });
  expect(followed).toEqual({ ...NONE, ...expected });
});
