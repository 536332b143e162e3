import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { PDFDocument } from '@cantoo/pdf-lib';
import { Document, Packer, Paragraph } from 'docx';
import { jsonTokens } from '../../electron/content/tokens';
import { resultsIn, use } from '../model/double.ts';
import { ROOT } from '../support/servers.ts';
import { markdown, words } from './data.ts';
import QUESTIONS from './questions.json' with { type: 'json' };
import { median, repeat } from './rig.ts';
import { row, under } from './rows.ts';

const MANUALS =
  'ajv papaparse exceljs yaml globby fuzzysort semver commander yauzl dayjs fflate minisearch zustand debug express yazl jszip markdown-it'.split(
    ' ',
  );
const SAVED = join(ROOT, 'e2e/support/documents/saved');

/** Opens a new chat in a new project that searches this folder, and gives how long its index took. */
async function searching(rig, folder) {
  const projectId = await rig.request('projects.create', { name: folder });
  await rig.request('projects.change', { projectId, change: { folders: [folder], searched: [folder] } });
  const startedAt = performance.now();
  await rig.request('memory.refreshIndex', { projectId });
  while ((await rig.request('memory.indexStatus', { projectId })).isWorking) await delay(200);
  await rig.request('chats.new', { projectId });
  return performance.now() - startedAt;
}

function realManuals(folder) {
  cpSync(join(ROOT, 'node_modules/undici/docs/docs'), join(folder, 'undici'), { recursive: true });
  for (const name of MANUALS) {
    const readme = readdirSync(join(ROOT, 'node_modules', name)).find((file) => /^readme\./i.test(file));
    cpSync(join(ROOT, 'node_modules', name, readme), join(folder, `${name}.md`));
  }
  return folder;
}

async function pdfOf(pages) {
  const pdf = await PDFDocument.create();
  for (let n = 0; n < pages; n++)
    pdf.addPage().drawText(Array.from({ length: 40 }, () => words(10)).join('\n'), {
      x: 40,
      y: 800,
      size: 9,
      lineHeight: 18,
    });
  return pdf.save();
}

/** A quarter each are PDFs, Word files and Markdown, of about 2,000 words. The rest are workbooks, decks and CSV files. */
async function mixedDocuments(folder, amount) {
  const docx = () =>
    Packer.toBuffer(
      new Document({ sections: [{ children: Array.from({ length: 40 }, () => new Paragraph(words(50))) }] }),
    );
  const others = [
    ['xlsx', () => readFileSync(join(SAVED, 'budget.xlsx'))],
    ['pptx', () => readFileSync(join(SAVED, 'talk.pptx'))],
    ['csv', () => Array.from({ length: 300 }, (_, n) => `${n},${words(5)}`).join('\n')],
  ];
  mkdirSync(folder);
  for (let n = 0; n < amount; n++) {
    const [extension, make] = [
      ['pdf', () => pdfOf(5)],
      ['docx', docx],
      ['md', () => markdown(15_000)],
      others[n % 3],
    ][n % 4];
    writeFileSync(join(folder, `${n}.${extension}`), await make());
  }
  return folder;
}

export async function ranking(rig) {
  rig.configure([], { permissions: { allow: ['trefoil_recall'] }, writeTitles: false });
  await rig.open();
  await searching(rig, realManuals(join(rig.home, 'manuals')));
  const missed = [];
  const costs = [];
  for (const [n, { question, manual, answer }] of QUESTIONS.entries()) {
    rig.model.requests.length = 0;
    await rig.send(question, use('trefoil_recall', { query: question }), `Answer ${n}.`);
    await rig.page.getByText(`Answer ${n}.`).first().waitFor();
    const passages = resultsIn(rig.model.last)[0].text.match(/<passage [^]*?<\/passage>/g) ?? [];
    const isRight = (passage) =>
      passage.includes(` file="${manual}`) && new RegExp(answer).test(passage.replace(/^.*/, ''));
    if (!passages.some(isRight)) missed.push(question);
    if (n === 0)
      costs.push(
        ...rig.model.requests.map(({ system, tools, messages }) => jsonTokens([system, tools, messages])),
      );
  }
  const [found, tokens] = [QUESTIONS.length - missed.length, costs.reduce((sum, one) => sum + one)];
  return [
    row(
      'the right passage among the first five',
      `${found} of ${QUESTIONS.length}`,
      '9 in 10',
      found >= 0.9 * QUESTIONS.length,
    ),
    ...missed.map((question) => row(`  missed: ${question}`, '')),
    row('one question over 60 documents, tokens', String(tokens), '8000', tokens < 8_000),
  ];
}

export async function documents(rig) {
  const folder = await mixedDocuments(join(rig.home, 'mixed'), 2_000);
  rig.configure([], { permissions: { allow: ['trefoil_recall'] }, writeTitles: false });
  await rig.open();
  let time;
  const blocked = await rig.longestBlock(async () => (time = await searching(rig, folder)));
  return [
    row('indexing 2,000 mixed documents', `${(time / 1_000).toFixed(0)} s`, '180 s', time < 180_000),
    under('main blocked meanwhile', blocked, 100),
    under('a search of them', await slowestRecall(rig), 200),
  ];
}

const QUERIES = [
  'window',
  'browser window title',
  'returns whether the session will be emitted',
  'menu printer quince',
  'ファイルを宣言',
];

/** From the model's call to its next request. Each comes after a rest, as in a real chat. */
export async function slowestRecall(rig) {
  const timeOf = async (query) => {
    await delay(500);
    await rig.turn(use('trefoil_recall', { query }));
    return rig.model.gaps.at(-1);
  };
  return Math.max(
    ...(await repeat(QUERIES.length, async (n) => median(await repeat(3, () => timeOf(QUERIES[n]))))),
  );
}
