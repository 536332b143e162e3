import * as vega from 'vega';
import { asNumber } from '#shared/json/json';
import type { ChartTable } from '#shared/content/views';
import { readChart } from '../display/previews/chart-data';
import { chartView, readDatesLocally } from '../display/previews/frame/chart-view';
import { ON_PAPER } from '../display/previews/palettes';

/** About as wide as a page's text. */
const SIZE = { width: 600, height: 340 };
const SCALE = 2;

/** A Vega-Lite chart as a PNG, in Trefoil's own colours. It may name the chat's tables. */
export async function drawChart(
  given: unknown,
  query: (sql: string) => Promise<unknown>,
  warn: (warning: string) => void,
): Promise<ArrayBuffer> {
  const rowsOf = async (name: string): Promise<ChartTable> => {
    const records = (await query(`SELECT * FROM "${name.replaceAll('"', '""')}"`)) as Record<
      string,
      ChartTable['rows'][0][0]
    >[];
    return {
      columns: Object.keys(records[0] ?? {}),
      rows: records.map((record) => Object.values(record)),
      isComplete: true,
    };
  };
  const { spec, warning } = await readChart(
    typeof given === 'string' ? given : JSON.stringify(given),
    rowsOf,
  );
  if (warning) warn(`The chart may be incomplete. ${warning}`);
  const canvas = new OffscreenCanvas(1, 1);
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('The chart could not be drawn.');
  // Without a document, Vega would guess how wide each label is.
  vega.textMetrics.width = (item, text) => {
    pen.font = vega.font(item);
    return pen.measureText(String(text ?? '')).width;
  };
  readDatesLocally(spec);
  const size = { width: asNumber(spec.width) ?? SIZE.width, height: asNumber(spec.height) ?? SIZE.height };
  const view = await chartView({ padding: 12, ...spec }, { ...ON_PAPER, font: 'sans-serif' }, size);
  const { width, height } = await extentOf(view);
  Object.assign(canvas, { width: width * SCALE, height: height * SCALE });
  pen.scale(SCALE, SCALE);
  await view.toCanvas(1, { externalContext: pen });
  return (await canvas.convertToBlob()).arrayBuffer();
}

/** With its axes, legends and padding. */
async function extentOf(view: vega.View): Promise<{ width: number; height: number }> {
  const [, width, height] = /width="([\d.]+)" height="([\d.]+)"/.exec(await view.toSVG()) ?? [];
  return { width: Number(width), height: Number(height) };
}
