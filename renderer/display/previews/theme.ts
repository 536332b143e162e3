import { DARK } from '../views/host-context';
import { SERIES } from './palettes';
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
