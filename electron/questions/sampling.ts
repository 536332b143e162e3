import { z } from 'zod';
import { Problem } from '#shared/base/failure';
import { IMAGE_TYPES } from '#shared/content/content';
import { isBlank, sliceText } from '#shared/text/format';
import { asString, type JsonObject } from '#shared/json/json';
import type { SamplingRequest, Answer } from '#shared/chat/questions';
import { ApiError } from '../model/api/api-error';
import { type ApiBlock, leftOut } from '../model/api/blocks';
import type { MessagesRequest } from '../model/api/stream';
import { lessonFrom, type Sent } from '../model/lessons';
import { isOnlyShown } from '../content/audience';
import { contentBlock } from '../content/mcp-content';
import type { Models } from '../model/models';
import { StreamedReply } from '../model/api/reply';
import type { ModelTraits } from '../model/traits';
import type { Asker, Questions } from './queue';

const markedBlock = z.unknown().transform((raw, context) => {
  const { data } = contentBlock.safeParse(raw);
  if (!data) context.addIssue('It is not a content block.');
  return data ? { ...data, onlyShown: isOnlyShown(raw) } : z.NEVER;
});

const samplingParams = z.object({
  messages: z
    .array(
      z.object({
        role: z.enum(['user', 'assistant']),
        content: z.preprocess((content) => [content].flat(), z.array(markedBlock)),
      }),
    )
    .min(1),
  systemPrompt: z.string().nullish(),
  maxTokens: z.int().positive(),
  stopSequences: z.array(z.string()).nullish(),
  modelPreferences: z
    .object({ hints: z.array(z.object({ name: z.string().optional() })).nullish() })
    .nullish(),
  tools: z.array(z.unknown()).max(0).nullish(),
});
type SamplingParams = z.infer<typeof samplingParams>;
type SamplingMessage = SamplingParams['messages'][number];

/** Thinking comes out of `max_tokens`, and some models cannot switch it off, so it gets room of its own. */
const THINKING_TOKENS = 8_000;
/** The server's limit is then held on the text alone, at the rate of the most economical tokenizers. */
const CHARS_PER_TOKEN = 5;

const STOP_REASONS: Record<string, string> = {
  end_turn: 'endTurn',
  max_tokens: 'maxTokens',
  stop_sequence: 'stopSequence',
};

export class SamplingDeclined extends Problem {
  constructor() {
    super('The user declined the sampling request.');
  }
}

function imagesOf({ role, content }: SamplingMessage): ApiBlock[] {
  return content.flatMap((block): ApiBlock[] => {
    if (block.type !== 'image' || block.onlyShown || role !== 'user') return [];
    const type = IMAGE_TYPES.find((accepted) => accepted === block.mimeType);
    return type ? [{ type: 'image', source: { type: 'base64', media_type: type, data: block.data } }] : [];
  });
}

function textOf({ content }: Pick<SamplingMessage, 'content'>, onlyShown = false): string {
  return content
    .flatMap((block) => (block.type === 'text' && block.onlyShown === onlyShown ? [block.text] : []))
    .join('\n\n');
}

/** The person may have edited any text before allowing it. */
function approved({ onAsked }: Asker, answer: Answer): (key: string, original: string) => string {
  if (answer.action !== 'submit') {
    onAsked?.({ kind: 'sampling', outcome: answer.action === 'decline' ? 'declined' : 'cancelled' });
    throw new SamplingDeclined();
  }
  return (key, original) => (asString(answer.draft[key]) ?? original).toWellFormed();
}

interface Wanted extends Pick<MessagesRequest, 'max_tokens' | 'system' | 'stop_sequences'> {
  messages: { role: 'user' | 'assistant'; content: ApiBlock[] }[];
}

function requestFor(model: ModelTraits, wanted: Wanted): MessagesRequest {
  const readable = (block: ApiBlock): ApiBlock =>
    block.type === 'image' && !model.images ? leftOut({ type: 'image' }, 'this model cannot read it') : block;
  return {
    ...wanted,
    model: model.id,
    messages: wanted.messages.map(({ role, content }) => ({ role, content: content.map(readable) })),
    max_tokens: Math.min(model.maxOutput, wanted.max_tokens + (model.thinksUnasked ? THINKING_TOKENS : 0)),
    output_config: model.thinksUnasked && model.efforts.includes('low') ? { effort: 'low' } : undefined,
  };
}

