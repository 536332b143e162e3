// Runs inside a preview's sandbox. It talks to the app through one port, and shares no code with the app's page.
import { drawDiagram } from './diagram';
import type { Drawing, FromFrame, ImageFormat, ToFrame } from './messages';
import { stayHere, writePage } from './page';
import { drawPicture, type Exportable, toBytes } from './picture';

const stage = document.querySelector('main') ?? document.body;
let port: MessagePort | undefined;
let current: { drawing: Drawing; room: string; image: Exportable } | undefined;
let queue = Promise.resolve();

const tell = (message: FromFrame): void => port?.postMessage(message);

/** In a card, the frame's height follows the drawing, and so is no reason to draw again. */
const roomFor = ({ isLarge }: Drawing): string => `${innerWidth} ${isLarge ? innerHeight : ''}`;

function inTurn(work: () => Promise<void>, type: 'failed' | 'warning'): void {
  queue = queue
    .then(work)
    .catch((error: unknown) =>
      tell({ type, reason: error instanceof Error ? error.message : String(error) }),
    );
}

async function draw(drawing: Drawing): Promise<void> {
  const { content, theme, isLarge } = drawing;
  if (content.kind === 'page') {
    writePage(content.code, tell);
    return;
  }
  // A picture has colours of its own, which are nearly always meant for white.
  const isPlain = content.kind === 'picture';
  document.documentElement.style.colorScheme = theme.isDark && !isPlain ? 'dark' : 'light';
  document.body.style.background = isPlain ? 'white' : theme.page;
  stage.classList.toggle('large', isLarge);
  const room = roomFor(drawing);
  const image =
    content.kind === 'chart'
      ? await (await import('./chart')).drawChart(stage, content.spec, drawing)
      : isPlain
        ? await drawPicture(stage, content.code, (reason) => tell({ type: 'warning', reason }))
        : await drawDiagram(stage, content.code, drawing);
  current = { drawing, room, image };
  // Until the frame has grown, its scrollbar would narrow the drawing, which would then measure too short.
  document.documentElement.style.overflowY = 'hidden';
  const scrollbar = innerHeight - document.documentElement.clientHeight;
  tell({ type: 'drawn', height: stage.getBoundingClientRect().height + scrollbar });
  document.documentElement.style.overflowY = '';
}

async function exportAs(format: ImageFormat): Promise<void> {
  if (current) tell({ type: 'exported', format, bytes: await toBytes(await current.image(format), format) });
}

function onRequest({ data }: MessageEvent<ToFrame>): void {
  if (data.type === 'ping') tell({ type: 'pong' });
  else if (data.type === 'draw') inTurn(() => draw(data.drawing), 'failed');
  else inTurn(() => exportAs(data.format), 'warning');
}

stayHere();
addEventListener('message', ({ source, ports: [given] }) => {
  if (source === parent && given) (port = given).onmessage = onRequest;
});
addEventListener('resize', () =>
  inTurn(async () => {
    if (current && innerWidth > 0 && current.room !== roomFor(current.drawing)) await draw(current.drawing);
  }, 'failed'),
);
