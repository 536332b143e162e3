import type { Config } from 'vega-lite';
import type { Theme } from './messages';

export function chartConfig(theme: Theme): Config {
  const labels = { labelColor: theme.muted, labelFontSize: 12 };
  const titles = {
    titleColor: theme.muted,
    titleFontSize: 12,
    titleFontWeight: 500,
    titlePadding: 10,
  } as const;
  const ramp = [theme.chosen, theme.resource];
  return {
    background: theme.page,
    font: theme.font,
    padding: 2,
    view: { stroke: null, continuousHeight: 240, step: 26 },
    title: {
      color: theme.ink,
      subtitleColor: theme.muted,
      fontSize: 13,
      fontWeight: 500,
      anchor: 'start',
      offset: 12,
    },
    axis: { ...labels, ...titles, domain: false, ticks: false, gridColor: theme.line, labelPadding: 8 },
    axisQuantitative: { tickCount: 5 },
    axisTemporal: { grid: false, tickCount: 6, labelSeparation: 12 },
    legend: { ...labels, ...titles, symbolType: 'circle' },
    header: { ...labels, ...titles },
    scale: { bandPaddingInner: 0.3, offsetBandPaddingInner: 0.1 },
    range: { category: theme.series, ramp, heatmap: ramp, ordinal: ramp },
    mark: { color: theme.series[0], tooltip: true },
    bar: { cornerRadiusEnd: 2 },
    rect: { stroke: theme.page },
    arc: { stroke: theme.page },
    line: { strokeWidth: 2, strokeJoin: 'round' },
    point: { filled: true, size: 50 },
    rule: { color: theme.muted },
    text: { color: theme.muted, fontSize: 12 },
  };
}
