import { messageOf, Problem } from '#shared/base/failure';
import type { ChartTable } from '#shared/content/views';
import { truncate } from '#shared/text/format';
import { request } from '../../state/bridge';
import { readChart } from '../previews/chart-data';
import type { ImageFormat } from '../previews/frame/messages';
import { KINDS, type PreviewKind } from '../previews/kinds';
import { drawUnseen } from './hidden-frame';
import type { Part, Picture } from './model';
import type { Draw } from './read';

const REASON_CHARS = 160;
const LANGUAGES = new Map<string, PreviewKind>([
  ['mermaid', 'diagram'],
  ['vega-lite', 'chart'],
  ['vegalite', 'chart'],
  ['svg', 'picture'],
  ['html', 'page'],
]);

/** Draws charts, diagrams and pictures. One that fails stays as its source, under a note. */
export function drawings(chatId: string, format: ImageFormat, tell: (notice: string) => void): Draw {
  const rowsOf = async (name: string): Promise<ChartTable> => {
    const response = await request('chat.tableRows', { chatId, name });
    if (!response.ok) throw new Problem(response.failure.message);
    return response.value;
  };
  const pictureOf = async (kind: PreviewKind, code: string): Promise<Picture> => {
    const { label } = KINDS[kind];
    if (kind === 'page') throw new Problem('A page cannot be put on paper.');
    if (kind !== 'chart') return { bytes: await drawUnseen({ kind, code }, format), description: label };
    const { spec, title, warning } = await readChart(code, rowsOf);
    const bytes = await drawUnseen({ kind, spec }, format);
    if (warning) tell(`A chart may be incomplete. ${warning}`);
    return { bytes, description: title ?? label };
  };
  return async (language, code): Promise<Part[] | undefined> => {
    const kind = LANGUAGES.get(language);
    if (!kind) return undefined;
    try {
      return [{ kind: 'picture', picture: await pictureOf(kind, code) }];
    } catch (error) {
      tell(`A ${kind} stays as its source: ${truncate(messageOf(error), REASON_CHARS)}`);
      const text = `This ${kind} could not be drawn. Its source follows.`;
      return [
        { kind: 'aside', spans: [{ kind: 'text', text, marks: ['em'] }], dir: 'ltr' },
        { kind: 'code', text: code },
      ];
    }
  };
}
