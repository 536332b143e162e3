import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test, vi } from 'vitest';
import { Blocks } from './Blocks';
import { KnownReferences } from './Inline';
import { GrowingDocument } from './syntax/growing';

// Each of these needs a window, and has tests of its own. Here they only say what they were given.
vi.mock('./Formula', () => ({
  Formula: ({ tex, display }) => createElement(display ? 'display' : 'tex', {}, tex),
}));
vi.mock('../../ui/offscreen/use-turn', () => ({ useTurn: () => true }));
vi.mock('../code/Fence', () => ({
  Fence: ({ info, code, isComplete }) => createElement('pre', {}, `${info}:${code}${isComplete ? '' : '…'}`),
}));
vi.mock('../tables/DataTable', () => ({
  DataTable: ({ header, rows, renderCell }) =>
    createElement(
      'div',
      {},
      ...[header, ...rows].flatMap((row) => ['\n', ...row.flatMap((cell) => [renderCell(cell), '¦'])]),
    ),
}));

function html(markdown) {
  const { blocks, references } = new GrowingDocument().parse(markdown);
  return renderToStaticMarkup(
    createElement(KnownReferences, { value: references }, createElement(Blocks, { blocks })),
  )
    .replace(/<\/?(div|span)[^>]*>|<svg.*?<\/svg>| (class|title|draggable|style)="[^"]*"| dir="ltr"/g, '')
    .replaceAll('&#x27;', "'")
    .replaceAll('&amp;', '&')
    .replace(/^<p>((?:(?!<p>)[^])*)<\/p>$/, '$1');
}

const AS_WRITTEN = [
  'Bake 20~25 min at 180~200 C.',
  'The bistro is $$ and the cafe is $$ too.',
  '$$ is mid-range, and $$$ is dear. Expect $$-$$.',
  '$5 or 5$',
  '$5 or $10, $5-$10, US$5 and A$7',
  '价格是$5或5$，运费$10。',
  '$HOME/$USER and $a:${b}',
  '2*3*4 = 24, and 2**3 + 2**4 = 24',
  'Match *.js and src/**/*.ts, but not *.map',
  'Edit __init__.py and snake_case_name.',
  'The class [^a-z] and the list a[0][1].',
  'See setup.py and README.md.',
  '5 * 3 * 2',
  '¯\\_(ツ)_/¯',
  'COUNT(*) and COUNT(*)',
  '(a+b)**2 + x**2 + y**2',
  'Use f(*args, **kwargs) and g(**kwargs), or __len__ and __aenter__.',
  'Then a*b*c, **/node_modules/** and *.js or lib/* go.',
  '______是最冷的月份，其次是______。',
  '__是最冷的月份，其次是__。',
  'Name ____(first), ____(last)____.',
  'Cards ****1234 and 138****5678, or ******.',
  'C:\\Users\\Pat Lee\\_notes and D:\\My Files (old)\\[draft]\\#1',
  'src\\_internal\\lib, ..\\..\\bin and ~\\.ssh',
  'Date: __/__/____ at __:__ or _/_',
  '\\\\server\\share\\_old\\*.xlsx and C:\\a\\*.*',
  'A $5-off coupon; 20$ or 30$',
  'Pay $5 per item = 20$ in all.',
  '${A}_${B} and ${C}_${D}',
  'C:\\Users\\me\\.ssh, C:\\temp\\_old and \\\\server\\share',
  'Call handlers[0](event).',
  '$a_b and $c_d, $a_b$c_d, ${x} and ${dir}\\log$n',
  '$dir\\log$ext and $env:HOME\\bin;$env:PATH',
  '$_GET[$key], $_.Name$x and $x^2+$y',
  'cc $^ -o $@',
  'df$x^2+df$y, A$1^2+B$1 and Outer$Inner$1',
  'Match ^a$|^b$ or $a\\n$b',
  '10 $ + 5 $ = 15 $, and 5 $ x 2 = 10 $',
  '$ 5 + $ 10 = $ 15, de 5 $ à 10 $',
  'Run $ cd a_b $ ls -l c_d $ export A=1 $ make',
  'Use \\begin{pmatrix} and \\end{pmatrix} for it.',
  'Thus \\begin{pmatrix} a \\\\ b',
];

