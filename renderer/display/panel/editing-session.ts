import { EditorView } from '@codemirror/view';
import { request } from '../../state/bridge';
import { showFailure } from '../../state/ui';
import { createView } from './editor-view';

export interface EditedFile {
  chatId: string;
  name: string;
  version: string;
  text: string;
}

export interface EditingState {
  isChanged: boolean;
  message?: string;
}

const DRAFT_WITHIN_MS = 500;

/** Edits that could not be saved, by chat and name. The editor opens on them again. */
const unsaved = new Map<string, { base: EditedFile; text: string }>();

/** One file in the editor: the version that the edit is based on, and saving it as the next. */
export class EditingSession {
  readonly #view: EditorView;
  readonly #key: string;
  #base: EditedFile;
  #saving = Promise.resolve();
  #isDraftDue = false;

  constructor(
    host: HTMLElement,
    file: EditedFile,
    /** The share of the text that comes before the cursor. */
    startAt: number,
    private readonly report: (state: EditingState) => void,
  ) {
    this.#key = `${file.chatId} ${file.name}`;
    const kept = unsaved.get(this.#key);
    this.#base = kept?.base ?? file;
    const listener = EditorView.updateListener.of(({ docChanged }) => {
      if (!docChanged) return;
      if (!this.#isDraftDue) setTimeout(() => this.#saveDraft(), DRAFT_WITHIN_MS);
      this.#isDraftDue = true;
      report({ isChanged: this.#isChanged() });
    });
    this.#view = createView(host, file.name, kept?.text ?? file.text, listener);
    const { doc } = this.#view.state;
    const anchor = doc.lineAt(Math.floor(startAt * doc.length)).from;
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'start' }),
    });
    this.#view.focus();
    report({ isChanged: this.#isChanged() });
  }

  #isChanged(): boolean {
    const { state } = this.#view;
    return !state.doc.eq(state.toText(this.#base.text));
  }

  /** With the line endings that the file had. */
  #typed(): string {
    if (!this.#isChanged()) return this.#base.text;
    return this.#view.state.doc.toString().replaceAll('\n', this.#base.text.includes('\r\n') ? '\r\n' : '\n');
  }

  /** Takes up a newer version, unless that would overwrite what has been typed. */
  follow(file: EditedFile): void {
    if (this.#isChanged() || file.version === this.#base.version) return;
    const { state } = this.#view;
    this.#base = file;
    if (this.#isChanged())
      this.#view.dispatch({ changes: { from: 0, to: state.doc.length, insert: file.text } });
  }

  /** One after another, so that each begins from the version that the last one made. */
  save(): void {
    this.#saving = this.#saving.then(() => this.#saveNow());
  }

  /** After a kill, the next launch makes a version of the draft, unless it is the same as its base. */
  #saveDraft(): void {
    this.#isDraftDue = false;
    this.#saving = this.#saving.then(async () => {
      const { chatId, version } = this.#base;
      await request('files.saveDraft', { chatId, version, text: this.#typed() });
    });
  }

  close(): void {
    this.save();
    this.#view.destroy();
  }

  async #saveNow(): Promise<void> {
    if (!this.#isChanged()) return;
    const base = this.#base;
    const { chatId } = base;
    const text = this.#typed();
    unsaved.set(this.#key, { base, text });
    const saved = await request('files.edit', { chatId, version: base.version, text });
    if (!saved.ok) {
      showFailure({
        message: `Your edit of ${base.name} is not saved yet, and is kept under Edit. ${saved.failure.message}`,
        remedies: [],
      });
      return;
    }
    unsaved.delete(this.#key);
    const { version, note } = saved.value;
    // After a merge the editor lacks the other change, so what is typed from here on is still an edit of the older version.
    const isTypedOn = !this.#view.state.doc.eq(this.#view.state.toText(text));
    if (!note || !isTypedOn) this.#base = { ...base, version: note ? '' : version, text };
    if (note && !isTypedOn) {
      const merged = await request('files.read', { chatId, version });
      if (this.#isChanged() || !merged.ok) this.#base = base;
      else this.follow({ ...base, version, text: merged.value.text ?? '' });
    }
    this.report({ isChanged: this.#isChanged(), message: note ?? 'Saved as a new version.' });
    if (note && !this.#view.dom.isConnected) showFailure({ message: note, remedies: [] });
  }
}
