import type { McpUiHostContext, McpUiStyles } from '@modelcontextprotocol/ext-apps/app-bridge';

export const TALLEST_PX = 640;
export const DARK = matchMedia('(prefers-color-scheme: dark)');

const VARIABLES = {
  '--color-background-primary': '--page',
  '--color-background-secondary': '--sunken',
  '--color-background-tertiary': '--chosen',
  '--color-background-inverse': '--ink',
  '--color-text-primary': '--ink',
  '--color-text-secondary': '--muted',
  '--color-text-tertiary': '--muted',
  '--color-text-inverse': '--page',
  '--color-text-danger': '--danger',
  '--color-text-success': '--good',
  '--color-text-warning': '--tool',
  '--color-border-primary': '--line',
  '--color-border-secondary': '--line',
  '--font-sans': '--font-sans',
  '--font-mono': '--font-mono',
};

/** What a view is told of its surroundings. */
export function hostContext(
  { clientWidth: width, clientHeight: height }: HTMLElement,
  full: boolean,
): McpUiHostContext {
  const style = getComputedStyle(document.documentElement);
  const variables = Object.entries(VARIABLES).map(([theirs, ours]) => [theirs, style.getPropertyValue(ours)]);
  return {
    theme: DARK.matches ? 'dark' : 'light',
    styles: { variables: Object.fromEntries(variables) as McpUiStyles },
    displayMode: full ? 'fullscreen' : 'inline',
    availableDisplayModes: ['inline', 'fullscreen'],
    containerDimensions: full ? { width, height } : { width, maxHeight: TALLEST_PX },
    locale: navigator.language,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: 'desktop',
  };
}
