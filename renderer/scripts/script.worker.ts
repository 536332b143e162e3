import type { ToScript } from '#shared/scripts/messages';
import { Runtime } from './runtime';

/** What could keep data in another process, where it would outlive the run or escape the limit on memory. */
function removeStorage(): void {
  const holders: [object, string[]][] = [
    [globalThis, ['indexedDB', 'caches', 'Worker', 'webkitRequestFileSystem', 'webkitRequestFileSystemSync']],
    [navigator, ['storage', 'storageBuckets', 'serviceWorker', 'gpu']],
  ];
  for (const [holder, names] of holders)
    for (let object: object | null = holder; object; object = Reflect.getPrototypeOf(object))
      for (const name of names) Reflect.deleteProperty(object, name);
}

addEventListener(
  'message',
  ({ ports: [port] }) => {
    if (!port) return;
    removeStorage();
    const runtime = new Runtime(port.postMessage.bind(port));
    addEventListener('error', ({ error }) => runtime.fail(error));
    addEventListener('unhandledrejection', ({ reason }) => runtime.fail(reason));
    port.onmessage = ({ data }: MessageEvent<ToScript>): void => runtime.receive(data);
  },
  { once: true },
);
