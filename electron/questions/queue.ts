import { randomUUID } from 'node:crypto';
import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import type { FieldErrors, FormDraft } from '#shared/forms/form';
import { canonicalJson, sameJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { Asked as AskedOnRecord } from '#shared/chat/calls';
import type { Answer, Question, QuestionBody } from '#shared/chat/questions';

/** Who is asking. When `signal` aborts, the question is withdrawn. */
export interface Asker {
  server: string;
  chatId?: string;
  during?: string;
  signal: AbortSignal;
  /** Puts on record what became of the question. */
  onAsked?: (asked: AskedOnRecord) => void;
}

/** The abort reason when the server, not the person, stopped waiting. A form then stays on screen and says why. */
export class Expired extends Error {}

interface Options {
  hookFailure?: string;
  /** What to fill in, from a question that this one replaces. */
  draft?: FormDraft;
  /** Errors keep the question open. It must change nothing: `signal` aborts when the answer no longer counts. */
  check?: (answer: Answer, signal: AbortSignal) => Promise<FieldErrors>;
  /** Acts on an answer that passed its check and still counts, just before it settles. Errors keep the question open. */
  commit?: (answer: Answer) => FieldErrors;
  onBrowserOpened?: () => void;
}

export interface Asked {
  /** What has been typed into it so far. */
  draft: () => FormDraft | undefined;
  answer: Promise<Answer>;
  settle: (answer: Answer) => void;
}

interface Pending extends Options {
  question: Question;
  settle: (answer: Answer) => void;
  checking?: { answer: Answer; stop: AbortController; errors: Promise<FieldErrors> };
}

const ACTIONS: Record<QuestionBody['kind'], Answer['action'][]> = {
  approval: ['allow', 'deny', 'cancel'],
  skill: ['allow', 'deny', 'cancel'],
  form: ['submit', 'decline', 'cancel'],
  url: ['done', 'decline', 'cancel'],
  sampling: ['submit', 'decline', 'cancel'],
  'sampling-reply': ['submit', 'decline', 'cancel'],
};
const FREQUENT = { questions: 3, withinMs: 60_000 };
const KEPT_DRAFTS = 20;

/** The others are Trefoil's own questions about a server, which silencing it does not end. */
const isFromServer = ({ kind }: QuestionBody): boolean => kind !== 'approval' && kind !== 'skill';

/** Everything that waits on the person, in the order it was asked. Each question settles exactly once. */
export class Questions {
  readonly changed = new Emitter();
  readonly raised = new Emitter<Question>();
  readonly #pending = new Map<string, Pending>();
  readonly #askedAt = new Map<string, number[]>();
  readonly #silenced = new Set<string>();
  /** What was typed into forms that expired, for when the server asks the same again. */
  readonly #keptDrafts = new Map<string, FormDraft>();

  /** A question from a chat that cannot be opened belongs to no chat, and so shows everywhere. */
  constructor(private readonly isHidden: (chatId: string) => boolean = () => false) {}

  get list(): Question[] {
    return [...this.#pending.values()].map(({ question }) => question);
  }

  ask({ server, chatId, during, signal }: Asker, body: QuestionBody, options: Options = {}): Asked {
    const asker = { server, chatId, during };
    const { promise, resolve } = Promise.withResolvers<Answer>();
    const refusal = signal.aborted ? 'cancel' : this.#refusal(asker.server, body);
    if (refusal) {
      resolve({ action: refusal });
      return { answer: promise, settle: resolve, draft: () => undefined };
    }

    const frequent =
      isFromServer(body) && body.kind !== 'sampling-reply' && this.#countQuestion(asker.server);
    const question: Question = {
      id: randomUUID(),
      ...asker,
      ...(asker.chatId !== undefined && this.isHidden(asker.chatId) && { chatId: undefined }),
      body,
      frequent,
      hookFailure: options.hookFailure,
    };
    const settle = (answer: Answer): void => {
      signal.removeEventListener('abort', withdraw);
      pending.checking?.stop.abort();
      resolve(answer);
      if (this.#pending.delete(question.id)) this.changed.emit();
    };
    const withdraw = (): void => {
      const unopenedStep = body.kind === 'url' && !body.opened;
      if (!(signal.reason instanceof Expired) || !(body.kind === 'form' || unopenedStep))
        return settle({ action: 'cancel' });
      question.expired = signal.reason.message;
      pending.checking?.stop.abort();
      resolve({ action: 'cancel' });
      this.changed.emit();
    };
    const pending: Pending = { ...options, question, settle };
    signal.addEventListener('abort', withdraw, { once: true });
    question.draft = options.draft ?? this.#takeOverFromExpired(question);
    this.#pending.set(question.id, pending);
    this.changed.emit();
    this.raised.emit(question);
    return { answer: promise, settle, draft: () => question.draft };
  }

  /**
   * Resolves to what is wrong with the answer. While one answer is being checked, the same answer again shares
   * that check, and a different one replaces it. An answer to a question that has settled is ignored.
   */
  async answer(id: string, answer: Answer): Promise<FieldErrors> {
    const pending = this.#pending.get(id);
    if (!pending) return {};
    const { question, checking } = pending;
    if (!ACTIONS[question.body.kind].includes(answer.action))
      throw new Problem('That does not answer this question.');
    if (question.expired) {
      if (answer.action === 'submit') throw new Problem(question.expired);
      this.#keepDraft(question);
    }
    if (checking && sameJson(checking.answer, answer)) return checking.errors;
    checking?.stop.abort();
    const stop = new AbortController();
    const errors = checkAndSettle(pending, answer, stop.signal);
    pending.checking = { answer, stop, errors };
    try {
      return await errors;
    } finally {
      if (!stop.signal.aborted) pending.checking = undefined;
    }
  }

  saveDraft(id: string, draft: FormDraft): void {
    const question = this.#pending.get(id)?.question;
    if (question) question.draft = draft;
  }

  /** The renderer names the question, never the address, so only what was shown can be opened. */
  async openBrowser(id: string, open: (url: string) => Promise<void>): Promise<void> {
    const pending = this.#pending.get(id);
    const body = pending?.question.body;
    if (body?.kind !== 'url') return;
    await open(body.url);
    body.opened = true;
    pending?.onBrowserOpened?.();
    this.changed.emit();
  }

  isSilenced(server: string): boolean {
    return this.#silenced.has(server);
  }

  /** A silenced server's questions are declined unseen, until the app restarts. */
  silence(server: string, silenced: boolean): void {
    if (silenced) this.#silenced.add(server);
    else this.#silenced.delete(server);
    for (const { settle } of silenced ? this.#askedBy(server) : []) settle({ action: 'decline' });
    this.changed.emit();
  }

  #askedBy(server: string): Pending[] {
    return [...this.#pending.values()].filter(
      ({ question }) => question.server === server && isFromServer(question.body),
    );
  }

  #refusal(server: string, body: QuestionBody): 'decline' | 'cancel' | undefined {
    if (!isFromServer(body)) return undefined;
    if (this.#silenced.has(server)) return 'decline';
    return this.#askedBy(server).length >= LIMITS.pendingQuestionsPerServer ? 'cancel' : undefined;
  }

  #countQuestion(server: string): boolean {
    const recent = [...(this.#askedAt.get(server) ?? []), Date.now()].slice(-FREQUENT.questions);
    this.#askedAt.set(server, recent);
    const frequent =
      recent.length === FREQUENT.questions && Date.now() - (recent[0] ?? 0) < FREQUENT.withinMs;
    for (const { question } of frequent ? this.#askedBy(server) : []) question.frequent = true;
    return frequent;
  }

  #keepDraft(question: Question): void {
    if (question.draft) this.#keptDrafts.set(identity(question), question.draft);
    for (const oldest of [...this.#keptDrafts.keys()].slice(0, -KEPT_DRAFTS)) this.#keptDrafts.delete(oldest);
  }

  #takeOverFromExpired(question: Question): FormDraft | undefined {
    if (question.body.kind !== 'form') return undefined;
    const key = identity(question);
    for (const old of this.#askedBy(question.server)) {
      if (!old.question.expired || identity(old.question) !== key) continue;
      this.#keepDraft(old.question);
      old.settle({ action: 'cancel' });
    }
    const draft = this.#keptDrafts.get(key);
    this.#keptDrafts.delete(key);
    return draft;
  }
}

async function checkAndSettle(
  { check, commit, settle }: Pending,
  answer: Answer,
  signal: AbortSignal,
): Promise<FieldErrors> {
  const mistakes = (await check?.(answer, signal)) ?? {};
  if (signal.aborted) return {};
  const errors = Object.keys(mistakes).length > 0 ? mistakes : (commit?.(answer) ?? {});
  if (Object.keys(errors).length === 0) settle(answer);
  return errors;
}

function identity({ server, body }: Question): string {
  return canonicalJson([server, body]);
}
