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
const SERIES = {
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