const SHOWN_AS = [
  ['**C:\\Temp\\** now', '<strong>C:\\Temp\\</strong> now'],
  ['**.env** and **/api/users**', '<strong>.env</strong> and <strong>/api/users</strong>'],
  ['*.gitignore* and **A**pplication', '<em>.gitignore</em> and <strong>A</strong>pplication'],
  [
    '__Note:__ _this_ is snake\\_case, \\*not\\*',
    '<strong>Note:</strong> <em>this</em> is snake_case, *not*',
  ],
  ['C:\\\\Users\\\\me', 'C:\\Users\\me'],
  ['$2x + 3y$ and $2 sin(x)$', '<tex>2x + 3y</tex> and <tex>2 sin(x)</tex>'],
  ['CO$_2$ and H$_2$SO$_4$', 'CO<tex>_2</tex> and H<tex>_2</tex>SO<tex>_4</tex>'],
  ['H$_2$O, 20 m$^2$, 10$^{-3}$', 'H<tex>_2</tex>O, 20 m<tex>^2</tex>, 10<tex>^{-3}</tex>'],
  ['3$\\times$3 at 25$^\\circ$C', '3<tex>\\times</tex>3 at 25<tex>^\\circ</tex>C'],
  ['5 $\\mu$m, $\\sim$100, $>$5', '5 <tex>\\mu</tex>m, <tex>\\sim</tex>100, <tex>&gt;</tex>5'],
  ['Cl$^-$, SO$_4^{2-}$, $^{14}$C', 'Cl<tex>^-</tex>, SO<tex>_4^{2-}</tex>, <tex>^{14}</tex>C'],
  [
    'log$_2$(n), $10^3$kg, V$_{\\text{max}}$',
    'log<tex>_2</tex>(n), <tex>10^3</tex>kg, V<tex>_{\\text{max}}</tex>',
  ],
  ['$5/m$^2$ or $50 per tCO$_2$', '$5/m<tex>^2</tex> or $50 per tCO<tex>_2</tex>'],
  ['So $ \\frac{a}{b} $ and $ E = mc^2 $.', 'So <tex> \\frac{a}{b} </tex> and <tex> E = mc^2 </tex>.'],
  ['$ PV = nRT $, $ f(x) $, $ x_1 $', '<tex> PV = nRT </tex>, <tex> f(x) </tex>, <tex> x_1 </tex>'],
  ['5 $ buys $ \\int x^2 dx $', '5 $ buys <tex> \\int x^2 dx </tex>'],
  [
    'Thus \\begin{pmatrix} a \\\\ b \\end{pmatrix} is it.',
    'Thus <tex>\\begin{pmatrix} a \\\\ b \\end{pmatrix}</tex> is it.',
  ],
  [
    '\\begin{matrix} \\begin{matrix} a \\end{matrix} & b \\end{matrix} nests.',
    '<tex>\\begin{matrix} \\begin{matrix} a \\end{matrix} & b \\end{matrix}</tex> nests.',
  ],
  [
    'So \\begin{align} a &= b \\end{align} holds.',
    'So <display>\\begin{align} a &= b \\end{align}</display> holds.',
  ],
  [
    'f = \\begin{cases}\na \\\\\nb\n\\end{cases}',
    'f = <display>\\begin{cases}\na \\\\\nb\n\\end{cases}</display>',
  ],
  ['the $n$th term', 'the <tex>n</tex>th term'],
  ['- >50% agree\n\n> 5 said', '<ul><li>&gt;50% agree</li></ul><blockquote><p>5 said</p></blockquote>'],
  ['```md\n```sh\nx\n```\nEnd\n```\nAfter.', '<pre>md:```sh\nx\n```\nEnd</pre><p>After.</p>'],
  ['````md\n```sh\nx\n````\n\n```md\ny', '<pre>md:```sh\nx</pre><pre>md:y…</pre>'],
  ['So $x^2$, \\(y\\) and $$a + b$$.', 'So <tex>x^2</tex>, <tex>y</tex> and <tex>a + b</tex>.'],
  [
    '$a*b$ and $c*d$, $a_1$ and $b_2$',
    '<tex>a*b</tex> and <tex>c*d</tex>, <tex>a_1</tex> and <tex>b_2</tex>',
  ],
  ['设$x$为$\\text{速度}$。', '设<tex>x</tex>为<tex>\\text{速度}</tex>。'],
  ['see \\[1\\] and \\$x$', 'see [1] and $x$'],
  ['`$x$`', '<code>$x$</code>'],
  ['$$\nf(x) = a\n+ b x\n- c\n$$', '<display>f(x) = a\n+ b x\n- c</display>'],
  ['So:\n$$\na\n=\nb\n$$\nDone.', '<p>So:</p><display>a\n=\nb</display><p>Done.</p>'],
  [
    '\\[\n\\begin{aligned}\na\n\nb\n\\end{aligned}\n\\]',
    '<display>\\begin{aligned}\na\n\nb\n\\end{aligned}</display>',
  ],
  ['We get $$\na = 1\n- b\n$$ at last.', '<p>We get</p><display>a = 1\n- b</display><p>at last.</p>'],
  ['\\begin{align}\na &= b\n\\end{align}', '<display>\\begin{align}\na &= b\n\\end{align}</display>'],
  ['$$E = mc^2$$.', '<display>E = mc^2.</display>'],
  ['- one\n  $$\n  a\n  - b\n  $$', '<ul><li>one<display>a\n- b</display></li></ul>'],
  ['> $$\n> a\n> $$', '<blockquote><display>a</display></blockquote>'],
  ['$$\nf = a\n+ b', '$$\nf = a\n+ b'],
  ['Bistro: $$\nCafe and bar: $$', 'Bistro: $$<br/>Cafe and bar: $$'],
  ['|a|b|\n|-|-|\n|$P(A|B)$|`x || y`|', '\na¦b¦\n<tex>P(A|B)</tex>¦<code>x || y</code>¦'],
  ['|a|b|\n|-|-|\n|$|x|$|`a \\| b`|\n|$5|6$|', '\na¦b¦\n<tex>|x|</tex>¦<code>a | b</code>¦\n$5¦6$¦'],
  ['a|b\n-|-\nmail<br>chat|1|more\nAfter.', '\na¦b¦\nmail<br/>chat¦1¦more¦<p>After.</p>'],
  [
    '**สวัสดี!**ครับ **Note:**text (**a**)',
    '<strong>สวัสดี!</strong>ครับ <strong>Note:</strong>text (<strong>a</strong>)',
  ],
  ['Ada Lovelace\n12 High Street', 'Ada Lovelace<br/>12 High Street'],
  ['**注意：**这是重要的。', '<strong>注意：</strong>这是重要的。'],
  [
    'これは**「重要」**です。**굵게(bold)**는',
    'これは<strong>「重要」</strong>です。<strong>굵게(bold)</strong>는',
  ],
  ['见https://a.test/x。然后', '见<a href="https://a.test/x">https://a.test/x</a>。然后'],
  ['https://a.test/xを見て', '<a href="https://a.test/x">https://a.test/x</a>を見て'],
  ['(https://a.test/F_(b)_c_).', '(<a href="https://a.test/F_(b)_c">https://a.test/F_(b)_c</a>_).'],
  [
    '**https://a.test/wiki/東京**',
    '<strong><a href="https://a.test/wiki/東京">https://a.test/wiki/東京</a></strong>',
  ],
  [
    'www.a.test, me@a.test.',
    '<a href="https://www.a.test">www.a.test</a>, <a href="mailto:me@a.test">me@a.test</a>.',
  ],
  ['[the file](src/a.ts) [x](javascript:go)', 'the file (src/a.ts) x (javascript:go)'],
  ['![chart](https://a.test/c.png)', '<a href="https://a.test/c.png">chart (image at a.test)</a>'],
  [
    '[a][1]\n\n[1]: https://a.test',
    '<p><a href="https://a.test">a</a></p><p>[1]: <a href="https://a.test">https://a.test</a></p>',
  ],
  ['[Note]: remember', '[Note]: remember'],
  ['So[^n].\n[^n]: Because.', '<p>So<sup>[n]</sup>.</p><p>[n] Because.</p>'],
  [
    '9. a\n   - b\n10. c\n   - d\n11. e\n  - f\n  - g',
    '<ol><li value="9">a<ul><li>b</li></ul></li><li value="10">c<ul><li>d</li></ul></li><li value="11">e<ul><li>f</li><li>g</li></ul></li></ol>',
  ],
  ['1. a\n- b', '<ol><li value="1">a</li></ol><ul><li>b</li></ul>'],
  ['By \\eqref{eq:a}.', 'By <tex>\\eqref{eq:a}</tex>.'],
  ['H<sub>2</sub>O, List<String>, <img src=x>', 'H<sub>2</sub>O, List&lt;String&gt;, &lt;img src=x&gt;'],
  ['1. a\n1. b', '<ol><li value="1">a</li><li value="2">b</li></ol>'],
  ['3. a\n7. b', '<ol><li value="3">a</li><li value="7">b</li></ol>'],
  ['x\n=\ny\n\nTitle\n===', '<p>x<br/>=<br/>y</p><h1>Title</h1>'],
  ['~~gone~~ *a* ***b***', '<s>gone</s> <em>a</em> <em><strong>b</strong></em>'],
  ['```js a.js\nx\n```\n\n```\ny', '<pre>js a.js:x</pre><pre>:y…</pre>'],
  ['أنا أستخدم Python لكتابة البرامج كل يوم.', '<p dir="rtl">أنا أستخدم Python لكتابة البرامج كل يوم.</p>'],
  ['Python היא שפת תכנות.', '<p dir="rtl">Python היא שפת תכנות.</p>'],
  ['مرحبا is how one says hello.', 'مرحبا is how one says hello.'],
];