/** Lets a server ask the model, with approval before and after. It is given nothing of any conversation. */
export class Sampling {
  constructor(
    private readonly questions: Questions,
    private readonly models: Models,
    private readonly modelOf: (chatId?: string) => ModelTraits,
  ) {}

  async sample(asker: Asker, raw: unknown): Promise<JsonObject> {
    const params = samplingParams.safeParse(raw).data;
    if (!params)
      throw new Problem('The sampling request could not be read, or uses tools, which are not supported.');
    await this.models.load(this.modelOf(asker.chatId).provider);
    const model = this.#chooseModel(params, this.modelOf(asker.chatId));
    const request: SamplingRequest = {
      kind: 'sampling',
      model: model.id,
      speaker: model.speaker,
      maxTokens: Math.min(params.maxTokens, model.maxOutput),
      system: params.systemPrompt ?? '',
      onlyShown: textOf({ content: params.messages.flatMap(({ content }) => content) }, true) || undefined,
      messages: params.messages.map((message) => ({
        role: message.role,
        text: textOf(message),
        images: imagesOf(message).length,
      })),
    };
    const edited = approved(asker, await this.questions.ask(asker, request).answer);
    asker.onAsked?.({ kind: 'sampling', outcome: 'answered' });

    const messages = params.messages
      .map((message, index) => {
        const text = edited(String(index), textOf(message));
        const content: ApiBlock[] = [
          ...imagesOf(message),
          ...(isBlank(text) ? [] : [{ type: 'text' as const, text }]),
        ];
        return { role: message.role, content };
      })
      .filter(({ content }) => content.length > 0);
    // Current models refuse to end on their own turn, and refuse a temperature, so none is passed on.
    if (messages.at(-1)?.role !== 'user')
      messages.push({ role: 'user', content: [{ type: 'text', text: 'Continue.' }] });
    const system = edited('system', request.system);
    const stops = params.stopSequences?.filter((stop) => !isBlank(stop));
    const reply = await this.#ask(asker, model, {
      messages,
      max_tokens: request.maxTokens,
      system: isBlank(system) ? undefined : system,
      stop_sequences: stops?.length ? stops : undefined,
    });
    const text = sliceText(reply.text, 0, request.maxTokens * CHARS_PER_TOKEN);

    const reviewed = approved(
      asker,
      await this.questions.ask(asker, { kind: 'sampling-reply', speaker: model.speaker, text }).answer,
    );
    return {
      role: 'assistant',
      model: model.id,
      content: { type: 'text', text: reviewed('text', text) },
      stopReason:
        text.length < reply.text.length ? 'maxTokens' : (STOP_REASONS[reply.stopReason] ?? reply.stopReason),
    };
  }

  /** Asks in the form that this model takes, and again whenever a refusal teaches more about that. */
  async #ask(asker: Asker, model: ModelTraits, wanted: Wanted): Promise<StreamedReply> {
    const request = requestFor(model, wanted);
    const reply = new StreamedReply();
    try {
      await this.models.stream(reply, model, request, asker);
      return reply;
    } catch (error) {
      const hasImages =
        model.images && wanted.messages.some(({ content }) => content.some(({ type }) => type === 'image'));
      const sent: Sent = { request, media: new Set(hasImages ? ['image'] : []) };
      const lesson = error instanceof ApiError && lessonFrom(error, sent, model);
      if (!lesson || !this.models.learn(model, lesson.facts)) throw error;
      return this.#ask(asker, this.models.traits(model.provider, model.id), wanted);
    }
  }

  /** A server's hint picks only among the models of the provider that the person is using. */
  #chooseModel({ modelPreferences }: SamplingParams, usual: ModelTraits): ModelTraits {
    const { models: offered } = this.models.list(usual.provider);
    const [hinted] =
      modelPreferences?.hints?.flatMap(({ name }) => offered.filter(({ id }) => name && id.includes(name))) ??
      [];
    return hinted ? this.models.traits(usual.provider, hinted.id) : usual;
  }
}
