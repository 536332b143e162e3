import { formatBytes, formatNumber } from '#shared/text/format';
import { WEB_TOOLS } from '#shared/chat/web';
import type { ApiError } from './api/api-error';
import type { MessagesRequest } from './api/stream';
import type { ModelFacts, ModelTraits } from './traits';

/** What a refusal says that a model does not take, and how Trefoil goes on without it. */
export interface Lesson {
  facts: ModelFacts;
  /** Follows the model's name. Absent when the person loses nothing. */
  consequence?: string;
}

/** A request, with the kinds of media that it held. */
export interface Sent {
  request: MessagesRequest;
  media: Set<'image' | 'pdf'>;
}

interface Feature extends Lesson {
  wasSent: (sent: Sent) => boolean;
  /** It must name the feature as a whole: a complaint about one tool or one image is not a lesson. */
  refusal: RegExp;
  unless?: RegExp;
}

const LACKS = String.raw`(?:not (?:\w+ )?(?:support|permit|allow|enabled|available|recogni[sz])\w*|n['’]t support|unsupported|unrecogni[sz]ed|unknown (?:field|param\w*|variant|key)|unexpected|no endpoints found|requires|does not match any)`;
/** The feature's name and a word for lacking it, close together in either order. */
const lacking = (feature: string, reach = 60): RegExp =>
  new RegExp(`${LACKS}.{0,${reach}}(?:${feature})|(?:${feature}).{0,${reach}}${LACKS}`, 'i');
const either = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/** A validator's list of what it would have taken names features that are not at fault. */
const ALTERNATIVES = /(?:expected (?:one of|tags)|supported (?:values|types|levels)(?: are|:)).*/is;
const ABOUT_ONE_FILE =
  /\b(?:formats?|dimensions?|size|mime|media.type|animated|corrupt\w*|decode|encrypted)\b|image\//i;

