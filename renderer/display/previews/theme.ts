import { DARK } from '../views/host-context';
import type { Colour, Theme } from './frame/messages';

const COLOURS: Colour[] = [
  'page',
  'side',
  'sunken',
  'chosen',
  'line',
  'ink',
  'muted',
  'tool',
  'resource',
  'danger',
];

/** The light theme's own colours are made for text, and are too dark to tell apart as areas. */
export const SERIES = {
  light: [
    '#16948a',
    '#d9861c',
    '#7c5cd6',
    '#3a7fd5',
    '#c9549a',
    '#85931f',
    '#3f6b78',
    '#d4534b',
    '#85847d',
    '#3a9d57',
    '#8a4b22',
    '#2c3f9e',
    '#8e2456',
    '#1fa8d1',
    '#4d5f14',
    '#b06fe0',
    '#b39b6b',
    '#14543f',
    '#e8788a',
    '#532a78',
    '#7f93c9',
    '#8f1d1d',
    '#6aa58f',
    '#3d3d44',
  ],
  dark: [
    '#55c9bb',
    '#f0ae52',
    '#b49df7',
    '#74aef5',
    '#ee92c6',
    '#c3cf62',
    '#5b9eab',
    '#f58b83',
    '#a8a7a1',
    '#62c584',
    '#c07d4a',
    '#7679e8',
    '#d05a8f',
    '#b5ecf7',
    '#86993a',
    '#e3c9fa',
    '#f5e2b0',
    '#2f9c78',
    '#fbc9c9',
    '#c460e0',
    '#3f8fd6',
    '#e0533f',
    '#c2f2bd',
    '#e6e6ea',
  ],
};

/** The window's colours as they are now. */
export function currentTheme(): Theme {
  const style = getComputedStyle(document.documentElement);
  const entries = COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`)]);
  const colours = Object.fromEntries(entries) as Record<Colour, string>;
  return {
    ...colours,
    isDark: DARK.matches,
    font: style.getPropertyValue('--font-sans'),
    series: SERIES[DARK.matches ? 'dark' : 'light'],
  };
}
