import {
  defaultHighlightStyle,
  HighlightStyle,
  LanguageDescription,
  syntaxHighlighting,
} from '@codemirror/language';
import { languages } from '@codemirror/language-data';
import { type Extension, StateEffect } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { basicSetup } from 'codemirror';
import { isDocument } from './Reading';

const THEME = EditorView.theme({
  '&': { height: '100%', color: 'var(--ink)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', fontSize: '0.8125rem', lineHeight: '1.6' },
  '.cm-gutters, .cm-panels, .cm-tooltip': {
    background: 'var(--side)',
    color: 'var(--muted)',
    borderColor: 'var(--line)',
  },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'transparent' },
  '.cm-cursor': { borderColor: 'var(--ink)' },
  '.cm-selectionBackground': {
    background: 'color-mix(in srgb, var(--resource) 25%, transparent) !important',
  },
  '.cm-textfield, .cm-button': { background: 'var(--raised)', color: 'var(--ink)' },
});

/** CodeMirror's own colours are for a light page, so they are mixed with the text's colour to suit a dark one too. */
const COLOURS = HighlightStyle.define(
  defaultHighlightStyle.specs.map((spec) =>
    typeof spec.color === 'string'
      ? { ...spec, color: `color-mix(in srgb, ${spec.color} 40%, var(--ink))` }
      : spec,
  ),
);

/** It lives in a shadow root, the one place where the window's content policy lets it add its styles. */
export function createView(host: HTMLElement, name: string, text: string, more: Extension): EditorView {
  const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
  const view = new EditorView({
    root,
    parent: root,
    doc: text,
    extensions: [
      basicSetup,
      THEME,
      syntaxHighlighting(COLOURS),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': `Text of ${name}` }),
      more,
    ],
  });
  void LanguageDescription.matchFilename(languages, isDocument(name) ? 'a.md' : name)
    ?.load()
    .then((language) => view.dispatch({ effects: StateEffect.appendConfig.of(language) }));
  return view;
}
