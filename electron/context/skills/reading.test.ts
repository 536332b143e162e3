import { expect, test } from 'vitest';
import { withArguments, withoutPlaceholders } from './arguments';
import { readSkillText } from './front-matter';
import { described, limitsOf } from './skill';

const CLEAN =
  '---\nname: Tidy Up\ndescription: "Use when: files pile up # 3 or more"\n---\nSort them.\n\n---\nThen stop.';
const read = (given) => {
  const text = readSkillText(Buffer.from(given));
  return { ...described(text, 'folder'), body: text.body };
};

test.for([
  ['an unquoted colon', CLEAN.replaceAll('"', '')],
  ['a byte-order mark', `\ufeff${CLEAN}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['Windows line ends', CLEAN.replaceAll('\n', '\r\n')],
  ['a blank first line and trailing spaces', `\n${CLEAN.replace('---\n', '--- \n')}`],
  ['a folded description', CLEAN.replace(/"(.*) pile (.*)"/, '>\n  $1\n  pile $2')],
  ['a description that goes on', CLEAN.replace(/"(.*) pile (.*)"/, '$1\n  pile $2')],
])('a skill with %s reads as a clean one', ([, given]) => {
  expect(read(given)).toMatchObject({
    ownName: 'tidy-up',
    description: 'Use when: files pile up # 3 or more',
    body: 'Sort them.\n\n---\nThen stop.',
  });
});

test('the folder and the first paragraph stand in for missing front matter', () => {
  expect(read('# Title\n\nSorts files.\n\nMore.')).toMatchObject({
    ownName: 'folder',
    description: 'Sorts files.',
  });
});

test('hints and flags are read as people write them', () => {
  expect(
    read('---\nargument-hint: [file] [how]\ndisable-model-invocation: Yes\nuser-invocable: off\n---\nGo'),
  ).toMatchObject({
    argumentHint: '[file] [how]',
    isForModel: false,
    isForPerson: false,
  });
});

test.for([
  ['---\nname: a\nmetadata:\n  a: 1\n b: 2\n---\n', /^Line 5 of SKILL.md/],
  ['---\nname: a\nThe text', /no closing/],
  [Buffer.from('Tea\ncafé', 'latin1'), /^Line 2 of SKILL.md is not UTF-8/],
  ['---\n- a list\n---\n', /^Line 2 of SKILL.md: the front matter must be/],
])('what cannot be read names its line: %j', ([given, reason]) => {
  expect(() => read(given)).toThrow(reason);
});

test.for([
  ['Fix $ARGUMENTS.', 'a "b c"', 'Fix a "b c".'],
  ['$1 then $0, $ARGUMENTS[1]', 'a "b c"', 'b c then a, b c'],
  ['Open $file', 'a', 'Open a'],
  ['It costs \\$1, $5 or $1.50', 'a b', 'It costs $1, $5 or $1.50\n\nARGUMENTS: a b'],
  ['See $HOME and ${CLAUDE_SKILL_DIR}/x', '', 'See $HOME and /root/x'],
  ['Say $0', '$1 $&', 'Say $1'],
  ['Do $ARGUMENTS to $file', undefined, 'Do [what the user asked for] to [the file that the user meant]'],
])('arguments fill %j', ([body, input, filled]) => {
  expect(withArguments(body, { arguments: 'file' }, input, '/root')).toBe(filled);
});

test('each part that will not run is named, and an ordinary skill has none', () => {
  expect(
    limitsOf({ hooks: {}, 'allowed-tools': 'Bash' }, [{ path: 'a.py', size: 1 }], 'Now: !`date`'),
  ).toHaveLength(4);
  expect(limitsOf({}, [{ path: 'a.js', size: 1 }], 'Done!`a` is next')).toEqual([]);
});

test('a number that was filled in is named, unless the skill says that it takes arguments', () => {
  expect(withArguments('Refund $1', {}, 'order 991', '')).toBe(
    'Refund 991\n\nARGUMENTS: order 991\n(Words of these took the place of $1 above.)',
  );
  const prices = 'From $1 to $2.50, \\$0 or $ARGUMENTS';
  expect(withArguments(withoutPlaceholders(prices), {}, 'a b c', '')).toBe(
    prices.replace('$ARGUMENTS', 'a b c'),
  );
});