test.each(AS_WRITTEN)('%j shows as it was written', (text) => expect(html(text)).toBe(text));

test.each(SHOWN_AS)('%j', (text, shown) => expect(html(text)).toBe(shown));

const letters = (text) => [...text.matchAll(/\p{L}/gu)].map(([letter]) => letter);

test('no letter is dropped at any point of a stream, however deep the nesting', () => {
  const deep = [
    `${'> '.repeat(150)}deep`,
    `${'- '.repeat(150)}deep`,
    `${'*'.repeat(300)}deep${'*'.repeat(300)}`,
  ];
  // A link's address and a tag's name are marks, and are not shown once they are complete.
  const samples = [...AS_WRITTEN, ...SHOWN_AS.map(([text]) => text)].filter(
    (text) => !/\]\(|<|\]\[/.test(text),
  );
  const prefixes = samples.flatMap((text) => Array.from(text, (_, end) => text.slice(0, end + 1)));
  for (const text of [...prefixes, ...deep]) {
    const shown = letters(html(text).replace(/<[^>]*>|&gt;/g, ''));
    expect(shown.join(''), text).toBe(letters(text).join(''));
  }
});

test('a list that is parsed as it grows is at every step the same as when it is parsed whole', () => {
  const items = ['- a', '- a', '- a', '1. b', '1. b', '  - c', '* d', '- e|f', '- - -', '-', '- $$', '- ```'];
  const others = [
    '',
    '',
    'g',
    '  h',
    '-|-',
    '- | -',
    '---',
    '$$',
    '  ```',
    '  [1]: i',
    '[2]: j',
    '"k',
    'l"',
    '> m',
  ];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...items, ...items, ...others), { minLength: 5, maxLength: 25 }),
      fc.integer({ min: 1, max: 9 }),
      (lines, step) => {
        const text = lines.join('\n');
        const growing = new GrowingDocument();
        for (let end = step; end < text.length + step; end += step)
          expect(growing.parse(text.slice(0, end))).toEqual(new GrowingDocument().parse(text.slice(0, end)));
      },
    ),
  );
});

