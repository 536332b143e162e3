import { expect, test } from 'vitest';
import { fileNameOf, languageOf } from './info';

test.each([
  ['', '', 'code.txt'],
  ['Python', 'python', 'code.py'],
  ['c++', 'c++', 'code.cpp'],
  ['zig', 'zig', 'code.zig'],
  ['dockerfile', 'dockerfile', 'Dockerfile'],
  ['vega-lite', 'vega-lite', 'code.vl.json'],
  ['js {1,3}', 'js', 'code.js'],
  ['{r, echo=FALSE}', 'r', 'code.r'],
  ['js title="my cart.js"', 'js', 'my cart.js'],
  ['js title="An example"', 'js', 'code.js'],
  ['ts:src/cart.ts', 'ts', 'src/cart.ts'],
  ['python tools/数据.py', 'python', 'tools/数据.py'],
  ['python 3.12', 'python', 'code.py'],
  ['main.rs', 'rs', 'main.rs'],
  ['日本語', '日本語', 'code.txt'],
])('the info string %j gives its language and a file name', (info, language, name) => {
  expect([languageOf(info), fileNameOf(info)]).toEqual([language, name]);
});