const FEATURES: Feature[] = [
  {
    wasSent: ({ request }) => request.cache_control !== undefined,
    refusal: lacking('cache_control'),
    facts: { cachesByBlock: true },
  },
  {
    wasSent: ({ request }) => JSON.stringify(request).includes('"cache_control":{'),
    refusal: lacking('cache_control|prompt caching|cachePoint'),
    facts: { caching: false },
    consequence: 'does not support prompt caching here, so it is off, and each turn costs more',
  },
  {
    wasSent: ({ request }) => request.tools !== undefined,
    refusal: /eager_input_streaming/,
    facts: { streamsArguments: false },
  },
  {
    wasSent: ({ request }) => request.betas !== undefined,
    refusal: /anthropic[-_]beta|\bbetas?\b|inline-tools|tool_addition|role.{0,20}system|system.{0,20}role/i,
    facts: { toolChanges: false },
    consequence:
      'does not support tool changes in the middle of a chat, so the whole list of tools is sent again when it changes',
  },
  {
    wasSent: ({ request }) => request.output_config !== undefined,
    refusal: lacking(String.raw`output_config|\beffort\b`),
    facts: { efforts: [] },
    consequence: 'does not support effort levels here, so it uses its own',
  },
  {
    wasSent: ({ request }) => request.thinking !== undefined,
    refusal: either(/^thinking[.:]/, lacking(String.raw`\b(?:thinking|reasoning|adaptive)\b(?!.? block)`)),
    unless: /\bmessages[.[]\d|signature/,
    facts: { thinking: false },
    consequence: 'does not support thinking here, so it answers without it',
  },
  {
    wasSent: ({ request }) => request.tools !== undefined,
    refusal: lacking(String.raw`\btools\b(?![.[\d])|\b(?:tool|function) (?:use|call(?:s|ing)|choice)\b`, 25),
    unless: /schema|\btools[.[]\d|more than \d|too many/i,
    facts: { tools: false },
    consequence: 'cannot use tools, so this chat goes on without them',
  },
  {
    wasSent: ({ media }) => media.has('image'),
    refusal: either(
      /not a (?:multi-?modal|vision) model/,
      lacking(String.raw`\b(?:images?|image_url|vision|multi-?modal)\b(?!\.source)`, 25),
      /image_url is only supported/,
    ),
    unless: ABOUT_ONE_FILE,
    facts: { images: false },
    consequence: 'cannot read images, so they are left out',
  },
  {
    wasSent: ({ media }) => media.has('pdf'),
    refusal: lacking(
      String.raw`\b(?:PDFs|documents)\b|\b(?:pdf|document|file)['"\x60]? (?:input|block|content|type)s?\b|['"\x60]document['"\x60]|type:? document\b`,
      25,
    ),
    unless: ABOUT_ONE_FILE,
    facts: { pdfs: false },
    consequence: 'cannot read PDFs, so only their text is sent',
  },
];

/** The limits that gateways and web servers commonly set, largest first. */
const USUAL_BYTE_LIMITS = [100e6, 50e6, 32e6, 25e6, 20e6, 10e6, 4.5e6, 1e6];

const numbersIn = (text: string): number[] =>
  (text.match(/\d{1,3}(?:,\d{3})+(?!\d)|\d+/g) ?? []).map((digits) => Number(digits.replaceAll(',', '')));

function outputLesson(detail: string, { max_tokens: asked }: MessagesRequest): Lesson | undefined {
  if (!/max_?(completion_?|output_?)?tokens|output tokens|maximum tokens/i.test(detail)) return undefined;
  const maxOutput = numbersIn(detail).find((number) => number < asked && number >= 1_000);
  return maxOutput
    ? { facts: { maxOutput }, consequence: `writes at most ${formatNumber(maxOutput)} tokens at a time here` }
    : undefined;
}

/** Where only the level that was asked for is refused, the others stay. */
function levelLesson(
  detail: string,
  { output_config: config }: MessagesRequest,
  { efforts }: ModelTraits,
): Lesson | undefined {
  const level = config?.effort;
  if (
    !level ||
    !/effort|level/i.test(detail) ||
    !new RegExp(String.raw`['"\x60]${level}['"\x60]`).test(detail)
  )
    return undefined;
  return {
    facts: { efforts: efforts.filter((other) => other !== level) },
    consequence: `does not support the effort level “${level}” here, so it uses its own`,
  };
}

/** An endpoint that has never heard of a web tool may name only its place in the list. */
function webLesson(
  complaint: string,
  { tools = [] }: MessagesRequest,
  { refusedWeb }: ModelTraits,
): Lesson | undefined {
  if (/\bmessages[.[]\d/.test(complaint)) return undefined;
  const place = /\btools[.[](\d+)/.exec(complaint)?.[1];
  const refused = WEB_TOOLS.filter((tool) => {
    const index = tools.findIndex((sent) => 'name' in sent && sent.name === tool);
    const named = new RegExp(String.raw`\b${tool.replace('_', '[ _-]?')}|\bserver(-side)? tools?\b`, 'i');
    return index >= 0 && (place ? Number(place) === index : named.test(complaint));
  });
  if (refused.length === 0) return undefined;
  const what = refused.map((tool) => (tool === 'web_search' ? 'search the web' : 'fetch pages')).join(' or ');
  return {
    facts: { refusedWeb: [...refusedWeb, ...refused] },
    consequence: `cannot ${what} here, so it goes on without. Your organisation may have switched that off`,
  };
}

/** Undefined unless the endpoint refused a whole feature that the request used. */
export function lessonFrom(
  { facts, isTooLong }: ApiError,
  sent: Sent,
  model: ModelTraits,
): Lesson | undefined {
  if (isTooLong) return undefined;
  const complaint = facts.detail.replace(ALTERNATIVES, '');
  const web =
    [400, 403, 404, 422, 501].includes(facts.status ?? 0) && webLesson(complaint, sent.request, model);
  if (web) return web;
  // llama.cpp refuses with 500, and OpenRouter with 404.
  if (![400, 404, 415, 422, 500, 501].includes(facts.status ?? 0)) return undefined;
  return (
    levelLesson(complaint, sent.request, model) ??
    FEATURES.find(
      ({ wasSent, refusal, unless }) => refusal.test(complaint) && !unless?.test(complaint) && wasSent(sent),
    ) ??
    outputLesson(facts.detail, sent.request)
  );
}

const NAMED_WINDOW =
  /(?:(?:context|prompt|model) (?:length|window|size)(?: is| of)?(?: only)?[ (:]+|tokens allowed \(|token limit: |> )(\d[\d,]{3,})/i;

/** The real window, where an overflow names one that is smaller than was thought. */
export function windowIn({ facts: { detail } }: ApiError, { window }: ModelTraits): number | undefined {
  // "The prompt length 9000 exceeds…" gives the size of the request first.
  const limit = detail.replace(/^.*?\b(?:exceed|(?:greater|longer) than)/is, (before) =>
    /maximum context/i.test(before) ? before : '',
  );
  return numbersIn(NAMED_WINDOW.exec(limit)?.[1] ?? '').find((size) => size < window);
}

/** After a request of `bytes` was too large: the limit that the endpoint names, or else the usual one below that. */
export function sizeLesson({ facts: { detail } }: ApiError, bytes: number): Lesson | undefined {
  const named = [...detail.matchAll(/([\d.]+) ?(Mi?B|bytes)/gi)].map(
    ([, amount, unit]) => Number(amount) * (unit === 'bytes' ? 1 : 1e6),
  );
  const requestBytes = [...named, ...USUAL_BYTE_LIMITS].find((limit) => limit < bytes && limit >= 1e6);
  return requestBytes
    ? {
        facts: { requestBytes },
        consequence: `takes at most about ${formatBytes(requestBytes)} in one request here`,
      }
    : undefined;
}