test.each([
  ['lines', 'A **short** line\n'],
  ['sentences', 'Some **bold**, `code` and [a link](https://a.test). '],
  ['Chinese', '这是**重要**的。'],
  ['one word', 'abcdefgh'],
  ['pictures', '👩‍👩‍👧'],
])('a very long paragraph of %s reads as its parts do', (_, part) => {
  const count = Math.ceil(20_000 / part.length);
  const read = (shown) => shown.replace(/<w?br\/>|<\/(\w+)><\1>|\s/g, '');
  const parts = read(html(part)).repeat(count);
  expect(read(html(part.repeat(count)))).toBe(parts);
  expect(read(html(`~~${part.repeat(count).trim()}x~~`))).toBe(`<s>${parts}x</s>`);
});

test('a text that is parsed as it grows ends the same as when it is parsed whole', () => {
  const marks = [
    '$$',
    '\\[',
    '\\]',
    '```',
    '- a',
    '  b',
    '1. c',
    '> d',
    '---',
    '|e|',
    '|-|',
    '[1]: f',
    '[^g]: h',
    '    i',
  ];
  const piece = fc.constantFrom(...marks, ...SHOWN_AS.map(([text]) => text), 'Long. '.repeat(500));
  const line = fc.tuple(
    fc.oneof(piece, fc.constant('Filler = 1. '.repeat(150))),
    fc.constantFrom('\n', '\n\n', '\n\n', ' ', '\r\n'),
  );
  fc.assert(
    fc.property(
      fc.array(line, { minLength: 20, maxLength: 60 }),
      fc.integer({ min: 97, max: 900 }),
      (lines, step) => {
        const text = lines.flat().join('');
        const growing = new GrowingDocument();
        for (let end = step; end < text.length; end += step) growing.parse(text.slice(0, end));
        expect(growing.parse(text)).toEqual(new GrowingDocument().parse(text));
      },
    ),
  );
});
